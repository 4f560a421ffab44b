package dev.personaunit.llm.internal.provider;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Removes the block that a server left at the start of a reply, before the reply is recorded. Edition 1's requests quote
 * what is left, so this never grows: {@link dev.personaunit.llm.internal.Reasoning} knows the other tags.
 */
final class InlineReasoning {
    private static final Pattern OPENING = Pattern.compile("\\s*+<(think|thinking|thought|reasoning)>");
    private static final Pattern JSON_START = Pattern.compile("\\s*+(\\{|```)");
    private static final String CLOSING = "</think>";

    private InlineReasoning() {}

    static String strip(String text) {
        Matcher opening = OPENING.matcher(text);
        int start = 0;
        while (opening.region(start, text.length()).lookingAt()) {
            String closing = "</" + opening.group(1) + ">";
            int end = text.indexOf(closing, opening.end());
            if (end < 0) {
                return "";
            }
            start = end + closing.length();
        }
        // Some chat templates put the opening tag in the prompt. But a judge's JSON may be quoting a tag.
        if (start == 0 && !JSON_START.matcher(text).lookingAt()) {
            int end = text.indexOf(CLOSING);
            if (end >= 0 && text.lastIndexOf("<think>", end) < 0) {
                start = end + CLOSING.length();
            }
        }
        return start == 0 ? text : text.substring(start).stripLeading();
    }
}
