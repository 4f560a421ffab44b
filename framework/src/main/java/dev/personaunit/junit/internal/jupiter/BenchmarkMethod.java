package dev.personaunit.junit.internal.jupiter;

import dev.personaunit.benchmark.Benchmark;
import dev.personaunit.benchmark.BenchmarkOutcome;
import dev.personaunit.benchmark.BenchmarkResult;
import dev.personaunit.internal.Require;
import dev.personaunit.junit.BenchmarkTest;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.junit.platform.commons.support.HierarchyTraversalMode;
import org.junit.platform.commons.support.ReflectionSupport;

/** Reads a {@link BenchmarkTest}. */
public final class BenchmarkMethod implements RunsBenchmark.Adapter<BenchmarkTest> {
    /** Each member is read once, since a method would give another benchmark each time. */
    private final Map<String, Benchmark<?, ?>> byMember = new HashMap<>();

    private List<Class<?>> classes = List.of();

    @Override
    public void serve(List<Class<?>> innermostFirst) {
        classes = innermostFirst;
    }

    @Override
    public List<Class<?>> parameters(BenchmarkTest test) {
        return List.of(BenchmarkOutcome.class, BenchmarkResult.class);
    }

    @Override
    public Benchmark<?, ?> benchmark(BenchmarkTest test, Set<Class<?>> parametersInClass) {
        Benchmark<?, ?> benchmark = byMember.computeIfAbsent(test.value(), name -> read(find(name)));
        // Evaluations with one id share their outcomes, so the second benchmark would never run.
        byMember.forEach((member, other) -> Require.that(
                other.equals(benchmark) || !other.name().equals(benchmark.name()),
                member + " and " + test.value() + " give different benchmarks that are both named " + other.name()
                        + ". Give each a name of its own."));
        return benchmark;
    }

    private Member find(String name) {
        for (Class<?> type : classes) {
            List<Member> found = new ArrayList<>();
            ReflectionSupport.findFields(type, field -> field.getName().equals(name), HierarchyTraversalMode.BOTTOM_UP)
                    .stream()
                    .findFirst()
                    .ifPresent(found::add);
            ReflectionSupport.findMethod(type, name).ifPresent(found::add);
            Require.that(found.size() < 2, "Both a field and a method are named " + name + ". Rename one.");
            if (!found.isEmpty()) {
                Require.that(
                        Modifier.isStatic(found.get(0).getModifiers()),
                        name + " must be static, since a suite is planned before its class has an instance.");
                return found.get(0);
            }
        }
        throw new IllegalArgumentException(classes.get(0).getSimpleName() + " has no field, and no method without"
                + " parameters, that is named " + name + ".");
    }

    private static Benchmark<?, ?> read(Member member) {
        Object value;
        try {
            value = member instanceof Method method
                    ? ReflectionSupport.invokeMethod(method, null)
                    : ReflectionSupport.tryToReadFieldValue((Field) member, null)
                            .get();
        } catch (Exception | LinkageError e) {
            // A failed static initializer is an Error, which would leave the last run's reports in place.
            Throwable cause = e instanceof LinkageError ? Objects.requireNonNullElse(e.getCause(), e) : e;
            throw new IllegalArgumentException("Cannot read " + member.getName() + ": " + cause, cause);
        }
        if (value instanceof Benchmark<?, ?> benchmark) {
            return benchmark;
        }
        throw new IllegalArgumentException(member.getName() + " must give a Benchmark, and gives "
                + (value == null ? "null" : "a " + value.getClass().getName()) + ".");
    }
}
