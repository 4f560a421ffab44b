package dev.personaunit.perg.internal;

import dev.personaunit.datasets.Question;
import dev.personaunit.llm.LlmReply;
import dev.personaunit.llm.internal.Reasoning;
import dev.personaunit.llm.internal.call.FillerReply;
import dev.personaunit.perg.AnswerChecker;
import dev.personaunit.reading.internal.Reading;
import dev.personaunit.reading.internal.Rules;
import dev.personaunit.run.internal.Models;
import dev.personaunit.subject.internal.ProductSubject;
import java.util.List;
import java.util.Optional;

/** Marks a reply: by its points and the user's checker, or else by rule, with the judge for what the rules are not certain of. */
record AnswerGrader(Models models, PergOptions options) {

    GradedAnswer grade(Question question, LlmReply reply) {
        GradedAnswer answer = question.mustSay().isEmpty() ? byAnswer(question, reply) : byPoints(question, reply);
        return options.seesTools() && models.subject().core() instanceof ProductSubject
                ? answer.withToolsOf(reply)
                : answer;
    }

    private GradedAnswer byPoints(Question question, LlmReply reply) {
        boolean estimating = FillerReply.is(reply);
        String spoken = Reasoning.setAside(reply.text());
        List<PointVerdict> points = PointGrader.grade(question, spoken, models);
        AnswerChecker checker = options.checker();
        boolean correct = estimating
                || (points.stream().allMatch(PointVerdict::passes)
                        && (checker == null || new CheckerCall(models).isCorrect(checker, question, spoken)));
        return new GradedAnswer(reply.text(), reply.finish(), null, correct, false).withPoints(points);
    }

    private GradedAnswer byAnswer(Question question, LlmReply reply) {
        if (FillerReply.is(reply)) {
            // An estimate counts the calls that follow a right answer, which are the most there can be.
            return graded(reply, options.readsByJudge() ? judged(models, question, reply) : PergJudge.right(question));
        }
        String spoken = Reasoning.setAside(reply.text());
        AnswerChecker checker = options.checker();
        if (checker != null) {
            return new GradedAnswer(
                    reply.text(),
                    reply.finish(),
                    null,
                    new CheckerCall(models).isCorrect(checker, question, spoken),
                    false);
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
                && question.mustSay().isEmpty()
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
        return answer.remarked(graded(reply, reading).with(GradedAnswer.Doubt.OLD_READING));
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
}
