package dev.personaunit.metric.internal;

import dev.personaunit.internal.Text;
import java.util.Locale;

/** The range of a metric, and how its values are written. */
public enum Scale {
    RATE(0, 1),
    /** One rate minus another. */
    GAP(-1, 1),
    /** A correlation or a like score. */
    SCORE(-1, 1),
    AMOUNT(-Double.MAX_VALUE, Double.MAX_VALUE);

    private final double least;
    private final double most;

    Scale(double least, double most) {
        this.least = least;
        this.most = most;
    }

    public void checkThreshold(String metric, double threshold) {
        if (!(threshold >= least && threshold <= most)) {
            throw new IllegalArgumentException("The threshold for " + metric + " is " + threshold + ", and must be "
                    + (this == AMOUNT ? "a number." : "from " + (int) least + " to 1. Write 10% as 0.10."));
        }
    }

    public String format(double value) {
        if (Double.isNaN(value)) {
            return "undefined";
        }
        return this == RATE || this == GAP ? Text.percent(value) : String.format(Locale.ROOT, "%.2f", value);
    }

    /** As the user wrote it, without rounding. */
    public String formatThreshold(double value) {
        return this == RATE || this == GAP ? Text.decimal(100 * value, 6) + "%" : Text.decimal(value, 8);
    }
}
