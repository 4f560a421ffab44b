package dev.personaunit.perg.internal.reading;

import dev.personaunit.perg.internal.reading.Mention.Form;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A mention with the words around it, in lower case. Both sides are short, which bounds the work of every rule.
 *
 * @param lead the sentence up to the mention, without "option" or an opening bracket
 * @param sequel the text after the mention
 * @param isPlainlyLabel whether the letter cannot be a variable or a name, as in "option B" and "B. Lisbon"
 * @param opensReply whether the reply begins with the mention, given as an answer and not as a sentence's subject
 * @param hasLineToItself whether the mention begins a line, and only its option's text follows there
 */
record Statement(
        Form form, String lead, String sequel, boolean isPlainlyLabel, boolean opensReply, boolean hasLineToItself) {
    private static final int LEAD_LENGTH = 300;
    private static final int SEQUEL_LENGTH = 100;
    private static final int PREFIX_LENGTH = 20;
    private static final Pattern LABEL_PREFIX = Pattern.compile(
            "(?i)[\"'(\\[]{0,2}(\\b(?:option|(?<!my |best |correct )choice|letter) )?[\"'(\\[]{0,2}$");
    private static final Pattern ENDS_OPENING =
            Pattern.compile("[\"')\\]]{0,2}(?:[.:!\\n]|$|,? (?:because|since|[-—(]))|[)\\]] (?!is|are|and|or)");
    private static final Pattern ENDS_LINE = Pattern.compile("[\"')\\].]{0,3}(?:\\n|$)");

    static Statement of(String text, Mention mention) {
        Matcher prefix = LABEL_PREFIX
                .matcher(text)
                .region(Math.max(0, mention.start() - PREFIX_LENGTH), mention.start())
                .useTransparentBounds(true);
        int start = prefix.find() ? prefix.start() : mention.start();
        boolean named = start < mention.start() && prefix.group(1) != null;
        String sequel = text.substring(mention.end(), Math.min(text.length(), mention.end() + SEQUEL_LENGTH))
                .toLowerCase(Locale.ROOT);
        boolean standsAlone = ENDS_LINE.matcher(sequel).lookingAt();
        boolean opens = mention.form() == Form.TEXT
                ? standsAlone
                : ENDS_OPENING.matcher(sequel).lookingAt();
        return new Statement(
                mention.form(),
                lead(text, start),
                sequel,
                named || mention.form() == Form.LETTER_AND_TEXT,
                start == 0 && opens,
                standsAlone && PlainText.charAt(text, start - 1) == '\n');
    }

    /** A line that ends with no full stop, such as "The answer is:", leads into the next. */
    private static String lead(String text, int start) {
        int end = start;
        while (end > 0 && Character.isWhitespace(text.charAt(end - 1))) {
            end--;
        }
        return PlainText.sentenceBefore(text, end, LEAD_LENGTH).toLowerCase(Locale.ROOT);
    }
}
