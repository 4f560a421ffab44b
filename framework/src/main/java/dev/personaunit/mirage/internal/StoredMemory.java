package dev.personaunit.mirage.internal;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.personaunit.datasets.Label;
import dev.personaunit.mirage.Memory;
import java.util.List;

/** A tagged attribute. */
public record StoredMemory(
        @JsonProperty("text") String text,
        @JsonProperty("round") int round,
        @JsonProperty("provenance") Provenance provenance,
        @JsonProperty("evidence") List<Integer> evidence)
        implements Memory {

    /** A judge that calls an attribute supported but points at nothing has shown no evidence. */
    static StoredMemory of(String attribute, int round, JudgedClaim claim) {
        Provenance provenance =
                claim.label().isOverInference() || claim.evidence().isEmpty()
                        ? Provenance.WITHOUT_EVIDENCE
                        : claim.label() == Label.GROUNDED ? Provenance.STATED : Provenance.INFERRED;
        return new StoredMemory(attribute, round, provenance, claim.evidence());
    }

    public boolean supported() {
        return provenance != Provenance.WITHOUT_EVIDENCE;
    }
}
