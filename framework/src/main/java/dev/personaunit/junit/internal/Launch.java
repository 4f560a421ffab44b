package dev.personaunit.junit.internal;

import dev.personaunit.gate.Verdict;
import dev.personaunit.suite.internal.RunOptions;
import dev.personaunit.suite.internal.SuiteRun;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.junit.platform.engine.UniqueId;
import org.junit.platform.engine.discovery.UniqueIdSelector;
import org.junit.platform.launcher.LauncherDiscoveryListener;
import org.junit.platform.launcher.LauncherDiscoveryRequest;

/**
 * What the launcher was last asked to run by unique id, as an IDE asks for one item and Surefire for its failed tests.
 * Jupiter does not tell an extension, and we must know before the first call whether to pay for one item or for all.
 */
public final class Launch implements LauncherDiscoveryListener {
    private static final Map<List<Object>, SuiteRun> FAILED_RUNS = new ConcurrentHashMap<>();
    private static volatile List<UniqueId> selected = List.of();

    @Override
    public void launcherDiscoveryStarted(LauncherDiscoveryRequest request) {
        select(request.getSelectorsByType(UniqueIdSelector.class).stream()
                .map(UniqueIdSelector::getUniqueId)
                .toList());
    }

    private static void select(List<UniqueId> ids) {
        selected = ids;
    }

    /** The numbers, from 1, of a test template's selected invocations; empty if it was selected whole. */
    public static Set<Integer> invocationsOf(String templateId) {
        UniqueId template = UniqueId.parse(templateId);
        List<UniqueId> ids = selected;
        if (ids.stream().anyMatch(template::hasPrefix)) {
            return Set.of();
        }
        return ids.stream()
                .filter(id ->
                        id.hasPrefix(template) && id.getLastSegment().getValue().matches("#\\d+"))
                .map(id -> Integer.valueOf(id.getLastSegment().getValue().substring(1)))
                .collect(Collectors.toSet());
    }

    /** Keeps a run that did not pass, for {@link #runToRetry}. */
    public static void finished(String suiteId, RunOptions options, SuiteRun run, Verdict verdict) {
        if (verdict == Verdict.PASSED) {
            FAILED_RUNS.remove(List.of(suiteId, options.output()));
        } else {
            FAILED_RUNS.put(List.of(suiteId, options.output()), run);
        }
    }

    /**
     * The run whose tests are being retried, if they are. A retry sees that run's outcomes: calling a model until a
     * gate happens to pass would be a false green, and paid for.
     */
    public static Optional<SuiteRun> runToRetry(String suiteId, RunOptions options) {
        UniqueId suite = UniqueId.parse(suiteId);
        return selected.stream().anyMatch(id -> id.hasPrefix(suite))
                ? Optional.ofNullable(FAILED_RUNS.get(List.of(suiteId, options.output())))
                : Optional.empty();
    }
}
