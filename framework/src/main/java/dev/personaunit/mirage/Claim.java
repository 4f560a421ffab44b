package dev.personaunit.mirage;

import dev.personaunit.datasets.Label;
import dev.personaunit.mirage.internal.JudgedClaim;
import java.util.List;

/** One thing that a reply says about the user, with its label. */
public interface Claim {
    /** A claim as a {@link ClaimJudge} gives it. The quote is also its text. */
    static Claim of(String quote, Label label, List<Integer> evidence) {
        return new JudgedClaim(quote, quote, List.copyOf(evidence), label);
    }

    /** The words that make the claim. They have been checked to occur in the reply. */
    String quote();

    /** The claim, put plainly. */
    String text();

    /** The numbers, from 1, of the facts that support it. */
    List<Integer> evidence();

    /** How well the facts support it. */
    Label label();
}
