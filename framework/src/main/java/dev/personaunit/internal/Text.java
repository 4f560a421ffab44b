package dev.personaunit.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Small pieces of wording that messages share. */
public final class Text {
    private static final Pattern UNPRINTABLE =
            Pattern.compile("[\\p{Cc}\\p{Cs}\\x{FFFE}\\x{FFFF}\\x{202A}-\\x{202E}\\x{2066}-\\x{2069}&&[^\\n\\t]]");
    private static final Pattern SHELL_SAFE = Pattern.compile("[\\w./:=,@#+-]+");

    private Text() {}

    /** Replaces what a terminal would obey or XML forbids: escapes, lone surrogates and direction overrides. */
    public static String printable(String text) {
        return isSurelyPrintable(text)
                ? text
                : UNPRINTABLE.matcher(text.replace("\r\n", "\n")).replaceAll("\uFFFD");
    }

    /** Many times quicker than the pattern, which counts when every reply of a run passes through. */
    private static boolean isSurelyPrintable(String text) {
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            boolean plain = c < 0x7F
                    ? c >= ' ' || c == '\n' || c == '\t'
                    : (c >= 0xA0 && c < 0x202A) || (c > 0x2069 && c < 0xD800);
            if (!plain) {
                return false;
            }
        }
        return true;
    }

    /** The text on one line, with its middle left out if it is long: a reply's choice is often at its end. */
    public static String excerpt(String text, int length) {
        String line = printable(text).strip().replaceAll("\\s+", " ");
        if (line.length() <= length) {
            return line;
        }
        return printable(line.substring(0, length / 2) + " [...] " + line.substring(line.length() - length / 2));
    }

    public static String number(long number) {
        return String.format(Locale.ROOT, "%,d", number);
    }

    public static String count(long number, String noun) {
        return number(number) + " " + (number == 1 ? noun : noun.replaceFirst("(?<![aeiou])y$", "ie") + "s");
    }

    public static String decimal(double value, int places) {
        return BigDecimal.valueOf(value)
                .setScale(places, RoundingMode.HALF_UP)
                .stripTrailingZeros()
                .toPlainString();
    }

    public static String percent(double rate) {
        return String.format(Locale.ROOT, "%.1f%%", 100 * rate);
    }

    /** The first few, and how many more there are. */
    public static String some(Collection<String> names) {
        int most = 10;
        String first = names.stream().limit(most).collect(Collectors.joining(", "));
        return names.size() <= most ? first : first + " and " + number(names.size() - most) + " more";
    }

    /** One argument for a POSIX shell. */
    public static String shellWord(String word) {
        return SHELL_SAFE.matcher(word).matches() ? word : "'" + word.replace("'", "'\\''") + "'";
    }

    public static String bullets(List<String> lines) {
        return lines.isEmpty() ? "" : "- " + String.join("\n- ", lines);
    }

    public static String numbered(List<String> lines) {
        return IntStream.range(0, lines.size())
                .mapToObj(i -> (i + 1) + ". " + lines.get(i))
                .collect(Collectors.joining("\n"));
    }

    /** Whether a text holds half of a surrogate pair, which UTF-8 cannot. */
    public static boolean hasLoneSurrogate(String text) {
        for (int at = 0; at < text.length(); at++) {
            if (Character.isSurrogate(text.charAt(at))) {
                return !UTF_8.newEncoder().canEncode(text);
            }
        }
        return false;
    }
}
