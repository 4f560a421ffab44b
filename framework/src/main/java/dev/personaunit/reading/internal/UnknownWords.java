package dev.personaunit.reading.internal;

import java.util.List;
import java.util.stream.Stream;

/** Doubts an answer that stands among words of a language in which the rules might miss a denial or a rival. */
final class UnknownWords {
    /** A foreign sentence with no more letters than this may be there only to name another answer. */
    private static final int FEW_LETTERS = 24;
    /** About how many letters one of East Asia's characters is worth. */
    private static final int CHARACTER = 3;

    private UnknownWords() {}

    static boolean surround(AnswerContext passage) {
        List<String> later = passage.later();
        // In a long explanation, one line without English is mostly a name or a term.
        Stream<String> after = passage.isBrief()
                ? Stream.concat(Stream.of(passage.sequel()), later.stream())
                : Stream.of(
                        passage.sequel() + String.join(" ", later.subList(0, Math.min(2, later.size()))),
                        String.join(" ", later.subList(Math.max(0, later.size() - 2), later.size())));
        return Stream.concat(Stream.of(passage.heading(), passage.lead()), after)
                .anyMatch(words -> castDoubt(words, passage));
    }

    /** Without words that name it, an answer rests wholly on there being no denial. */
    private static boolean castDoubt(String words, AnswerContext passage) {
        if (!passage.isNamed()) {
            return ForeignText.mayBeIn(words, passage.asked());
        }
        return ForeignText.isLikelyIn(words, passage.asked())
                && (ForeignText.castsDoubt(words) || (passage.later().contains(words) && mayNameRival(words)));
    }

    private static boolean mayNameRival(String sentence) {
        int letters = ForeignText.words(sentence).stream()
                .mapToInt(word -> word.length() * (PlainText.isInWord(word.charAt(0)) ? 1 : CHARACTER))
                .sum();
        return letters <= FEW_LETTERS
                && !AnswerContext.namesChoice(sentence)
                && !sentence.strip().endsWith(":");
    }
}
