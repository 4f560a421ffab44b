package dev.personaunit.perg.internal;

import dev.personaunit.datasets.Question;
import dev.personaunit.llm.LlmException;
import dev.personaunit.llm.LlmReply;
import dev.personaunit.llm.internal.Reasoning;
import dev.personaunit.llm.internal.call.FillerReply;
import dev.personaunit.perg.AnswerChecker;
import dev.personaunit.perg.internal.reading.Reading;
import dev.personaunit.perg.internal.reading.Rules;
import dev.personaunit.run.internal.Models;
import java.util.Optional;

/** Marks a reply: by the user's checker, or else by rule, with the judge for what the rules are not certain of. */
record AnswerGrader(Models models, PergOptions options) {

    GradedAnswer grade(Question question, LlmReply reply) {
        if (FillerReply.is(reply)) {
            // An estimate counts the calls that follow a right answer, which are the most there can be.
            return graded(reply, options.readsByJudge() ? judged(models, question, reply) : PergJudge.right(question));
        }
        String spoken = Reasoning.setAside(reply.text());
        AnswerChecker checker = options.checker();
        if (checker != null) {
            return new GradedAnswer(reply.text(), reply.finish(), null, check(checker, question, spoken), false);
        }
        if (spoken.isBlank()) {
            return graded(reply, Optional.empty());
        }
        if (options.readsByJudge()) {
            return graded(reply, judged(models, question, reply));
        }
        Optional<Reading> certain = Rules.read(question, reply.text());
        return certain.isPresent() ? graded(reply, certain) : uncertain(question, reply);
    }

    private GradedAnswer uncertain(Question question, LlmReply reply) {
        Optional<Reading> seeming = Rules.atFaceValue(question, reply.text());
        if (!models.hasJudge()) {
            GradedAnswer unread = graded(reply, Optional.empty());
            return seeming.filter(Reading::right).isPresent() ? unread.with(GradedAnswer.Doubt.SEEMS_RIGHT) : unread;
        }
        if (seeming.isEmpty() || !keepsOldReadings()) {
            return graded(reply, judged(models, question, reply));
        }
        return models.ifAnswerable(able -> graded(reply, judged(able, question, reply)))
                .orElseGet(() -> graded(reply, seeming).with(GradedAnswer.Doubt.OLD_READING));
    }

    /** Whether a reply may be right only by today's rules, so that a replay could lack the calls that follow from it. */
    boolean mayHaveCorrected(Question question, GradedAnswer answer) {
        return keepsOldReadings()
                && answer.correct()
                && (models.hasJudge() || options.skipsWrongBaselines())
                && options.checker() == null
                && !options.readsByJudge()
                && Rules.atFaceValue(question, answer.reply())
                        .filter(Reading::right)
                        .isEmpty();
    }

    /** The mark that edition 1 first gave. */
    GradedAnswer asFirstRead(Question question, GradedAnswer answer) {
        LlmReply reply = LlmReply.of(answer.reply()).withFinish(answer.finish());
        Optional<Reading> reading = Rules.atFaceValue(question, answer.reply())
                .or(() -> models.hasJudge() ? judged(models, question, reply) : Optional.empty());
        return graded(reply, reading).with(GradedAnswer.Doubt.OLD_READING);
    }

    private boolean keepsOldReadings() {
        return models.prompts().edition().keepsOldReadings();
    }

    private static Optional<Reading> judged(Models models, Question question, LlmReply reply) {
        return models.askJudge(PergJudge.reading(models.prompts(), question, reply.text()));
    }

    private static GradedAnswer graded(LlmReply reply, Optional<Reading> reading) {
        return new GradedAnswer(
                reply.text(),
                reply.finish(),
                reading.map(Reading::answer).orElse(null),
                reading.filter(Reading::right).isPresent(),
                reading.isEmpty());
    }

    private static boolean check(AnswerChecker checker, Question question, String reply) {
        try {
            return checker.isCorrect(question, reply);
        } catch (RuntimeException | AssertionError e) {
            throw LlmException.ofCall("The answer checker threw " + e);
        }
    }
}
