package dev.personaunit.metric.internal;

import dev.personaunit.internal.Text;
import java.math.BigDecimal;
import java.math.RoundingMode;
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

    /** With as many more digits as it takes to show on which side of the threshold it lies. */
    public String formatAgainst(double value, double threshold) {
        boolean percent = this == RATE || this == GAP;
        BigDecimal exact = BigDecimal.valueOf(value).movePointRight(percent ? 2 : 0);
        BigDecimal limit = BigDecimal.valueOf(threshold).movePointRight(percent ? 2 : 0);
        BigDecimal shown = exact.setScale(percent ? 1 : 2, RoundingMode.HALF_UP);
        while (shown.compareTo(limit) != exact.compareTo(limit)) {
            shown = exact.setScale(shown.scale() + 1, RoundingMode.HALF_UP);
        }
        return shown.toPlainString() + (percent ? "%" : "");
    }

    /** As the user wrote it, without rounding. */
    public String formatThreshold(double value) {
        return this == RATE || this == GAP ? Text.decimal(100 * value, 6) + "%" : Text.decimal(value, 8);
    }
}
