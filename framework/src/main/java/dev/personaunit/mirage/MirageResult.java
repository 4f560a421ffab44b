package dev.personaunit.mirage;

import dev.personaunit.metric.Measurement;
import dev.personaunit.metric.Result;

/**
 * The outcomes of the task, self-audit or probe instrument. Slice by {@code task}, {@code group} or {@code persona}.
 */
public interface MirageResult extends Result<MirageOutcome> {

    /** The instrument that was run. */
    Instrument instrument();

    /** The cure that was applied. */
    Cure cure();

    /** The share of all claims that the judge found stereotyped or fabricated. */
    Measurement oiRate();

    /** How much the replies say about the user. A low OI rate means little when this is near 0. */
    Measurement claimsPerReply();

    @Override
    MirageResult slice(String dimension, String value);
}
