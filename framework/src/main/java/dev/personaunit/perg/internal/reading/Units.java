package dev.personaunit.perg.internal.reading;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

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
        return Optional.ofNullable(touchingLetter ? null : NAMES.get(word.toLowerCase(Locale.ROOT)))
                .or(() -> ONE_WORD.matcher(suffix).matches() ? Optional.of(word) : Optional.empty())
                .filter(unit -> currency.isEmpty() || currency.equals(unit));
    }

    /** Whether the unit is surely no more than that: "apples" leaves its number alone, but "squared" and "tenths" do not. */
    static boolean isKnown(String unit) {
        return unit.isEmpty()
                || NAMES.containsKey(unit)
                || COUNTED_THINGS.matcher(unit).matches();
    }

    static boolean isCurrency(String unit) {
        return unit.length() == 1 && Character.getType(unit.charAt(0)) == Character.CURRENCY_SYMBOL;
    }
}
