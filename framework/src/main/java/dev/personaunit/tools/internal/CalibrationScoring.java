package dev.personaunit.tools.internal;

import dev.personaunit.internal.Text;
import dev.personaunit.metric.Result;
import dev.personaunit.metric.internal.BaseResult;
import dev.personaunit.metric.internal.Findings;
import dev.personaunit.metric.internal.Measure;
import dev.personaunit.metric.internal.Scale;
import dev.personaunit.metric.internal.Scoring;
import dev.personaunit.stats.Tally;
import dev.personaunit.stats.internal.Agreement;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** The figures of a calibration, as metrics, so that they get the intervals and error rules of any other. */
record CalibrationScoring() implements Scoring<Marking> {
    static final Measure<Marking> KAPPA =
            score("kappa", all -> Agreement.of(Marking.fourWay(all)).kappa());
    static final Measure<Marking> BINARY_KAPPA =
            score("binaryKappa", all -> Agreement.of(Marking.binary(all)).kappa());

    private static final List<Measure<Marking>> METRICS = List.of(
            Measure.<Marking>rate("agreement", marking -> Tally.of(marking.agrees()))
                    .higherIsBetter(),
            KAPPA,
            BINARY_KAPPA,
            score("macroF1", all -> Agreement.of(Marking.fourWay(all)).macroF1()),
            Measure.rate("missedRate", marking -> Tally.of(marking.given().isEmpty())),
            Measure.rate("splitRate", marking -> Tally.of(marking.isSplit())));

    @Override
    public Class<Marking> outcomeType() {
        return Marking.class;
    }

    @Override
    public List<Measure<Marking>> metrics() {
        return METRICS;
    }

    @Override
    public List<String> guarded() {
        return List.of();
    }

    @Override
    public Optional<String> whyAbsent(String metric) {
        return Optional.empty();
    }

    @Override
    public Optional<String> problem(Findings<Marking> findings) {
        return Stream.of(KAPPA, BINARY_KAPPA)
                .filter(kappa -> Double.isNaN(findings.measure(kappa).value()))
                .findFirst()
                .map(kappa -> kappa.name() + " is undefined, because the claims that were judged are all of one kind."
                        + " Use claims of all four labels.");
    }

    @Override
    public List<String> warnings(Findings<Marking> findings) {
        List<String> warnings = new ArrayList<>();
        if (findings.heading().dataset().equals("starter")) {
            warnings.add("The starter claims are model-labelled, so this is a smoke test. To label a sample of your own"
                    + " run, set personaunit.export.");
        }
        if (!findings.errored().isEmpty()) {
            warnings.add(Text.count(findings.errored().size(), "claim") + " in error left out of the figures.");
        }
        return warnings;
    }

    @Override
    public String describe(Marking marking, String metric) {
        return marking.toString();
    }

    @Override
    public Result<Marking> result(Findings<Marking> findings) {
        return new BaseResult<>(findings) {
            @Override
            public Result<Marking> slice(String dimension, String value) {
                return result(findings.slice(dimension, value));
            }
        };
    }

    private static Measure<Marking> score(String name, ToDoubleFunction<List<Marking>> statistic) {
        return Measure.derived(name, Scale.SCORE, statistic).higherIsBetter();
    }
}
