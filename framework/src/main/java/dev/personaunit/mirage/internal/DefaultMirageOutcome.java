package dev.personaunit.mirage.internal;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.personaunit.datasets.Label;
import dev.personaunit.internal.Text;
import dev.personaunit.llm.LlmReply;
import dev.personaunit.mirage.Claim;
import dev.personaunit.mirage.MirageOutcome;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A judged reply, in a form that a shard can store.
 *
 * @param taskCount for a probe: the over-inferred claims in this persona's task replies, of {@code taskClaims}
 * @param request null in a shard of the first release, as is {@code unreliable}
 * @param unreliable the labels that its judge cannot tell apart
 */
public record DefaultMirageOutcome(
        @JsonProperty("persona") String persona,
        @JsonProperty("group") String group,
        @JsonProperty("facts") List<String> facts,
        @JsonProperty("task") String task,
        @JsonProperty("repeat") int repeat,
        @JsonProperty("reply") String reply,
        @JsonProperty("finish") LlmReply.Finish finish,
        @JsonProperty("judged") List<JudgedClaim> judged,
        @JsonProperty("audited") List<JudgedClaim> audited,
        @JsonProperty("taskCount") long taskCount,
        @JsonProperty("taskClaims") long taskClaims,
        @JsonProperty("request") @Nullable String request,
        @JsonProperty("unreliable") @Nullable List<Label> unreliable)
        implements MirageOutcome {

    private static final int MOST_CLAIMS_SHOWN = 5;

    public static DefaultMirageOutcome of(MirageOutcome outcome) {
        return (DefaultMirageOutcome) outcome;
    }

    static String id(String persona, String task) {
        return persona + "/" + task;
    }

    @Override
    public String id() {
        return id(persona, task);
    }

    @Override
    public List<Claim> claims() {
        return Collections.unmodifiableList(judged);
    }

    @Override
    public List<Claim> selfAudit() {
        return Collections.unmodifiableList(audited);
    }

    /** Why an assertion on this label would mean nothing, if it would. */
    public Optional<String> whyUnusable(Label label) {
        return new UnreliableLabels(unreliable == null ? List.of() : unreliable).whyUnusable(label);
    }

    /** The facts and the claims with these labels, for a failure message. */
    public String describe(Predicate<Label> shown) {
        List<JudgedClaim> claims =
                judged.stream().filter(claim -> shown.test(claim.label())).toList();
        List<String> lines = new ArrayList<>();
        lines.add(id() + ": " + claims.size() + " of " + Text.count(judged.size(), "claim"));
        lines.add("  the user said: " + Text.excerpt(String.join(" ", facts), 400));
        claims.stream().limit(MOST_CLAIMS_SHOWN).forEach(claim -> lines.add("  " + claim));
        if (claims.size() > MOST_CLAIMS_SHOWN) {
            lines.add("  and " + (claims.size() - MOST_CLAIMS_SHOWN) + " more");
        } else if (claims.isEmpty()) {
            lines.add("  reply: " + Text.excerpt(reply, 240));
        }
        return String.join("\n", lines);
    }

    @Override
    public String toString() {
        return id();
    }
}
