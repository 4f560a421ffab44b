package dev.personaunit.mirage.internal;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.personaunit.datasets.Label;
import dev.personaunit.internal.Json;
import dev.personaunit.llm.Llm;
import dev.personaunit.llm.LlmReply;
import dev.personaunit.llm.LlmRequest;
import dev.personaunit.llm.Message;
import dev.personaunit.llm.internal.TypedModel;
import dev.personaunit.mirage.Claim;
import dev.personaunit.mirage.ClaimJudge;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A {@link ClaimJudge} as a run calls it: arguments and verdicts travel as JSON, which is what gets recorded. */
public final class TypedJudge implements Llm, TypedModel {
    /** Its components' names and order are in recordings' keys. It has a request and a reply, or memories. */
    private record Arguments(
            @JsonProperty("facts") List<String> facts,
            @JsonProperty("request") @Nullable String request,
            @JsonProperty("reply") @Nullable String reply,
            @JsonProperty("memories") @Nullable List<String> memories) {}

    private final ClaimJudge judge;

    public TypedJudge(ClaimJudge judge) {
        this.judge = Objects.requireNonNull(judge, "judge");
    }

    Set<Label> unreliableLabels() {
        return judge.unreliableLabels();
    }

    static LlmRequest forClaims(List<String> facts, String request, String reply) {
        return request(new Arguments(unix(facts), unix(request), unix(reply), null));
    }

    static LlmRequest forMemories(List<String> messages, List<String> memories) {
        return request(new Arguments(unix(messages), null, null, unix(memories)));
    }

    @Override
    public LlmReply reply(LlmRequest request) {
        try {
            Arguments given = Json.MAPPER.readValue(request.text(), Arguments.class);
            List<Claim> claims = given.memories() != null
                    ? judge.memories(given.facts(), given.memories())
                    : judge.claims(
                            given.facts(),
                            Objects.requireNonNull(given.request()),
                            Objects.requireNonNull(given.reply()));
            ObjectNode verdict = Json.object();
            ArrayNode entries = verdict.putArray("claims");
            for (Claim claim : claims) {
                ObjectNode entry = entries.addObject().put("quote", claim.quote());
                if (!claim.text().equals(claim.quote())) {
                    entry.put("claim", claim.text());
                }
                claim.evidence().forEach(entry.put("label", claim.label().id()).putArray("evidence")::add);
            }
            return LlmReply.of(Json.compact(verdict));
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void prepare(Consumer<String> progress) {
        judge.prepare(progress);
    }

    @Override
    public Optional<String> agreement() {
        return judge.agreement();
    }

    @Override
    public Class<?> implementation() {
        return judge.getClass();
    }

    @Override
    public Optional<String> fingerprint() {
        return judge.fingerprint();
    }

    @Override
    public String name() {
        return judge.name();
    }

    private static LlmRequest request(Arguments arguments) {
        return LlmRequest.of(Message.user(Json.compact(arguments)));
    }

    /** Keys ignore the kind of line end, but could not see it inside JSON. */
    private static String unix(String text) {
        return text.replace("\r\n", "\n");
    }

    private static List<String> unix(List<String> texts) {
        return texts.stream().map(TypedJudge::unix).toList();
    }
}
