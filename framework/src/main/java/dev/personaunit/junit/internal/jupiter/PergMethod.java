package dev.personaunit.junit.internal.jupiter;

import dev.personaunit.internal.Require;
import dev.personaunit.junit.PergTest;
import dev.personaunit.perg.AnswerChecker;
import dev.personaunit.perg.Perg;
import dev.personaunit.perg.PergOutcome;
import dev.personaunit.perg.PergResult;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.platform.commons.support.ReflectionSupport;

/** Reads a {@link PergTest}. */
public final class PergMethod implements RunsBenchmark.Adapter<PergTest> {
    /** Each is made once, so that a class's methods share work. */
    private final Map<Class<? extends AnswerChecker>, AnswerChecker> checkers = new HashMap<>();

    @Override
    public List<Class<?>> parameters(PergTest test) {
        return List.of(PergOutcome.class, PergResult.class);
    }

    @Override
    public Perg benchmark(PergTest test, Set<Class<?>> parametersInClass) {
        Perg perg = Perg.on(test.dataset())
                .goldIndex(test.goldIndex())
                .settings(test.settings())
                .methods(test.methods())
                .read(test.read())
                .distance(test.distance())
                .rate(test.rate());
        if (!test.histories().isEmpty()) {
            perg.histories(test.histories());
        }
        if (!test.identities().isEmpty()) {
            perg.identities(test.identities());
        }
        if (test.sample() != 0) {
            perg.sample(test.sample());
        }
        if (test.answerLine()) {
            perg.answerLine();
        }
        if (!test.language().isEmpty()) {
            perg.language(test.language());
        }
        if (!test.irrelevantPreferences().isEmpty()) {
            perg.irrelevantPreferences(test.irrelevantPreferences());
        }
        if (test.checker() != AnswerChecker.class) {
            perg.checker(checkers.computeIfAbsent(test.checker(), PergMethod::newChecker));
        }
        // assertFollowsPreference needs a rating even for an item whose baseline was wrong.
        return parametersInClass.contains(PergOutcome.class) ? perg.rateEveryItem() : perg;
    }

    private static AnswerChecker newChecker(Class<? extends AnswerChecker> type) {
        Require.that(
                Stream.of(type.getDeclaredConstructors()).anyMatch(constructor -> constructor.getParameterCount() == 0),
                "It must name as its checker a static class with a constructor without parameters.");
        return ReflectionSupport.newInstance(type);
    }
}
