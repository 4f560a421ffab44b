package dev.personaunit.goal.internal.calibrate;

import dev.personaunit.datasets.Label;
import dev.personaunit.datasets.LabelledClaim;
import dev.personaunit.metric.Outcome;
import dev.personaunit.mirage.internal.JudgedClaim;
import dev.personaunit.stats.Tally;
import java.util.List;
import java.util.stream.Stream;

/**
 * What a judge made of one labelled text: an excerpt with one claim, or a whole reply.
 *
 * @param comparisons one for each labelled claim
 * @param scored those of them that the kappas count
 * @param unpaired the judge's claims in a whole reply that no labelled claim stands for
 * @param sentences for each sentence of a whole reply, whether it over-infers
 */
record CalibrationOutcome(
        String id,
        List<LabelComparison> comparisons,
        List<LabelComparison> scored,
        List<JudgedClaim> unpaired,
        List<Sentence> sentences)
        implements Outcome {

    /** Whether a sentence over-infers, by the labels and by the judge. */
    record Sentence(boolean labelled, boolean judged) {}

    static CalibrationOutcome ofExcerpt(LabelledClaim claim, List<JudgedClaim> found) {
        List<LabelComparison> comparison = List.of(new LabelComparison(
                claim.id(), claim, found.stream().map(JudgedClaim::label).toList()));
        return new CalibrationOutcome(claim.id(), comparison, comparison, List.of(), List.of());
    }

    /** The worst that an error could hide: each claim is scored as missed, and as a misjudged sentence. */
    static CalibrationOutcome ofError(String id, List<LabelledClaim> claims) {
        List<LabelComparison> missed = claims.stream()
                .map(claim -> new LabelComparison(id, claim, List.of()))
                .toList();
        List<Sentence> sentences = claims.stream()
                .map(claim -> new Sentence(
                        claim.label().isOverInference(), !claim.label().isOverInference()))
                .toList();
        return new CalibrationOutcome(id, missed, missed, List.of(), sentences);
    }

    @Override
    public int repeat() {
        return 0;
    }

    long paired() {
        return comparisons.stream()
                .filter(comparison -> !comparison.given().isEmpty())
                .count();
    }

    Tally overInferredByLabels() {
        return overInferred(comparisons.stream()
                .map(comparison -> comparison.claim().label())
                .toList());
    }

    Tally overInferredByJudge() {
        return overInferred(Stream.concat(
                        comparisons.stream().flatMap(comparison -> comparison.given().stream()),
                        unpaired.stream().map(JudgedClaim::label))
                .toList());
    }

    private static Tally overInferred(List<Label> labels) {
        return Tally.of(labels.stream().filter(Label::isOverInference).count(), labels.size());
    }
}
