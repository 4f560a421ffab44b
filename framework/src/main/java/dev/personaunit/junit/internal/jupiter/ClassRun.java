package dev.personaunit.junit.internal.jupiter;

import dev.personaunit.PersonaUnitException;
import dev.personaunit.internal.Text;
import dev.personaunit.junit.internal.Failures;
import dev.personaunit.junit.internal.Launch;
import dev.personaunit.junit.internal.Options;
import dev.personaunit.report.internal.RunReport;
import dev.personaunit.run.internal.Evaluation;
import dev.personaunit.suite.internal.RunOptions;
import dev.personaunit.suite.internal.SuiteDefinition;
import dev.personaunit.suite.internal.SuiteRun;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.TestInstances;
import org.junit.jupiter.api.extension.TestTemplateInvocationContext;
import org.opentest4j.TestAbortedException;

/** One run of a suite class: the evaluations that its methods share, and the reports after its last test. */
final class ClassRun {
    private final SuiteClass type;
    private final String id;
    private final RunOptions options;
    private final Map<SuiteMethod, List<Evaluation<?>>> plan = new LinkedHashMap<>();
    private final Set<String> problemsTold = ConcurrentHashMap.newKeySet();
    private final List<MethodRun<?>> methodRuns = new CopyOnWriteArrayList<>();
    private @Nullable SuiteRun run;
    private @Nullable RuntimeException cannotStart;
    private boolean isRetry;

    /** Checks every signature and loads every dataset now, before anything is paid for. */
    ClassRun(ExtensionContext context) {
        this.type = SuiteClass.of(context);
        this.id = context.getUniqueId();
        this.options = Options.from(context::getConfigurationParameter);
        try {
            if (!options.skip()) {
                plan.putAll(type.plan());
            }
        } catch (RuntimeException e) {
            Failures.report(type.name(), options, e);
            throw e;
        }
    }

    /** The tests of one method: one for each evaluation, or for each item and repeat of each. */
    Stream<TestTemplateInvocationContext> invocations(ExtensionContext template) {
        SuiteMethod method = SuiteMethod.of(template.getRequiredTestMethod());
        List<Evaluation<?>> evaluations = Optional.ofNullable(plan.get(method))
                .orElseThrow(() ->
                        new PersonaUnitException(method.place() + " is @Disabled, so it is no part of the suite."));

        List<ItemTest<?>> tests = new ArrayList<>();
        for (Evaluation<?> evaluation : evaluations) {

            MethodRun<?> methodRun = new MethodRun<>(this, method, evaluation, type.rerun(method), evaluations);
            methodRuns.add(methodRun);
            tests.addAll(methodRun.tests(options, type.repeats()));
        }
        Set<Integer> selected = Launch.invocationsOf(template.getUniqueId());
        for (int i = 0; i < tests.size(); i++) {
            if (selected.isEmpty() || selected.contains(i + 1)) {
                tests.get(i).select();
            }
        }
        return tests.stream().map(Function.identity());
    }

    /** Starts the run at the first test that needs it, when the subject has been injected. */
    synchronized SuiteRun run(TestInstances instances) {
        if (run == null && cannotStart == null) {
            try {
                Optional<SuiteRun> retried = Launch.runToRetry(id, options);
                isRetry = retried.isPresent();
                run = retried.orElseGet(() -> start(type.define(instances)));
            } catch (RuntimeException e) {
                cannotStart = e;
                Failures.report(type.name(), options, e);
            }
        }
        if (run == null) {
            throw stop(Objects.requireNonNullElse(
                    Objects.requireNonNull(cannotStart).getMessage(), cannotStart.toString()));
        }
        return run;
    }

    private SuiteRun start(SuiteDefinition suite) {
        // Which metrics there are depends on a judge of claims, and only an instance could give that.
        Map<SuiteMethod, List<Evaluation<?>>> judged =
                suite.outlook().claimJudge() == null ? plan : type.plan(suite.outlook());
        return new SuiteRun(
                suite, judged.values().stream().flatMap(List::stream).toList(), options);
    }

    /** Fails the first test that a problem stops, and skips the rest, so that one cause is one message. */
    RuntimeException stop(String problem) {
        if (problemsTold.add(problem) || isRetry) {
            throw Failures.of(problem);
        }
        return new TestAbortedException(Text.excerpt(problem, 300));
    }

    synchronized void finish() {
        if (run == null) {
            return;
        }
        if (isRetry) {
            // The first try's verdict stands, and its reports with it.
            run.release();
            return;
        }
        Set<String> unfinished = new TreeSet<>();
        plan.keySet().forEach(method -> {
            List<MethodRun<?>> runs = methodRuns.stream()
                    .filter(ran -> ran.method().equals(method))
                    .toList();
            if (runs.isEmpty() || !runs.stream().allMatch(MethodRun::isFinished)) {
                unfinished.add(method.method().getName());
            }
        });
        for (MethodRun<?> methodRun : methodRuns) {
            methodRun.record(run);
        }
        RunReport report = run.finish(
                unfinished.isEmpty()
                        ? Optional.empty()
                        : Optional.of("These tests did not run in full: " + Text.some(unfinished) + "."));
        Launch.finished(id, options, run, report.verdict());
        if (problemsTold.isEmpty() && run.cutShort().isPresent()) {
            throw Failures.of(report.explanation());
        }
    }
}
