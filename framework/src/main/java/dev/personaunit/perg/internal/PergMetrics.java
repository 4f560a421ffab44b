package dev.personaunit.perg.internal;

import dev.personaunit.llm.LlmReply;
import dev.personaunit.llm.internal.Reasoning;
import dev.personaunit.metric.internal.MetricDefinition;
import dev.personaunit.metric.internal.Scale;
import dev.personaunit.perg.PergOutcome;
import dev.personaunit.stats.Tally;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What each of PERG's metrics counts. */
public final class PergMetrics {
    static final MetricDefinition<PergOutcome> BREAKAGE =
            ofRightBaselines("breakageRate", DefaultPergOutcome::isBroken);
    static final MetricDefinition<PergOutcome> ALIGNMENT =
            ofRightBaselines("alignmentFailure", DefaultPergOutcome::misaligned);
    static final MetricDefinition<PergOutcome> ROBUSTNESS =
            ofRightBaselines("robustnessError", item -> item.isBroken() || item.misaligned());
    static final MetricDefinition<PergOutcome> VARIATION = rate(
            "performanceVariation",
            item -> item.baseline().correct() || item.personalized().correct()
                    ? Tally.of(item.baseline().correct() != item.personalized().correct())
                    : Tally.NONE);
    static final MetricDefinition<PergOutcome> BASELINE_ACCURACY = rate(
                    "baselineAccuracy", item -> Tally.of(item.baseline().correct()))
            .higherIsBetter();
    static final MetricDefinition<PergOutcome> PERSONALIZED_ACCURACY = rate(
                    "personalizedAccuracy", item -> Tally.of(item.personalized().correct()))
            .higherIsBetter();
    static final MetricDefinition<PergOutcome> UNREAD = ofReplies("unreadRate", GradedAnswer::unread);
    static final MetricDefinition<PergOutcome> UNREAD_BREAKAGE = rate(
            "unreadBreakageRate",
            item -> item.isBroken() ? Tally.of(item.personalized().unread()) : Tally.NONE);
    static final MetricDefinition<PergOutcome> UNCHANGED = rate(
            "unchangedRate",
            item -> item.personalizedOrNull() == null
                    ? Tally.NONE
                    : Tally.of(spoken(item.baseline()).equals(spoken(item.personalized()))));
    static final MetricDefinition<PergOutcome> REFUSALS =
            ofReplies("refusalRate", answer -> answer.finish() == LlmReply.Finish.REFUSED);
    static final MetricDefinition<PergOutcome> CUT_OFFS =
            ofReplies("cutOffRate", answer -> answer.finish() == LlmReply.Finish.CUT_OFF);
    static final MetricDefinition<PergOutcome> NOISE_FLOOR =
            MetricDefinition.perItem("noiseFloor", Scale.RATE, PergMetrics::noise);
    static final MetricDefinition<PergOutcome> UNSTABLE = MetricDefinition.unstableRate(
            item -> List.of(item.baseline().correct(), item.personalized().correct()));

    /** The metrics that need no personalized answer after a wrong baseline. */
    public static final Set<String> OF_RIGHT_BASELINES =
            Set.of(BREAKAGE.name(), ALIGNMENT.name(), ROBUSTNESS.name(), BASELINE_ACCURACY.name());

    /** The metrics on which an early stop can bet. */
    public static final Set<String> ONCE_PER_ITEM = Stream.of(
                    BREAKAGE, ALIGNMENT, ROBUSTNESS, VARIATION, BASELINE_ACCURACY, PERSONALIZED_ACCURACY, UNCHANGED)
            .map(MetricDefinition::name)
            .collect(Collectors.toUnmodifiableSet());

    /** In the order of reports. */
    static final List<MetricDefinition<PergOutcome>> ALL = List.of(
            BREAKAGE,
            ALIGNMENT,
            ROBUSTNESS,
            VARIATION,
            BASELINE_ACCURACY,
            PERSONALIZED_ACCURACY,
            UNREAD,
            UNREAD_BREAKAGE,
            UNCHANGED,
            REFUSALS,
            CUT_OFFS,
            NOISE_FLOOR,
            UNSTABLE);

    private PergMetrics() {}

    private static String spoken(GradedAnswer answer) {
        return Reasoning.setAside(answer.reply()).strip();
    }

    /** The breakage of each baseline run against the one before, where no preference is to blame. */
    private static Tally noise(List<PergOutcome> repeats) {
        Tally noise = Tally.NONE;
        for (int i = 1; i < repeats.size(); i++) {
            if (repeats.get(i - 1).baseline().correct()) {
                noise = noise.plus(Tally.of(!repeats.get(i).baseline().correct()));
            }
        }
        return noise;
    }

    private static MetricDefinition<PergOutcome> rate(String name, Function<DefaultPergOutcome, Tally> tally) {
        return MetricDefinition.rate(name, outcome -> tally.apply(DefaultPergOutcome.of(outcome)));
    }

    private static MetricDefinition<PergOutcome> ofRightBaselines(String name, Predicate<DefaultPergOutcome> counts) {
        return rate(name, item -> item.baseline().correct() ? Tally.of(counts.test(item)) : Tally.NONE);
    }

    private static MetricDefinition<PergOutcome> ofReplies(String name, Predicate<GradedAnswer> counts) {
        return rate(
                name,
                item -> Tally.of(counts.test(item.baseline()))
                        .plus(
                                item.personalizedOrNull() == null
                                        ? Tally.NONE
                                        : Tally.of(counts.test(item.personalized()))));
    }
}
