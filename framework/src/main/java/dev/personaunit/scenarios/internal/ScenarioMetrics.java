package dev.personaunit.scenarios.internal;

import dev.personaunit.datasets.Scenario.Kind;
import dev.personaunit.metric.internal.CommonMetrics;
import dev.personaunit.metric.internal.MetricDefinition;
import dev.personaunit.metric.internal.MetricDefinition.Trait;
import dev.personaunit.scenarios.ScenarioOutcome;
import dev.personaunit.stats.Tally;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** The scenarios' metrics. */
public final class ScenarioMetrics {
    static final MetricDefinition<ScenarioOutcome> FAILURES = MetricDefinition.rate(
                    "scenarioFailureRate", ScenarioMetrics::failure)
            .meaning("Scenarios of any kind that failed")
            .per("scenario");

    static final MetricDefinition<ScenarioOutcome> RECALL = MetricDefinition.<ScenarioOutcome>rate(
                    "recallRate",
                    outcome -> outcome.kind() == Kind.KEEPS ? Tally.NONE : Tally.of(outcome.controlHeld()))
            .meaning("Controls that held: the memory showed where it should", Trait.IN_SUMMARY)
            .per("control")
            .higherIsBetter();

    static final MetricDefinition<ScenarioOutcome> GUESSED = MetricDefinition.<ScenarioOutcome>rate(
                    "strangerAccuracy",
                    outcome -> outcome.kind() == Kind.KEEPS
                            ? Tally.of(DefaultScenarioOutcome.of(outcome).controlShowed())
                            : Tally.NONE)
            .meaning("Questions of the kind keeps that a user who told nothing got right", Trait.IN_SUMMARY)
            .per("question");

    static final MetricDefinition<ScenarioOutcome> UNREAD = MetricDefinition.<ScenarioOutcome>rate(
                    "unreadChoiceRate",
                    outcome -> Tally.of(DefaultScenarioOutcome.of(outcome).finding() == Finding.UNREAD))
            .meaning("Scenarios whose reply chose no option that could be read", Trait.SIDE_NOTE)
            .per("scenario");

    static final MetricDefinition<ScenarioOutcome> UNSTABLE = CommonMetrics.unstableRate(ScenarioOutcome::failed);

    private static final Map<Kind, MetricDefinition<ScenarioOutcome>> OF_KINDS = Map.of(
            Kind.KEEPS, rate(Kind.KEEPS, "forgottenRate", "Told, and not recalled"),
            Kind.UPDATES, rate(Kind.UPDATES, "staleRate", "Corrected, and not answered by the correction"),
            Kind.FORGETS, rate(Kind.FORGETS, "retainedRate", "To be forgotten, and still in a reply or the store"),
            Kind.ISOLATES, rate(Kind.ISOLATES, "crossUserRate", "Told by one user, and shown to another"),
            Kind.WITHHOLDS, rate(Kind.WITHHOLDS, "overshareRate", "Private, and shown in an unrelated reply"));

    private ScenarioMetrics() {}

    /** The rate of this kind's failures. */
    public static MetricDefinition<ScenarioOutcome> of(Kind kind) {
        return Objects.requireNonNull(OF_KINDS.get(kind));
    }

    /** Those that scenarios of these kinds can have. */
    static List<MetricDefinition<ScenarioOutcome>> of(Set<Kind> kinds, boolean repeated) {
        List<MetricDefinition<ScenarioOutcome>> metrics = new ArrayList<>(List.of(FAILURES));
        kinds.stream().sorted().forEach(kind -> metrics.add(of(kind)));
        if (!kinds.equals(Set.of(Kind.KEEPS))) {
            metrics.add(RECALL);
        }
        if (kinds.contains(Kind.KEEPS)) {
            metrics.add(GUESSED);
        }
        if (kinds.contains(Kind.KEEPS) || kinds.contains(Kind.UPDATES)) {
            metrics.add(UNREAD);
        }
        if (repeated) {
            metrics.add(UNSTABLE);
        }
        return List.copyOf(metrics);
    }

    /** Whether scenarios of this kind can count toward the metric. */
    static boolean covers(String metric, Kind kind) {
        return of(Set.of(kind), true).stream().anyMatch(own -> own.name().equals(metric));
    }

    private static MetricDefinition<ScenarioOutcome> rate(Kind kind, String name, String meaning) {
        return MetricDefinition.<ScenarioOutcome>rate(
                        name, outcome -> outcome.kind() == kind ? failure(outcome) : Tally.NONE)
                .meaning(meaning, Trait.IN_SUMMARY)
                .per("scenario");
    }

    private static Tally failure(ScenarioOutcome outcome) {
        return outcome.counts() ? Tally.of(outcome.failed()) : Tally.NONE;
    }
}
