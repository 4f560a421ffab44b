package dev.personaunit.reading.internal;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Doubts an answer that may stand in reasoning. The known tags of that are gone by now, so this goes by their shape. */
final class ReasoningBlocks {
    private static final WordList THOUGHTS = Language.english("thoughts");
    private static final WordList SPEECH = Language.english("speech");

    private static final String NAME = "(?<name>\\p{L}[\\p{L}_: -]{2,30})";
    private static final Pattern OPENING =
            Pattern.compile("(?:[<◁⟦〈⟨]{1,3}\\|?|\\{\\{|:::|\\[(?=[A-Z_]{3}))" + NAME + "(?:[|>▷⟧〉⟩}\\]]|\\n)");
    private static final Pattern CLOSING = Pattern.compile("[<◁⟦〈⟨{\\[]\\|?(?:/|end_)" + NAME);
    private static final Phrase SPOKEN =
            new Phrase("(?i)answer|output|response|solution|final|result|choice|conclusion|span|答案");
    private static final Pattern START = Pattern.compile("(?i)^(?:begin|start)_");

    private ReasoningBlocks() {}

    static boolean mayHold(AnswerContext passage) {
        AnswerSpan place = passage.place();
        String before = place.text().substring(Math.max(0, place.start() - AnswerContext.LONGEST_REST), place.start());
        return isOpenIn(before)
                || isClosedIn(passage.rest())
                || (THOUGHTS.opens(PlainText.lower(before.substring(0, Math.min(before.length(), Sentences.LONGEST))))
                        && passage.later().stream().anyMatch(sentence -> passage.isBrief() || SPEECH.opens(sentence)));
    }

    private static boolean isClosedIn(String text) {
        return (text.contains("/") || text.contains("end_"))
                && CLOSING.matcher(text).results().anyMatch(tag -> !SPOKEN.isIn(tag.group()));
    }

    private static boolean isOpenIn(String text) {
        String name = null;
        int end = 0;
        Matcher tag = OPENING.matcher(text);
        int line = 0;
        do {
            if (tag.region(line, text.length()).lookingAt()) {
                name = tag.group("name");
                end = tag.end();
            }
            line = text.indexOf('\n', Math.max(line, end)) + 1;
        } while (line > 0);
        return name != null
                && !SPOKEN.isIn(name)
                && text.indexOf(START.matcher(name).replaceFirst(""), end) < 0;
    }
}
