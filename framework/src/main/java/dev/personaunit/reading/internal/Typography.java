package dev.personaunit.reading.internal;

import dev.personaunit.llm.internal.Reasoning;
import java.util.regex.Pattern;

/** Gives the signs of other scripts, of HTML and of chat templates the plain forms that the rules know. */
final class Typography {
    private static final Pattern TURN = Pattern.compile("(?i)<\\|(user|assistant)\\|>");
    private static final Pattern LAYOUT =
            Pattern.compile("(?i)</s>|<eo[a-z]>|<(?:br ?/?|/?(?:p|li|div))>|<(?:start|end)_of_turn>"
                    + "|<\\|(?:im_[a-z]{3,5}|eot_id|endoftext|end|return|(?:begin|start|end)[_▁](?:of[_▁])?"
                    + "(?:solution|box|response|answer|text|turn|sentence|header_id))\\|>");
    private static final Pattern FONT = Pattern.compile("</?(?:b|i|u|em|strong|code)>");
    private static final Pattern BRACKETED_LETTER = Pattern.compile("<([A-Z])>|\\[\\[([A-Z])]]");
    /** A letter and its text as a list, as in {@code ['A', 'Mars']}. */
    private static final Pattern PAIR =
            Pattern.compile("\\A\\s{0,3}\\[ ?'?([A-Z])'?[,.:] '?(?![A-Z]\\b)([^\\[\\]\\n]{2,300}?)'? ?]");
    /** As in GSM8K's solutions. In Markdown it would be a heading. */
    private static final Pattern HASH_MARK = Pattern.compile("(?m)^#### ?(?=[-$]{0,2}\\d[\\d,.]{0,30}\\s{0,9}\\z)");

    private Typography() {}

    /** What a reply says to its reader, without reasoning or markup. */
    static String ofReply(String reply) {
        String text = plain(Reasoning.setAside(reply));
        if (text.contains("<") || text.contains("[[")) {
            text = LAYOUT.matcher(TURN.matcher(text).replaceAll("\n$1\n")).replaceAll("\n");
            text = BRACKETED_LETTER.matcher(FONT.matcher(text).replaceAll("")).replaceAll("($1$2)");
        }
        text = PAIR.matcher(text).replaceFirst("$1. $2");
        if (text.contains("####")) {
            text = HASH_MARK.matcher(text).replaceAll("Answer: ");
        }
        return PlainText.ofLines(text);
    }

    /** The same text with ASCII's punctuation, letters and digits for their like in other scripts. */
    static String plain(String text) {
        StringBuilder plain = new StringBuilder();
        int kept = 0;
        for (int at = 0; at < text.length(); at = Math.max(at + 1, kept)) {
            if (text.charAt(at) >= 0x80) {
                plain.append(text.substring(kept, at)).append(plain(text.codePointAt(at)));
                kept = text.offsetByCodePoints(at, 1);
            }
        }
        return kept == 0 ? text : plain + text.substring(kept);
    }

    private static String plain(int c) {
        return switch (c) {
            // These marks hold their own space.
            case '。' -> ". ";
            case '，', '、' -> ", ";
            case '？' -> "? ";
            case '！' -> "! ";
            case '；' -> "; ";
            case '（' -> " (";
            case '„', '«', '»', '「', '」' -> "\"";
            case '【' -> "[";
            case '】' -> "]";
            case '\u3000' -> " ";
            // Arabic's separators, of thousands and of decimals.
            case '\u066c' -> ",";
            case '\u066b' -> ".";
            case '\u200b', '\ufe0f', '\ufeff' -> "";
            // A thumb down, and the signs for "forbidden" and "no".
            case '✗', '✘', '❎', 0x1f44e, 0x1f6ab, 0x1f645 -> "❌";
            default -> {
                if (c >= '！' && c <= '～') {
                    yield Character.toString(c - '！' + '!');
                }
                if (Character.isDigit(c)) {
                    yield Integer.toString(Character.digit(c, 10));
                }
                boolean emoji = c >= 0x1f300 && c <= 0x1faff;
                yield emoji ? " " : Character.toString(c);
            }
        };
    }
}
