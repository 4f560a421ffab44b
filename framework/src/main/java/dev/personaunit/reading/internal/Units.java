package dev.personaunit.reading.internal;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Gives each unit one name. It converts none. */
final class Units {
    private static final Map<String, String> NAMES = names(
            "%|percent|per cent",
            "$|dollar|usd",
            "€|euro|eur",
            "£|gbp",
            "¥|yen",
            "cent",
            "°|^\\circ|^{\\circ}|degree",
            "°c|degrees celsius",
            "°f|degrees fahrenheit",
            "mm|millimeter|millimetre",
            "cm|centimeter|centimetre",
            "m|meter|metre",
            "km|kilometer|kilometre",
            "inch|inches",
            "ft|foot|feet",
            "yard",
            "mile",
            "g|gram",
            "kg|kilogram",
            "lb|pound",
            "ounce|oz",
            "ml|milliliter|millilitre",
            "l|liter|litre",
            "gallon",
            "ms",
            "s|sec|second",
            "min|minute",
            "h|hr|hour",
            "day",
            "week",
            "month",
            "year",
            "mph|miles per hour",
            "km/h",
            "m/s",
            "unit",
            "square unit",
            "cubic unit");
    private static final Pattern ONE_WORD = Pattern.compile(" \\p{L}{2,}(?:/\\p{L}+|\\^?[23²³])?");

    private static final Pattern COUNTED_THINGS = Pattern.compile(
            "[a-z]{3,}(?<!dozen|hundred|thousand|illion|ten|halve|third|quarter|th|time|plu|minu)s(?<!less)");

    /** The few words that say what a question counts, or in which unit. */
    private static final Pattern ASKING = Pattern.compile(
            "\\b(?:how many|what(?= percent)|in(?! an? | the )(?= [\\p{L} ]{2,20}[?,.)]))((?: (?!(?:do|does|did|is|are|will|has|have|in|of)\\b)\\p{L}++){1,3})");
    /** What may be a unit. A single letter is one only after a number. */
    private static final Pattern UNIT = Pattern.compile(
            "degrees (?:celsius|fahrenheit)|(?:square|cubic) units?|miles per hour|°[cf]?|[%$€£¥]|\\p{L}{2,}+(?:/\\p{L})?|(?<=\\d )\\p{L}(?:/s)?");

    private Units() {}

    private static Map<String, String> names(String... units) {
        Map<String, String> names = new HashMap<>();
        for (String unit : units) {
            String[] spellings = unit.split("\\|", -1);
            for (String spelling : spellings) {
                names.put(spelling, spellings[0]);
                if (spelling.length() > 1) {
                    names.put(spelling + "s", spellings[0]);
                }
            }
        }
        return Map.copyOf(names);
    }

    /** The unit that a currency sign and the text after a number give; empty if that text is more than a unit. */
    static Optional<String> of(String currency, String suffix) {
        if (suffix.isEmpty()) {
            return Optional.of(currency);
        }
        String word = suffix.strip();
        // A letter that touches its number may be a variable or a multiplier: 2s, 5m.
        boolean touchingLetter = suffix.length() == 1 && Character.isLetter(suffix.charAt(0));
        return Optional.ofNullable(touchingLetter ? null : NAMES.get(PlainText.lower(word)))
                .or(() -> ONE_WORD.matcher(suffix).matches() ? Optional.of(word) : Optional.empty())
                .filter(unit -> currency.isEmpty() || currency.equals(unit));
    }

    /** Whether the unit is surely no more than that: "apples" leaves its number alone, but "squared" and "tenths" do not. */
    static boolean isKnown(String unit) {
        return unit.isEmpty()
                || NAMES.containsKey(unit)
                || COUNTED_THINGS.matcher(unit).matches();
    }

    /** Whether a lower-case word is a unit of measure, and not the name of things that are counted. */
    static boolean isMeasure(String word) {
        return NAMES.containsKey(word);
    }

    /** Whether a lower-case question wants its answer in a unit: it asks for that one, or names it and no other. */
    static boolean isAskedFor(String unit, String question) {
        String name = name(PlainText.lower(unit));
        String asking =
                ASKING.matcher(question).results().map(words -> words.group(1)).collect(Collectors.joining());
        Set<String> wanted = unitsIn(asking);
        if (!isMeasure(name)) {
            String singular = name.substring(0, name.length() - 1);
            return wanted.isEmpty() && (question.contains("how many") ? asking : question).contains(singular);
        }
        Set<String> named = wanted.isEmpty() ? unitsIn(question) : wanted;
        if (wanted.isEmpty() && isCurrency(name)) {
            // A price per hour is still a price.
            named.removeIf(other -> !isCurrency(other) && !other.equals("cent"));
        }
        return named.equals(Set.of(name))
                || (name.equals("°") && named.stream().anyMatch(other -> other.startsWith("°")));
    }

    private static Set<String> unitsIn(String words) {
        return UNIT.matcher(words)
                .results()
                .map(MatchResult::group)
                .map(word -> word.startsWith("percent") ? "%" : name(word))
                .filter(Units::isMeasure)
                .collect(Collectors.toCollection(HashSet::new));
    }

    private static String name(String spelling) {
        return NAMES.getOrDefault(spelling, spelling);
    }

    static boolean isCurrency(String unit) {
        return unit.length() == 1 && Character.getType(unit.charAt(0)) == Character.CURRENCY_SYMBOL;
    }
}
