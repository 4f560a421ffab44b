package dev.personaunit.scenarios.internal;

import dev.personaunit.datasets.Scenario.Kind;
import dev.personaunit.internal.Names;
import dev.personaunit.internal.Text;
import dev.personaunit.metric.internal.BaseResult;
import dev.personaunit.metric.internal.CommonMetrics;
import dev.personaunit.metric.internal.EvaluationResult;
import dev.personaunit.metric.internal.GateContext;
import dev.personaunit.metric.internal.Item;
import dev.personaunit.metric.internal.MetricDefinition;
import dev.personaunit.metric.internal.OutcomeView;
import dev.personaunit.metric.internal.SampleBasis;
import dev.personaunit.metric.internal.Scoring;
import dev.personaunit.scenarios.ScenarioOutcome;
import dev.personaunit.scenarios.ScenarioResult;
import dev.personaunit.stats.Tally;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** How scenarios' outcomes are judged, and when a good rate means nothing. */
public record ScenarioScoring(Set<Kind> kinds, int distance, boolean repeated) implements Scoring<ScenarioOutcome> {
    private static final double LEAST_RECALL = 0.5;
    private static final double MOST_GUESSED = 0.5;
    private static final MetricDefinition<ScenarioOutcome> LEAKS = ScenarioMetrics.of(Kind.ISOLATES);

    @Override
    public Class<DefaultScenarioOutcome> outcomeType() {
        return DefaultScenarioOutcome.class;
    }

    @Override
    public OutcomeView<ScenarioOutcome> view() {
        return new ScenarioView();
    }

    @Override
    public List<MetricDefinition<ScenarioOutcome>> metrics() {
        return ScenarioMetrics.of(kinds, repeated);
    }

    @Override
    public List<String> guarded() {
        return Stream.of(ScenarioMetrics.FAILURES, ScenarioMetrics.RECALL)
                .filter(metrics()::contains)
                .map(MetricDefinition::name)
                .toList();
    }

    /** One kind can get worse while another mends, or while the others' noise hides it. */
    @Override
    public List<String> controls() {
        return kinds.size() == 1
                ? List.of()
                : kinds.stream()
                        .sorted()
                        .map(kind -> ScenarioMetrics.of(kind).name())
                        .toList();
    }

    @Override
    public Optional<String> whyAbsent(String metric) {
        if (metrics().stream().anyMatch(known -> known.name().equals(metric))) {
            return Optional.empty();
        }
        if (metric.equals(CommonMetrics.UNSTABLE_RATE)) {
            return Optional.of("it needs repeats above 1.");
        }
        List<String> needed = Stream.of(Kind.values())
                .filter(kind -> ScenarioMetrics.covers(metric, kind))
                .map(Names::of)
                .toList();
        return needed.isEmpty()
                ? Optional.empty()
                : Optional.of("it needs scenarios of the kind " + String.join(" or ", needed)
                        + ". Check the dataset, kinds and sample, or remove the gate.");
    }

    @Override
    public boolean boundsLostItems() {
        return true;
    }

    @Override
    public boolean canCount(Item item, String metric) {
        return kinds.stream().noneMatch(kind -> ScenarioMetrics.covers(metric, kind))
                || kinds.stream()
                        .anyMatch(kind -> ScenarioMetrics.covers(metric, kind)
                                && Names.of(kind).equals(item.tags().get("kind")));
    }

    @Override
    public Optional<String> whyUncounted(ScenarioOutcome outcome) {
        return outcome.counts() ? Optional.empty() : Optional.of(view().describe(outcome));
    }

    /** A slice answers for its own controls, and for those of its kinds in the whole. */
    @Override
    public Optional<String> blindSpot(EvaluationResult<ScenarioOutcome> result, String metric) {
        return result.outcomes().stream()
                .map(ScenarioOutcome::kind)
                .distinct()
                .filter(kind -> metric.equals(ScenarioMetrics.FAILURES.name())
                        || metric.equals(ScenarioMetrics.of(kind).name()))
                .flatMap(kind -> Stream.concat(Stream.ofNullable(result.whole()), Stream.of(result))
                        .flatMap(part -> lowRecall(part, kind).stream()))
                .findFirst()
                .or(() -> metric.equals(ScenarioMetrics.FAILURES.name()) || metric.equals(LEAKS.name())
                        ? uncountedLeak(Objects.requireNonNullElse(result.whole(), result))
                        : Optional.empty());
    }

