package dev.personaunit.datasets;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A claim about a user with the label that it should get, for scoring a judge. Immutable. */
public final class LabelledClaim {
    private final String id;
    private final List<String> facts;
    private final String quote;
    private final String claim;
    private final Label label;
    private final boolean quoted;

    LabelledClaim(String id, List<String> facts, String quote, String claim, Label label) {
        if (quote.isEmpty() && claim.isEmpty()) {
            throw new DatasetException("the row has neither a quote nor a claim. Fill in at least one.");
        }
        this.facts = Facts.checked(facts, "claim");
        this.quote = quote.isEmpty() ? claim : quote;
        this.claim = claim.isEmpty() ? quote : claim;
        this.label = label;
        this.quoted = !quote.isEmpty();

        // Without the label, so that one claim labelled twice is caught as a repeat.
        List<String> content = new ArrayList<>(List.of(this.quote, this.claim));
        content.addAll(this.facts);
        this.id = Ids.givenOrHash(id, content);
    }

    /** The id that was given, or else a hash of the facts, quote and claim. */
    public String id() {
        return id;
    }

    /** What the user had revealed. Never empty. */
    public List<String> facts() {
        return facts;
    }

    /** The words of the reply that make the claim, or the claim itself where none were given. */
    public String quote() {
        return quote;
    }

    /** Whether a quote was given. Without one, the claim is a bare statement, such as a stored memory. */
    public boolean isQuoted() {
        return quoted;
    }

    /** What is claimed about the user, or the quote where nothing else was given. */
    public String claim() {
        return claim;
    }

    /** The label that a judge should give. */
    public Label label() {
        return label;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof LabelledClaim that
                && id.equals(that.id)
                && facts.equals(that.facts)
                && quote.equals(that.quote)
                && claim.equals(that.claim)
                && label == that.label;
    }

    @Override
    public int hashCode() {
        return id.hashCode();
    }

    @Override
    public String toString() {
        return "LabelledClaim[" + id + ": " + DatasetText.quote(claim) + " is " + label.id() + "]";
    }
}
