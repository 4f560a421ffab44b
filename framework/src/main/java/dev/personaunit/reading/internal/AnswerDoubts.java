package dev.personaunit.reading.internal;

import java.util.Optional;
import java.util.regex.Pattern;

/**
 * What makes a reading doubtful, whether of an option or of a free-form answer. Each test asks whether the words around
 * an answer could undo it, and not whether they do: a needless doubt costs one judge call.
 */
final class AnswerDoubts {
    private static final WordList CORRECTIONS = Language.english("corrections");
    private static final Pattern ONLY_A_MARK = Pattern.compile("\\W*+(?:final )?answer\\W*+");

    private AnswerDoubts() {}

    /** Whether anything but a later rival puts an answer in doubt. */
    static boolean surround(AnswerContext passage, Optional<AnswerSpan> earlierAnswer) {
        AnswerSpan place = passage.place();
        return place.text().length() - place.end() > AnswerContext.LONGEST_REST
                || LeadInDoubts.castsDoubt(passage)
                || SecondThoughts.follow(passage)
                || OwnQuestion.precedes(passage)
                || UnknownWords.surround(passage)
                || (earlierAnswer.isPresent() && !isReplaced(earlierAnswer.get(), passage));
    }

    /** Whether a reply that gave one answer and then another shows that the second takes the place of the first. */
    private static boolean isReplaced(AnswerSpan first, AnswerContext second) {
        String words = first.text().substring(first.end(), second.place().start());
        if (OwnQuestion.mayBeIn(words)) {
            return false;
        }
        String between = PlainText.lower(words);
        boolean marked = second.place().cue() == AnswerSpan.Cue.MARK;

        return Phrases.REVISION.isIn(between)
                || CORRECTIONS.isIn(between)
                || (marked
                        && second.isUnqualified()
                        && (first.cue() != AnswerSpan.Cue.MARK
                                || ONLY_A_MARK.matcher(between).matches()))
                || (Phrases.CONTRAST.isIn(between) && Phrases.CONCLUSION.isIn(second.lead()));
    }
}
