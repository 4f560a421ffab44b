package dev.personaunit.reading.internal;

import java.math.BigDecimal;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Differences of case and of zeros, which mostly mean nothing, where they may mean another thing. */
final class Spelling {
    /** Letters, after any number of which they are the unit, or any dash that makes them a flag. */
    private static final Pattern WORD = Pattern.compile("(?:(\\d ?)|(?<![\\p{L}\\d-])(--?))?(\\p{L}++)");

    private static final Set<String> SHOUTED = Set.of("no", "ok");
    private static final Pattern PADDED = Pattern.compile("0\\d[\\d/]*");
    private static final Pattern DECIMAL = Pattern.compile("\\d{1,9}\\.(?=\\d*[1-9])\\d{1,9}");
    private static final Phrase OF_LABEL =
            new Phrase("\\b(?:version|release|section|chapter|clause|article|paragraph|verse)s?\\b");
    private static final Phrase OF_AMOUNT = new Phrase("\\d ?[-+*/×÷=%]|\\p{Sc}|\\b(?:how|cost|price|dollar|euro|pound"
            + "|total|value|average|mean|rate|ratio|probabilit|percent|decimal|round|calculat|comput)");

    private Spelling() {}

    /** Whether a word of the expected text is given only in a case that may change it: Co for CO, 5 MW for 5 mW. */
    static boolean differsInCase(String given, String expected) {
        List<MatchResult> words = WORD.matcher(given).results().toList();
        return WORD.matcher(expected).results().anyMatch(wanted -> {
            List<String> alike = words.stream()
                    .map(word -> word.group(3))
                    .filter(wanted.group(3)::equalsIgnoreCase)
                    .toList();
            return !alike.contains(wanted.group(3)) && alike.stream().anyMatch(word -> isAnother(word, wanted));
        });
    }

    /**
     * Whether equal numbers may be different names: 7 for the code 007, or 3.1 for the version 3.10.
     *
     * @param question in lower case
     */
    static boolean differsInZeros(String given, String expected, String question) {
        if (PADDED.matcher(expected).matches()) {
            return !given.contains(expected);
        }
        if (given.equals(expected)
                || !DECIMAL.matcher(given).matches()
                || !DECIMAL.matcher(expected).matches()
                || new BigDecimal(given).compareTo(new BigDecimal(expected)) != 0) {
            return false;
        }
        return OF_LABEL.isIn(question) || (expected.length() > given.length() && !OF_AMOUNT.isIn(question));
    }

    private static boolean isAnother(String word, MatchResult expected) {
        String wanted = expected.group(3);
        if (expected.group(2) != null) {
            return true;
        }
        if (expected.group(1) != null && word.length() <= 2) {
            // Milli or mega, and bits or bytes; but 5 PM is 5 pm, and 5 mL is 5 ml.
            int last = word.length() - 1;
            return differAt(0, 'm', word, wanted) || differAt(last, 'b', word, wanted);
        }
        if (hasInnerCapital(word) && hasInnerCapital(wanted)) {
            // A long word in capitals is only emphasis.
            return word.length() <= 3 || (hasSmallLetter(word) && hasSmallLetter(wanted));
        }
        return word.length() == 2
                && Character.isUpperCase(word.charAt(0))
                && Character.isUpperCase(wanted.charAt(0))
                && !SHOUTED.contains(PlainText.lower(word));
    }

    private static boolean differAt(int index, char letter, String one, String other) {
        return Character.toLowerCase(one.charAt(index)) == letter
                && one.charAt(index) != PlainText.charAt(other, index);
    }

    private static boolean hasInnerCapital(String word) {
        return word.chars().skip(1).anyMatch(Character::isUpperCase);
    }

    private static boolean hasSmallLetter(String word) {
        return word.chars().anyMatch(Character::isLowerCase);
    }
}
