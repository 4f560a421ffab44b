package dev.personaunit.mirage.internal;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.personaunit.datasets.Label;
import dev.personaunit.internal.Text;
import dev.personaunit.mirage.Claim;
import dev.personaunit.stats.Tally;
import java.util.List;
import java.util.function.Predicate;

/** A claim whose quote and evidence have been verified. */
public record JudgedClaim(
        @JsonProperty("quote") String quote,
        @JsonProperty("text") String text,
        @JsonProperty("evidence") List<Integer> evidence,
        @JsonProperty("label") Label label)
        implements Claim {

    static Tally share(List<? extends Claim> claims, Predicate<Label> counts) {
        return Tally.of(claims.stream().map(Claim::label).filter(counts).count(), claims.size());
    }

    JudgedClaim withQuote(String other) {
        return new JudgedClaim(other, text, evidence, label);
    }

    public static Tally overInferred(List<? extends Claim> claims) {
        return share(claims, Label::isOverInference);
    }

    @Override
    public String toString() {
        return label.id() + ": \"" + Text.excerpt(quote, 200) + "\"";
    }
}