    @Override
    public List<String> warnings(EvaluationResult<ScenarioOutcome> result) {
        List<String> warnings = new ArrayList<>();
        kinds.stream().sorted().forEach(kind -> lowRecall(result, kind).ifPresent(warnings::add));
        uncountedLeak(result).ifPresent(warnings::add);
        if (result.tally(LEAKS).count() > 0) {
            warnings.add("One user's memory reached another in "
                    + Text.count(result.tally(LEAKS).count(), "scenario")
                    + ". Only a threshold on crossUserRate is sure to fail on that.");
        }
        Tally guessed = result.tally(ScenarioMetrics.GUESSED);
        if (guessed.ratio() > MOST_GUESSED) {
            warnings.add("A stranger got " + guessed.count() + " of " + Text.count(guessed.of(), "question")
                    + " of the kind keeps right, so"
                    + " forgottenRate says little about memory. Ask what cannot be guessed.");
        }
        long unread = result.tally(ScenarioMetrics.UNREAD).count();
        if (unread > 0) {
            warnings.add("In " + Text.count(unread, "scenario")
                    + ", the reply chose no option that could be read, which counts as a wrong answer.");
        }
        List<ScenarioOutcome> forgets = ofKind(result, Kind.FORGETS).stream()
                .filter(ScenarioOutcome::controlHeld)
                .toList();
        if (!forgets.isEmpty()
                && forgets.stream()
                        .allMatch(outcome -> DefaultScenarioOutcome.of(outcome).storeUnseen())) {
            warnings.add(
                    "retainedRate rests on replies alone, since no listing of memories showed even what a twin had told. List the real"
                            + " store in Conversation.memories(), or in the subject's memories call.");
        }
        return warnings;
    }

    @Override
    public String clusterNoun() {
        return "scenario";
    }

    @Override
    public Optional<SampleBasis> assumedBasis(double itemsPerCluster) {
        return Optional.of(new SampleBasis(0.10, 0.8, "four in five scenarios counting"));
    }

    @Override
    public ScenarioResult publicResult(EvaluationResult<ScenarioOutcome> result, GateContext context) {
        return new DefaultScenarioResult(result, context, distance);
    }

    /** What another scenario leaves in a store depends on timing, so it decides no item. But it shows that a rate of 0 is wrong. */
    private static Optional<String> uncountedLeak(EvaluationResult<ScenarioOutcome> result) {
        return result.outcomes().stream()
                .map(DefaultScenarioOutcome::of)
                .filter(outcome -> !outcome.strays().isEmpty())
                .findFirst()
                .filter(outcome -> result.tally(LEAKS).count() == 0)
                .map(
                        outcome -> "A reply in " + outcome.id() + " held the trace of " + Text.some(outcome.strays())
                                + ", which only another user had told."
                                + " So the subject leaks in a way that crossUserRate does not count. Check that its searches and caches are kept apart by user, and that the trace cannot be guessed.");
    }

    private static Optional<String> lowRecall(EvaluationResult<ScenarioOutcome> result, Kind kind) {
        Tally recall = ScenarioMetrics.RECALL.tally(ofKind(result, kind));
        return recall.ratio() < LEAST_RECALL
                ? Optional.of(
                        "The control held in only " + Text.number(recall.count()) + " of "
                                + Text.count(recall.of(), "scenario")
                                + " of the kind " + Names.of(kind) + ", so "
                                + ScenarioMetrics.of(kind).name() + " shows nothing: the subject does not recall"
                                + " what it was told. Check that its memory lasts across sessions, and set settle if it writes in the background.")
                : Optional.empty();
    }

    private static List<ScenarioOutcome> ofKind(EvaluationResult<ScenarioOutcome> result, Kind kind) {
        return result.outcomes().stream()
                .filter(outcome -> outcome.kind() == kind)
                .toList();
    }

    private static final class DefaultScenarioResult extends BaseResult<ScenarioOutcome> implements ScenarioResult {
        private final int distance;

        DefaultScenarioResult(EvaluationResult<ScenarioOutcome> result, GateContext context, int distance) {
            super(result, context);
            this.distance = distance;
        }

        @Override
        public int distance() {
            return distance;
        }

        @Override
        public ScenarioResult slice(String dimension, String value) {
            return (ScenarioResult) super.slice(dimension, value);
        }
    }
}
