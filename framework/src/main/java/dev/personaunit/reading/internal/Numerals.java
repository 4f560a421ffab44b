package dev.personaunit.reading.internal;

import java.math.BigDecimal;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.text.ParsePosition;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** How one language writes numbers. The JDK knows its separators, and parses them. */
final class Numerals {
    private static final Pattern NUMBER = Pattern.compile("\\d(?:[\\d.,']|(?<=\\d) (?=\\d{3}(?!\\d|/))){0,80}(?<=\\d)");

    private final DecimalFormat format;
    /** The JDK takes a group of any size, and so would read 3.5 as 35 in German. India's groups have two digits. */
    private final Pattern wellFormed;

    private final String grouping;

    Numerals(Locale language) {
        // Other scripts' digits are ASCII by now.
        DecimalFormatSymbols symbols = DecimalFormatSymbols.getInstance(new Locale.Builder()
                .setLocale(language)
                .setUnicodeLocaleKeyword("nu", "latn")
                .build());
        format = new DecimalFormat("#,##0.#", symbols);
        format.setParseBigDecimal(true);
        grouping = PlainText.of("0" + symbols.getGroupingSeparator() + "0").substring(1, 2);
        String group = "[ " + grouping + "]";
        wellFormed = Pattern.compile("(?:\\d+|[1-9]\\d{0,2}(?:" + group + "\\d{2,3})*" + group + "\\d{3})(?:["
                + symbols.getDecimalSeparator() + "]\\d+)?");
    }

    /** The same text, with each number that is well formed in this language written as a program would write it. */
    String plain(String text) {
        return NUMBER.matcher(text.replace("{,}", ",").replace("{.}", "."))
                .replaceAll(number -> Matcher.quoteReplacement(plainNumber(number.group())));
    }

    private String plainNumber(String number) {
        if (!wellFormed.matcher(number).matches()) {
            return number;
        }
        String ungrouped = number.replace(grouping, "").replace(" ", "");
        return ((BigDecimal) format.parse(ungrouped, new ParsePosition(0))).toPlainString();
    }
}
