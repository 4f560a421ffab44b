package dev.personaunit.reading.internal;

import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * An exact number with its unit, which is empty if none was written.
 *
 * @param decimals how many decimal places were written
 */
record Quantity(BigDecimal numerator, BigDecimal denominator, int decimals, String unit) {
    private static final String NUMBER = "(?:[1-9]\\d{0,2}(?:,\\d{3}){1,20}|\\d{1,60})(?:\\.\\d{1,60})?|\\.\\d{1,60}";
    private static final Pattern QUANTITY = Pattern.compile("(?i)(?<sign>[-+]?)(?<currency>[$€£¥]?) ?(?<lateSign>-?)"
            + "(?:(?<whole>\\d{1,60}) (?=\\d+/))?(?<top>" + NUMBER + ")(?: ?/ ?(?<bottom>" + NUMBER + "))?"
            + "(?:(?:e| ?(?:x|×|\\*|\\\\times|\\\\cdot) ?10\\^)\\{?(?<exponent>[-+]?\\d{1,3})}?)?"
            + "(?: (?<scale>thousand|million|billion)\\b)?(?<unit>.*)");
    private static final Pattern LATEX_FRACTION =
            Pattern.compile("(?:(\\d) ?)?\\\\[dt]?frac ?(?:\\{(-?[\\d.,]+)}|(\\d)) ?(?:\\{([\\d.,]+)}|(\\d))");
    private static final List<String> SCALES = List.of("thousand", "million", "billion");
    private static final List<String> SMALL_NUMBERS = List.of(
            "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve");

    /** Parses a short text that is one quantity and nothing else. */
    static Optional<Quantity> parse(String text) {
        Matcher parts = QUANTITY.matcher(withPlainDigits(text));
        if (!parts.matches()
                || !(parts.group("sign").isEmpty() || parts.group("lateSign").isEmpty())) {
            return Optional.empty();
        }
        BigDecimal top = number(parts.group("top"));
        BigDecimal bottom = parts.group("bottom") == null ? BigDecimal.ONE : number(parts.group("bottom"));
        if (bottom.signum() == 0) {
            return Optional.empty();
        }
        if (parts.group("whole") != null) {
            top = top.add(number(parts.group("whole")).multiply(bottom));
        }
        int exponent = parts.group("exponent") == null ? 0 : Integer.parseInt(parts.group("exponent"));
        if (parts.group("scale") != null) {
            exponent += 3 * (SCALES.indexOf(PlainText.lower(parts.group("scale"))) + 1);
        }
        boolean negative =
                parts.group("sign").equals("-") || parts.group("lateSign").equals("-");
        BigDecimal value = (negative ? top.negate() : top).scaleByPowerOfTen(exponent);
        return Units.of(parts.group("currency"), parts.group("unit"))
                .map(unit -> new Quantity(value, bottom, value.scale(), unit));
    }

    private static String withPlainDigits(String text) {
        String[] words = text.split(" ", 2);
        int small = SMALL_NUMBERS.indexOf(PlainText.lower(words[0]));
        String digits = small < 0 ? text : small + text.substring(words[0].length());
        return LATEX_FRACTION
                .matcher(digits.replace("{,}", ","))
                .replaceAll(fraction -> fraction.group(1) == null ? "$2$3/$4$5" : "$1 $2$3/$4$5");
    }

    private static BigDecimal number(String digits) {
        return new BigDecimal(digits.replace(",", ""));
    }

    /** Compares with the expected quantity. Rounding and converting units are left to a judge. */
    AnswerMatch compareWith(Quantity expected) {
        boolean equal = hasNumberOf(expected);
        if (unit.equals(expected.unit)) {
            return equal ? AnswerMatch.SAME : differenceFrom(expected);
        }
        if (!unit.isEmpty() && !expected.unit.isEmpty()) {
            return AnswerMatch.UNCLEAR;
        }
        if (equal) {
            // 0.5% is not 0.5, though a question that asks "what percent?" may expect a bare 25.
            boolean mayBeShare =
                    (unit + expected.unit).equals("%") && numerator.abs().compareTo(denominator) <= 0;
            return mayBeShare || !Units.isKnown(unit) ? AnswerMatch.UNCLEAR : AnswerMatch.SAME;
        }
        if ((unit + expected.unit).equals("%")) {
            Quantity share = asShare();
            Quantity expectedShare = expected.asShare();
            if (share.hasNumberOf(expectedShare)) {
                return AnswerMatch.SAME;
            }
            return share.differenceFrom(expectedShare) == AnswerMatch.UNCLEAR
                    ? AnswerMatch.UNCLEAR
                    : differenceFrom(expected);
        }
        // A bare number does not say its unit, so 150 cm may be the expected 1.5.
        return unit.isEmpty() || Units.isCurrency(unit) ? differenceFrom(expected) : AnswerMatch.UNCLEAR;
    }

    /** Whether the two differ at most in their units. */
    boolean hasNumberOf(Quantity other) {
        return gap(other).signum() == 0;
    }

    private Quantity asShare() {
        return unit.isEmpty() ? this : new Quantity(numerator.scaleByPowerOfTen(-2), denominator, decimals + 2, "");
    }

    private AnswerMatch differenceFrom(Quantity other) {
        return mayRound(other) || other.mayRound(this) ? AnswerMatch.UNCLEAR : AnswerMatch.DIFFERENT;
    }

    /** Whether this could be a more precise quantity, rounded or cut short. */
    private boolean mayRound(Quantity precise) {
        boolean finer = precise.decimals > decimals || precise.isFraction();
        BigDecimal step = denominator.multiply(precise.denominator).scaleByPowerOfTen(-decimals);
        return finer && !isFraction() && gap(precise).compareTo(step) < 0;
    }

    private boolean isFraction() {
        return denominator.compareTo(BigDecimal.ONE) != 0;
    }

    /** The distance between two quantities, times both denominators. */
    private BigDecimal gap(Quantity other) {
        return numerator
                .multiply(other.denominator)
                .subtract(other.numerator.multiply(denominator))
                .abs();
    }
}
