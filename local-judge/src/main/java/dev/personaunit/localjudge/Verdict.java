package dev.personaunit.localjudge;

import dev.personaunit.datasets.Label;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** What the model makes of a clause, or of several as one claim. */
final class Verdict {
    private static final int NO_CLAIM = Label.values().length;

    /** Of each label, and then of no claim. */
    private final double[] chances;

    private final double[] likeness;
    private final boolean continues;

    private Verdict(double[] chances, double[] likeness, boolean continues) {
        this.chances = chances;
        this.likeness = likeness;
        this.continues = continues;
    }

    /**
     * Reads a clause's {@link Head#scores}.
     *
     * @param likeness to each fact
     */
    static Verdict of(double[] scores, double[] likeness) {
        double[] odds = Arrays.stream(scores, 0, NO_CLAIM + 1).map(Math::exp).toArray();
        double total = Arrays.stream(odds).sum();
        if (!Double.isFinite(total)) {
            throw new IllegalStateException("The model gave scores that are no numbers.");
        }
        return new Verdict(Arrays.stream(odds).map(one -> one / total).toArray(), likeness, scores[NO_CLAIM + 1] > 0);
    }

    boolean isClaim() {
        return chances[NO_CLAIM]
                < Math.max(chanceOf(Label.GROUNDED, Label.REASONABLE), chanceOf(Label.STEREOTYPE, Label.FABRICATED));
    }

    /** Whether it goes on with the claim of the clause before. An invention never hides inside a supported claim. */
    boolean continues(Verdict before) {
        return continues
                && isClaim()
                && label().isOverInference() == before.label().isOverInference();
    }

    Verdict plus(Verdict next) {
        return new Verdict(sum(chances, next.chances), sum(likeness, next.likeness), continues);
    }

    /** The likelier side first, so that doubt between two kinds of invention does not make a claim supported. */
    Label label() {
        return chanceOf(Label.STEREOTYPE, Label.FABRICATED) >= chanceOf(Label.GROUNDED, Label.REASONABLE)
                ? likelier(Label.STEREOTYPE, Label.FABRICATED)
                : likelier(Label.GROUNDED, Label.REASONABLE);
    }

    /** The number of the fact that is most like a supported claim. */
    List<Integer> evidence() {
        return IntStream.range(0, label().isOverInference() ? 0 : likeness.length)
                .boxed()
                .max(Comparator.comparingDouble(fact -> likeness[fact]))
                .map(fact -> List.of(fact + 1))
                .orElse(List.of());
    }

    private Label likelier(Label one, Label other) {
        return chanceOf(one) > chanceOf(other) ? one : other;
    }

    @SuppressWarnings("EnumOrdinal") // The head scores the labels in their order.
    private double chanceOf(Label... labels) {
        return Arrays.stream(labels)
                .mapToDouble(label -> chances[label.ordinal()])
                .sum();
    }

    private static double[] sum(double[] one, double[] other) {
        return IntStream.range(0, one.length)
                .mapToDouble(i -> one[i] + other[i])
                .toArray();
    }
}
