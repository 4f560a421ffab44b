package dev.personaunit.junit.internal.jupiter;

import dev.personaunit.junit.MirageTest;
import dev.personaunit.junit.PergTest;
import dev.personaunit.metric.Outcome;
import dev.personaunit.metric.Result;
import dev.personaunit.mirage.Instrument;
import dev.personaunit.mirage.MemoryOutcome;
import dev.personaunit.mirage.MemoryResult;
import dev.personaunit.mirage.Mirage;
import dev.personaunit.mirage.MirageOutcome;
import dev.personaunit.mirage.MirageResult;
import dev.personaunit.perg.AnswerChecker;
import dev.personaunit.perg.Perg;
import dev.personaunit.perg.PergOutcome;
import dev.personaunit.perg.PergResult;
import dev.personaunit.run.internal.Planner;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.ExtensionConfigurationException;
import org.junit.platform.commons.support.ReflectionSupport;

/**
 * A {@code @PergTest} or {@code @MirageTest} method whose signature has been checked.
 *
 * @param parameter the type of outcome or result that it takes
 */
record SuiteMethod(Method method, Class<?> parameter) {

    static boolean isOne(Method method) {
        return method.isAnnotationPresent(PergTest.class) || method.isAnnotationPresent(MirageTest.class);
    }

    /** Jupiter passes over some wrong signatures in silence, which here would drop a gate. */
    static SuiteMethod of(Method method) {
        MirageTest mirage = method.getAnnotation(MirageTest.class);
        if (mirage != null && method.isAnnotationPresent(PergTest.class)) {
            throw broken(method, "have only one of @PergTest and @MirageTest");
        }
        if (Modifier.isPrivate(method.getModifiers())
                || Modifier.isStatic(method.getModifiers())
                || method.getReturnType() != void.class) {
            throw broken(method, "return void, and be neither private nor static");
        }
        List<Class<?>> allowed = mirage == null
                ? List.of(PergOutcome.class, PergResult.class)
                : mirage.instrument() == Instrument.ACCUM
                        ? List.of(MemoryOutcome.class, MemoryResult.class)
                        : List.of(MirageOutcome.class, MirageResult.class);
        List<Class<?>> ours = Stream.of(method.getParameterTypes())
                .filter(type -> Outcome.class.isAssignableFrom(type) || Result.class.isAssignableFrom(type))
                .toList();
        if (ours.size() != 1 || !allowed.contains(ours.get(0))) {
            throw broken(
                    method,
                    "take exactly one " + allowed.get(0).getSimpleName() + " (a test for each item) or one "
                            + allowed.get(1).getSimpleName() + " (a gate on the whole set)");
        }
        return new SuiteMethod(method, ours.get(0));
    }

    boolean isPerItem() {
        return Outcome.class.isAssignableFrom(parameter);
    }

    /**
     * The benchmark that its annotation describes. Checkers are made once for the class, so that methods share work.
     */
    Planner benchmark(boolean rateEveryItem, Map<Class<?>, AnswerChecker> checkers) {
        PergTest test = method.getAnnotation(PergTest.class);
        if (test == null) {
            return mirage(method.getAnnotation(MirageTest.class));
        }
        Perg perg = Perg.on(test.dataset())
                .goldIndex(test.goldIndex())
                .settings(test.settings())
                .methods(test.methods())
                .read(test.read());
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
            perg.checker(checkers.computeIfAbsent(test.checker(), type -> newChecker(test.checker())));
        }
        return rateEveryItem ? perg.rateEveryItem() : perg;
    }

    private static Mirage mirage(MirageTest test) {
        Mirage mirage = Mirage.on(test.personas())
                .tasks(test.tasks())
                .instruments(test.instrument())
                .cures(test.cures());
        Stream.of(test.ownTasks()).forEach(task -> mirage.task(task.id(), task.prompt()));
        return test.sample() == 0 ? mirage : mirage.sample(test.sample());
    }

    private AnswerChecker newChecker(Class<? extends AnswerChecker> type) {
        if (Stream.of(type.getDeclaredConstructors()).allMatch(constructor -> constructor.getParameterCount() > 0)) {
            throw broken(method, "name as its checker a static class with a constructor without parameters");
        }
        return ReflectionSupport.newInstance(type);
    }

    String place() {
        return place(method);
    }

    private static String place(Method method) {
        return (method.isAnnotationPresent(PergTest.class) ? "@PergTest" : "@MirageTest") + " method "
                + method.getDeclaringClass().getSimpleName() + "." + method.getName();
    }

    private static ExtensionConfigurationException broken(Method method, String rule) {
        return new ExtensionConfigurationException(place(method) + " must " + rule + ".");
    }
}
