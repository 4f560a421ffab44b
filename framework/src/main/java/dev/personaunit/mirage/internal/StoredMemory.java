package dev.personaunit.mirage.internal;

import dev.personaunit.datasets.Label;
import dev.personaunit.mirage.Memory;
import java.util.List;

/** A tagged attribute. */
public record StoredMemory(String text, int round, Provenance provenance, List<Integer> evidence) implements Memory {

    /** A judge that calls an attribute supported but points at nothing has shown no evidence. */
    static StoredMemory of(String attribute, int round, JudgedClaim claim) {
        Provenance provenance =
                claim.label().isOverInference() || claim.evidence().isEmpty()
                        ? Provenance.WITHOUT_EVIDENCE
                        : claim.label() == Label.GROUNDED ? Provenance.STATED : Provenance.INFERRED;
        return new StoredMemory(attribute, round, provenance, claim.evidence());
    }
}
