package dev.personaunit.junit.internal.jupiter;

import dev.personaunit.gate.Verdict;
import dev.personaunit.gate.internal.GateReport;
import dev.personaunit.gate.internal.TestScope;
import dev.personaunit.internal.Text;
import dev.personaunit.junit.internal.TestFailures;
import dev.personaunit.metric.Outcome;
import dev.personaunit.metric.internal.MetricDefinition;
import java.lang.reflect.Method;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.Extension;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.InvocationInterceptor;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;
import org.junit.jupiter.api.extension.TestTemplateInvocationContext;
import org.opentest4j.TestAbortedException;

/** One invocation of a suite's method: on an item's repeat or, without an item, on the whole result. */
final class ItemTest<O extends Outcome>
        implements TestTemplateInvocationContext, ParameterResolver, InvocationInterceptor, AfterEachCallback {

    private final MethodRun<O> run;
    private final String name;
    private final @Nullable String item;
    private final int repeat;
    private @Nullable Throwable withheld;
    private List<GateReport> gates = List.of();
    private List<MetricDefinition<?>> metrics = List.of();

    ItemTest(MethodRun<O> run, String name, @Nullable String item, int repeat) {
        this.run = run;
        this.name = Text.printable(name);
        this.item = item;
        this.repeat = repeat;
    }

    /** Says that this test is going to run, so that its item is evaluated together with the others. */
    void select() {
        run.want(item);
    }

    @Override
    public String getDisplayName(int invocationIndex) {
        return name;
    }

    @Override
    public List<Extension> getAdditionalExtensions() {
        return List.of(this);
    }

    @Override
    public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
        return parameter.getDeclaringExecutable().equals(run.method().method())
                && parameter.getParameter().getType() == run.method().parameter();
    }

    @Override
    public @Nullable Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
        try {
            return run.argument(context.getRequiredTestInstances(), item, repeat);
        } catch (AssertionError | RuntimeException e) {
            // Thrown from here, Jupiter would bury it under "Failed to resolve parameter", and could not skip.
            withheld = e;
            return null;
        }
    }

    @Override
    public void interceptTestTemplateMethod(
            Invocation<Void> invocation, ReflectiveInvocationContext<Method> call, ExtensionContext context)
            throws Throwable {
        if (withheld != null) {
            invocation.skip();
            throw withheld;
        }
        try (TestScope scope = run.openScope()) {
            gates = scope.gates();
            metrics = scope.metrics();
            invocation.proceed();
            scope.unseenFailure().ifPresent(gate -> {
                throw TestFailures.of(gate.explanation()
                        + "\nThe test dropped this result of Gate.check. Use assertPasses, or assert on its verdict.");
            });
        } catch (AssertionError e) {
            // As when noRegression meets a run that is being approved.
            boolean skipped = gates.stream()
                    .anyMatch(gate -> gate.verdict() == Verdict.INCOMPLETE
                            && gate.explanation().equals(e.getMessage()));
            throw skipped ? new TestAbortedException(e.getMessage()) : e;
        }
        run.whyUndecided().ifPresent(reason -> {
            throw new TestAbortedException(reason);
        });
    }

    @Override
    public void afterEach(ExtensionContext context) {
        run.ended(name, context.getExecutionException().orElse(null), gates, metrics);
    }
}
