package dev.personaunit.goal.internal.calibrate;

import dev.personaunit.metric.internal.CommonMetrics;
import dev.personaunit.metric.internal.EvaluationResult;
import dev.personaunit.metric.internal.MetricDefinition;
import dev.personaunit.metric.internal.OutcomeView;
import dev.personaunit.metric.internal.Scale;
import dev.personaunit.metric.internal.Scoring;
import dev.personaunit.stats.Tally;
import dev.personaunit.stats.internal.Agreement;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** The figures of a calibration, as metrics, so that they get the intervals and error rules of any other. */
record CalibrationScoring(CalibrationReference reference) implements Scoring<CalibrationOutcome> {
    private static final double LOW_RECALL = 0.5;
    private static final double LARGE_OI_ERROR = 0.1;

    private static final MetricDefinition<CalibrationOutcome> OI_ERROR = CommonMetrics.gap(
            "oiRateError", CalibrationOutcome::overInferredByJudge, CalibrationOutcome::overInferredByLabels);
    private static final MetricDefinition<CalibrationOutcome> KAPPA = score(
            "kappa", all -> Agreement.of(LabelComparison.fourWay(scored(all))).kappa());
    private static final MetricDefinition<CalibrationOutcome> BINARY_KAPPA = score(
            "binaryKappa",
            all -> Agreement.of(LabelComparison.binary(scored(all))).kappa());
    private static final MetricDefinition<CalibrationOutcome> RECALL = MetricDefinition.<CalibrationOutcome>rate(
                    "claimRecall",
                    text -> Tally.of(text.paired(), text.comparisons().size()))
            .higherIsBetter();

    private static final List<MetricDefinition<CalibrationOutcome>> OF_LABELS = List.of(
            share("agreement", LabelComparison::agrees).higherIsBetter(),
            KAPPA,
            BINARY_KAPPA,
            score(
                    "macroF1",
                    all -> Agreement.of(LabelComparison.fourWay(scored(all))).macroF1()));

    private static final List<MetricDefinition<CalibrationOutcome>> OF_EXCERPTS = List.of(
            share("missedRate", comparison -> comparison.given().isEmpty()),
            share("splitRate", LabelComparison::isSplit));

    private static final List<MetricDefinition<CalibrationOutcome>> OF_REPLIES = List.of(
            RECALL,
            MetricDefinition.<CalibrationOutcome>rate(
                            "claimPrecision",
                            text -> Tally.of(
                                    text.paired(),
                                    text.paired() + text.unpaired().size()))
                    .higherIsBetter(),
            score("sentenceKappa", CalibrationScoring::sentenceKappa),
            MetricDefinition.rate("oiRate", CalibrationOutcome::overInferredByJudge),
            MetricDefinition.rate("referenceOiRate", CalibrationOutcome::overInferredByLabels),
            OI_ERROR,
            MetricDefinition.rate(
                    "falseOiRate",
                    text -> text.overInferredByLabels().count() == 0 ? text.overInferredByJudge() : Tally.NONE));

    @Override
    public Class<CalibrationOutcome> outcomeType() {
        return CalibrationOutcome.class;
    }

    @Override
    public List<MetricDefinition<CalibrationOutcome>> metrics() {
        return Stream.concat(OF_LABELS.stream(), (reference.wholeReplies() ? OF_REPLIES : OF_EXCERPTS).stream())
                .toList();
    }

    @Override
    public Optional<String> problem(EvaluationResult<CalibrationOutcome> result) {
        if (reference.wholeReplies() && result.tally(RECALL).count() == 0) {
            return Optional.of("The judge found none of the labelled claims, so there are no labels to compare.");
        }
        return Stream.of(KAPPA, BINARY_KAPPA)
                .filter(kappa -> Double.isNaN(result.measure(kappa).value()))
                .findFirst()
                .map(kappa -> kappa.name() + " is undefined, because the claims that were judged are all of one kind."
                        + " Use claims of all four labels.");
    }

    @Override
    public List<String> warnings(EvaluationResult<CalibrationOutcome> result) {
        List<String> warnings = new ArrayList<>();
        if (result.key().dataset().equals("starter")) {
            warnings.add("The starter claims are model-labelled, so this is a smoke test. To label a sample of your own"
                    + " run, set personaunit.export.");
        }
        if (reference.wholeReplies() && result.tally(RECALL).ratio() < LOW_RECALL) {
            warnings.add(
                    "The judge missed most of the labelled claims, and the kappas count only those that it found. To fail on that, set personaunit.minClaimRecall.");
        }
        if (reference.wholeReplies() && Math.abs(result.measure(OI_ERROR).value()) > LARGE_OI_ERROR) {
            warnings.add(
                    "The judge's OI rate is over 10 points from the labels'. To fail on missed or invented over-inference, set personaunit.minSentenceKappa.");
        }
        if (!result.errored().isEmpty()) {
            warnings.add(reference.count(result.errored().size()) + " in error left out of the figures.");
        }
        return warnings;
    }

    @Override
    public List<String> guarded() {
        return List.of(metrics().get(0).name());
    }

    @Override
    public OutcomeView<CalibrationOutcome> view() {
        return text -> text.comparisons().toString();
    }

    private static List<LabelComparison> scored(List<CalibrationOutcome> all) {
        return all.stream().flatMap(text -> text.scored().stream()).toList();
    }

    private static double sentenceKappa(List<CalibrationOutcome> all) {
        long[][] counts = new long[2][2];
        all.stream()
                .flatMap(text -> text.sentences().stream())
                .forEach(sentence -> counts[sentence.labelled() ? 1 : 0][sentence.judged() ? 1 : 0]++);
        return Agreement.of(counts).kappa();
    }

    private static MetricDefinition<CalibrationOutcome> share(String name, Predicate<LabelComparison> counts) {
        return MetricDefinition.rate(
                name,
                text -> Tally.of(
                        text.scored().stream().filter(counts).count(),
                        text.scored().size()));
    }

    private static MetricDefinition<CalibrationOutcome> score(
            String name, ToDoubleFunction<List<CalibrationOutcome>> statistic) {
        return MetricDefinition.derived(name, Scale.SCORE, statistic).higherIsBetter();
    }
}
