package dev.personaunit.stats.internal;

import java.util.Arrays;
import org.hipparchus.random.MersenneTwister;
import org.hipparchus.random.RandomGenerator;
import org.hipparchus.stat.correlation.PearsonsCorrelation;
import org.hipparchus.stat.correlation.SpearmansCorrelation;
import org.hipparchus.stat.descriptive.rank.Median;
import org.hipparchus.stat.ranking.NaturalRanking;
import org.hipparchus.stat.regression.SimpleRegression;
import org.hipparchus.util.MathArrays;

/**
 * How two series move together. A result is NaN where it is undefined: for too few values, series of unequal length, a
 * value that is not finite, or a correlation with a series that never varies.
 */
public final class Association {

    /** Keeps the standard error of a p-value within 0.001. */
    private static final int PERMUTATIONS = 250_000;

    /** A least-squares line: its rise per step, and the share of variance it explains, NaN for a flat series. */
    public record Line(double slope, double rSquared) {}

    private Association() {}

    /** Returns Pearson's r. */
    public static double pearson(double[] x, double[] y) {
        return correlatable(x, y) ? new PearsonsCorrelation().correlation(x, y) : Double.NaN;
    }

    /** Returns Spearman's rho. Ties share their mean rank. */
    public static double spearman(double[] x, double[] y) {
        return correlatable(x, y) ? new SpearmansCorrelation().correlation(x, y) : Double.NaN;
    }

    /** Returns the two-sided permutation p-value of Spearman's rho, to about 0.001. */
    public static double permutationP(double[] x, double[] y, long seed) {
        if (!correlatable(x, y)) {
            return Double.NaN;
        }
        // Rho is proportional to this product. Centred ranks are multiples of a half, so ties compare exactly.
        double[] xRanks = centredRanks(x);
        double[] yRanks = centredRanks(y);
        int[] order = MathArrays.natural(y.length);
        double observed = Math.abs(product(xRanks, yRanks, order));
        RandomGenerator random = new MersenneTwister(seed);
        int asStrong = 1; // The observed order is the first.
        for (int i = 1; i < PERMUTATIONS; i++) {
            MathArrays.shuffle(order, random);
            if (Math.abs(product(xRanks, yRanks, order)) >= observed) {
                asStrong++;
            }
        }
        return (double) asStrong / PERMUTATIONS;
    }

    /** Returns the chance that a positive case outscores a negative one, with a tie as half; NaN without both. */
    public static double auroc(double[] scores, boolean[] positive) {
        if (scores.length != positive.length || scores.length < 2 || !finite(scores)) {
            return Double.NaN;
        }
        double[] ranks = centredRanks(scores);
        double rankSum = 0;
        long positives = 0;
        for (int i = 0; i < ranks.length; i++) {
            if (positive[i]) {
                rankSum += ranks[i];
                positives++;
            }
        }
        long pairs = positives * (scores.length - positives);
        return pairs == 0 ? Double.NaN : 0.5 + rankSum / pairs;
    }

    /** Returns the middle value, or the mean of the middle two. */
    public static double median(double[] values) {
        return finite(values) ? new Median().evaluate(values) : Double.NaN;
    }

    /** Fits the values against 1, 2, 3 and so on. */
    public static Line line(double[] y) {
        if (y.length < 2 || !finite(y)) {
            return new Line(Double.NaN, Double.NaN);
        }
        SimpleRegression regression = new SimpleRegression();
        for (int i = 0; i < y.length; i++) {
            regression.addData(i + 1, y[i]);
        }
        return new Line(regression.getSlope(), regression.getRSquare());
    }

    private static boolean correlatable(double[] x, double[] y) {
        return x.length == y.length && finite(x) && finite(y) && varies(x) && varies(y);
    }

    private static boolean finite(double[] values) {
        return Arrays.stream(values).allMatch(Double::isFinite);
    }

    private static boolean varies(double[] values) {
        return Arrays.stream(values).anyMatch(value -> value != values[0]);
    }

    private static double[] centredRanks(double[] values) {
        double middle = (values.length + 1) / 2.0;
        return Arrays.stream(new NaturalRanking().rank(values))
                .map(rank -> rank - middle)
                .toArray();
    }

    private static double product(double[] x, double[] y, int[] orderOfY) {
        double sum = 0;
        for (int i = 0; i < x.length; i++) {
            sum += x[i] * y[orderOfY[i]];
        }
        return sum;
    }
}
