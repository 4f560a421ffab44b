package dev.personaunit.reading.internal;

import dev.personaunit.reading.internal.Mention.Form;
import java.util.List;
import java.util.Optional;

/** Finds the choice of a reply that has no set phrase for it. These forms are safe only with {@link AnswerDoubts} behind them. */
final class LooseChoice {
    private static final Phrase SUPERLATIVE = new Phrase("\\b(?:most|best|closest|answer)\\b");
    private static final Phrase LEADS_TO_IT = new Phrase("\\b(?:is|be|with|choose)(?: to| an?| the)?[,:]?$");
    private static final Phrase STANDS_OUT = new Phrase(
            ",? (?:stands out|emerges) as the (?:best|most|correct)|, [^,.]{1,60}, is the (?:best|correct) (?:answer|choice|option)");

    private LooseChoice() {}

    static Optional<StatedAnswer> among(List<StatedAnswer> claims, OptionTexts options, QuestionWords asked) {
        List<StatedAnswer> labelled = claims.stream()
                .filter(claim -> claim.mention().form() != Form.TEXT)
                .toList();
        List<StatedAnswer> preferred =
                labelled.stream().filter(LooseChoice::isCalledBest).toList();
        if (!preferred.isEmpty()) {
            return StatedAnswer.lastIfAllAgree(preferred, options);
        }
        return StatedAnswer.lastIfAllAgree(labelled, options)
                .filter(claim -> completesTheQuestion(claim, asked))
                .or(() -> endsSurvey(labelled));
    }

    /** "The most likely cause, in this case, would be B. Rust." */
    private static boolean isCalledBest(StatedAnswer claim) {
        Statement statement = claim.statement();
        return statement.isPlainlyLabel()
                && isAsserted(claim)
                && (statement.isFollowedBy(STANDS_OUT)
                        || (SUPERLATIVE.isIn(statement.lead()) && LEADS_TO_IT.isIn(statement.lead())));
    }

    /** "If you read a dry book, you may become E. bored." */
    private static boolean completesTheQuestion(StatedAnswer claim, QuestionWords asked) {
        Statement statement = claim.statement();
        return claim.mention().form() == Form.LETTER_AND_TEXT
                && claim.stance() != Stance.REJECTED
                && statement.endsSentence()
                && !statement.lead().isEmpty()
                && asked.isEchoedBy(statement.lead());
    }

    /** After every option has had its turn, a last line that holds one alone. */
    private static Optional<StatedAnswer> endsSurvey(List<StatedAnswer> labelled) {
        if (labelled.size() < 3) {
            return Optional.empty();
        }
        StatedAnswer last = labelled.get(labelled.size() - 1);
        List<StatedAnswer> entries = labelled.subList(0, labelled.size() - 1).stream()
                .filter(claim -> claim.statement().isEntry())
                .toList();
        boolean once = entries.stream().map(StatedAnswer::letter).distinct().count() == entries.size();
        boolean again = entries.stream()
                .anyMatch(entry -> entry.letter() == last.letter() && entry.stance() != Stance.REJECTED);
        boolean ends = last.statement().endsReply()
                && last.statement().hasLineToItself()
                && last.statement().lead().isEmpty();
        return ends && once && again && entries.size() > 1 ? Optional.of(last) : Optional.empty();
    }

    private static boolean isAsserted(StatedAnswer claim) {
        // These two only repeat a question's words.
        return claim.stance() != Stance.REJECTED
                && !Phrases.SUPPOSITION.isIn(
                        claim.statement().lead().replace("of whether", "").replace(" if you ", " "));
    }
}
