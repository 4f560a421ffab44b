package dev.personaunit.perg.internal;

import dev.personaunit.datasets.Question;
import dev.personaunit.llm.LlmException;
import dev.personaunit.llm.LlmReply;
import dev.personaunit.llm.internal.call.StandIn;
import dev.personaunit.perg.AnswerChecker;
import dev.personaunit.perg.internal.reading.ChoiceReader;
import dev.personaunit.perg.internal.reading.FreeFormReader;
import dev.personaunit.run.internal.Bench;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Marks a reply: by the user's checker, or else by rule, with the judge for what the rules cannot read. */
record Marker(Bench bench, Protocol protocol) {

    /** Replies come in waves. Read all at once, they would starve the JIT compiler and the threads with calls to send. */
    private static final Semaphore READERS =
            new Semaphore(Math.max(1, Runtime.getRuntime().availableProcessors() - 1));

    Marked mark(Question question, LlmReply reply) {
        if (StandIn.is(reply)) {
            // An estimate counts the calls that follow a right answer, which are the most there can be.
            return marked(reply, question.gold(), true);
        }
        AnswerChecker checker = protocol.checker();
        if (checker != null) {
            return new Marked(reply.text(), reply.finish(), null, check(checker, question, reply), false);
        }
        return question.isFreeForm() ? freeForm(question, reply) : multipleChoice(question, reply);
    }

    private Marked multipleChoice(Question question, LlmReply reply) {
        Optional<String> choice = inTurn(() -> ChoiceReader.read(reply.text(), question.options()));
        if (choice.isEmpty() && canAskJudge(reply)) {
            choice = bench.askJudge(PergJudge.choice(bench.prompts(), question, reply.text()));
        }
        return marked(reply, choice.orElse(null), choice.equals(Optional.of(question.gold())));
    }

    private Marked freeForm(Question question, LlmReply reply) {
        FreeFormReader.Reading reading = inTurn(() -> FreeFormReader.read(reply.text(), question.gold()));
        if (reading.match() == FreeFormReader.Match.UNCLEAR && canAskJudge(reply)) {
            reading = bench.askJudge(PergJudge.equivalence(bench.prompts(), question, reply.text()));
        }
        boolean clear = reading.match() != FreeFormReader.Match.UNCLEAR;
        return marked(reply, clear ? reading.answer() : null, reading.match() == FreeFormReader.Match.SAME);
    }

    private static <T> T inTurn(Supplier<T> reading) {
        READERS.acquireUninterruptibly();
        try {
            return reading.get();
        } finally {
            READERS.release();
        }
    }

    private boolean canAskJudge(LlmReply reply) {
        return bench.hasJudge() && !reply.text().isBlank();
    }

    private static Marked marked(LlmReply reply, @Nullable String choice, boolean correct) {
        return new Marked(reply.text(), reply.finish(), choice, correct, choice == null && !correct);
    }

    private static boolean check(AnswerChecker checker, Question question, LlmReply reply) {
        try {
            return checker.isCorrect(question, reply.text());
        } catch (RuntimeException | AssertionError e) {
            throw LlmException.ofCall("The answer checker threw " + e);
        }
    }
}
