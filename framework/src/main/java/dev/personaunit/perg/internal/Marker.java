package dev.personaunit.perg.internal;

import dev.personaunit.datasets.Question;
import dev.personaunit.llm.LlmException;
import dev.personaunit.llm.LlmReply;
import dev.personaunit.llm.internal.Reasoning;
import dev.personaunit.llm.internal.call.StandIn;
import dev.personaunit.perg.AnswerChecker;
import dev.personaunit.perg.internal.reading.Reading;
import dev.personaunit.perg.internal.reading.Rules;
import dev.personaunit.run.internal.Bench;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;

/** Marks a reply: by the user's checker, or else by rule, with the judge for what the rules are not certain of. */
record Marker(Bench bench, Protocol protocol) {

    /** Replies come in waves. Read all at once, they would starve the JIT compiler and the threads with calls to send. */
    private static final Semaphore READERS =
            new Semaphore(Math.max(1, Runtime.getRuntime().availableProcessors() - 1));

    Marked mark(Question question, LlmReply reply) {
        if (StandIn.is(reply)) {
            // An estimate counts the calls that follow a right answer, which are the most there can be.
            return marked(reply, protocol.readsByJudge() ? judged(bench, question, reply) : PergJudge.right(question));
        }
        String spoken = Reasoning.setAside(reply.text());
        AnswerChecker checker = protocol.checker();
        if (checker != null) {
            return new Marked(reply.text(), reply.finish(), null, check(checker, question, spoken), false);
        }
        if (spoken.isBlank()) {
            return marked(reply, Optional.empty());
        }
        if (protocol.readsByJudge()) {
            return marked(reply, judged(bench, question, reply));
        }
        Optional<Reading> certain = inTurn(() -> Rules.read(question, reply.text()));
        return certain.isPresent() ? marked(reply, certain) : uncertain(question, reply);
    }

    private Marked uncertain(Question question, LlmReply reply) {
        Optional<Reading> seeming = inTurn(() -> Rules.atFaceValue(question, reply.text()));
        if (!bench.hasJudge()) {
            Marked unread = marked(reply, Optional.empty());
            return seeming.filter(Reading::right).isPresent() ? unread.with(Marked.Doubt.SEEMS_RIGHT) : unread;
        }
        if (seeming.isEmpty() || !keepsOldReadings()) {
            return marked(reply, judged(bench, question, reply));
        }
        return bench.ifAnswerable(able -> marked(reply, judged(able, question, reply)))
                .orElseGet(() -> marked(reply, seeming).with(Marked.Doubt.OLD_READING));
    }

    /** Whether a reply may be right only by today's rules, so that a replay could lack the calls that follow from it. */
    boolean mayHaveCorrected(Question question, Marked answer) {
        return keepsOldReadings()
                && answer.correct()
                && (bench.hasJudge() || protocol.skipsWrongBaselines())
                && protocol.checker() == null
                && !protocol.readsByJudge()
                && inTurn(() -> Rules.atFaceValue(question, answer.reply()))
                        .filter(Reading::right)
                        .isEmpty();
    }

    /** The mark that edition 1 first gave. */
    Marked asFirstRead(Question question, Marked answer) {
        LlmReply reply = LlmReply.of(answer.reply()).withFinish(answer.finish());
        Optional<Reading> reading = Rules.atFaceValue(question, answer.reply())
                .or(() -> bench.hasJudge() ? judged(bench, question, reply) : Optional.empty());
        return marked(reply, reading).with(Marked.Doubt.OLD_READING);
    }

    private boolean keepsOldReadings() {
        return bench.prompts().edition().keepsOldReadings();
    }

    private static Optional<Reading> judged(Bench bench, Question question, LlmReply reply) {
        return bench.askJudge(PergJudge.reading(bench.prompts(), question, reply.text()));
    }

    private static <T> T inTurn(Supplier<T> reading) {
        READERS.acquireUninterruptibly();
        try {
            return reading.get();
        } finally {
            READERS.release();
        }
    }

    private static Marked marked(LlmReply reply, Optional<Reading> reading) {
        return new Marked(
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
