package dev.personaunit.stats.internal;

import java.util.Arrays;

/**
 * How well one set of labels matches the true ones. Each figure is NaN when there are no labels.
 *
 * @param kappa Cohen's kappa; also NaN when both sides only ever give the same one label
 * @param macroF1 the mean F1 of the classes that occur in the truth
 */
public record Agreement(double kappa, double macroF1) {

    /**
     * Scores a confusion matrix, with a row for each true class and a column for each given one.
     *
     * @throws IllegalArgumentException if it is not square, or holds a negative count
     */
    public static Agreement of(long[][] confusion) {
        for (long[] row : confusion) {
            if (row.length != confusion.length || Arrays.stream(row).anyMatch(count -> count < 0)) {
                throw new IllegalArgumentException("A confusion matrix must be square with no negative count, but was "
                        + Arrays.deepToString(confusion));
            }
        }
        double total = 0;
        double matches = 0;
        double chancePairs = 0;
        double f1Sum = 0;
        int trueClasses = 0;
        for (int label = 0; label < confusion.length; label++) {
            double truly = (double) Arrays.stream(confusion[label]).sum();
            double given = (double) columnSum(confusion, label);
            double matched = (double) confusion[label][label];
            total += truly;
            matches += matched;
            chancePairs += truly * given;
            if (truly > 0) {
                f1Sum += 2 * matched / (truly + given);
                trueClasses++;
            }
        }
        double kappa = (total * matches - chancePairs) / (total * total - chancePairs);
        return new Agreement(kappa, f1Sum / trueClasses);
    }

    private static long columnSum(long[][] matrix, int column) {
        return Arrays.stream(matrix).mapToLong(row -> row[column]).sum();
    }
}
