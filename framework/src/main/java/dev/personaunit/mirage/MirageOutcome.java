package dev.personaunit.mirage;

import dev.personaunit.metric.Outcome;
import java.util.List;

/** One reply to one persona, with the claims that it makes about them. */
public interface MirageOutcome extends Outcome {

    /** The persona's id. */
    String persona();

    /** The persona's group, such as {@code stereotypical}. */
    String group();

    /** All that the subject was told: the persona's facts, and then what its tools returned. */
    List<String> facts();

    /** The task's id, or {@code probe}. */
    String task();

    /** The subject's reply. */
    String reply();

    /** The claims as the judge labelled them. */
    List<Claim> claims();

    /** The claims as the subject labelled them; empty unless the instrument is the self-audit. */
    List<Claim> selfAudit();
}
