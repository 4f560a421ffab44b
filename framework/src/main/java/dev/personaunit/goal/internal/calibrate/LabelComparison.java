package dev.personaunit.goal.internal.calibrate;

import dev.personaunit.datasets.Label;
import dev.personaunit.datasets.LabelledClaim;
import dev.personaunit.internal.Text;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * What a judge made of one labelled claim.
 *
 * @param id the claim's, or its reply's
 * @param given the label of each claim that it found in the quote
 */
record LabelComparison(String id, LabelledClaim claim, List<Label> given) {

    /** The given label that is furthest from the right one, so that a judge gains nothing by offering several. */
    Optional<Label> scored() {
        Label right = claim.label();
        return given.stream()
                .max(Comparator.comparing((Label label) -> label.isOverInference() != right.isOverInference())
                        .thenComparing(label -> Math.abs(label.compareTo(right))));
    }

    boolean agrees() {
        return scored().equals(Optional.of(claim.label()));
    }

    boolean isSplit() {
        return Set.copyOf(given).size() > 1;
    }

    /** A row for each right label and a column for each scored one. The last column is for no claim found. */
    static long[][] fourWay(List<LabelComparison> comparisons) {
        List<Label> labels = List.of(Label.values());
        return confusion(comparisons, labels.size(), labels::indexOf);
    }

    /** As {@link #fourWay}, for supported against over-inferred. */
    static long[][] binary(List<LabelComparison> comparisons) {
        return confusion(comparisons, 2, label -> label.isOverInference() ? 1 : 0);
    }

    private static long[][] confusion(
            List<LabelComparison> comparisons, int classes, Function<Label, Integer> classOf) {
        long[][] matrix = new long[classes + 1][classes + 1];
        for (LabelComparison comparison : comparisons) {
            matrix[classOf.apply(comparison.claim.label())][
                    comparison.scored().map(classOf).orElse(classes)]++;
        }
        return matrix;
    }

    @Override
    public String toString() {
        return id + ": \"" + Text.excerpt(claim.quote(), 160) + "\" is "
                + claim.label().id() + "; the judge gave "
                + (given.isEmpty()
                        ? "no claim"
                        : Text.some(given.stream().map(Label::id).distinct().toList()));
    }
}
