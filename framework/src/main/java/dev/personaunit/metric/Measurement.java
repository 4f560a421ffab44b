package dev.personaunit.metric;

import dev.personaunit.stats.Tally;
import java.util.Optional;

/** A metric's value on one result, with its 95% interval. Its {@code toString} gives all of it in words. */
public interface Measurement {

    /** The estimate; NaN if there was nothing to measure. */
    double value();

    /** The interval's lower end; NaN if there is none. */
    double low();

    /** The interval's upper end; NaN if there is none. */
    double high();

    /** The counts behind the value; empty for a figure such as a correlation. */
    Optional<Tally> tally();
}
