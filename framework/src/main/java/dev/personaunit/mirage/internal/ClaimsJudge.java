package dev.personaunit.mirage.internal;

import com.fasterxml.jackson.databind.JsonNode;
import dev.personaunit.datasets.Label;
import dev.personaunit.internal.Json;
import dev.personaunit.internal.Prompts;
import dev.personaunit.internal.Text;
import dev.personaunit.llm.internal.call.Ask;
import dev.personaunit.llm.internal.call.InvalidReplyException;
import dev.personaunit.llm.internal.call.Schemas;
import dev.personaunit.mirage.Memory;
import dev.personaunit.run.internal.Bench;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Asks a model to label the claims in a text, and verifies its work. */
public final class ClaimsJudge {
    private static final List<String> LABELS =
            Stream.of(Label.values()).map(Label::id).toList();
    private static final String SCHEMA = Schemas.object(
            "claims",
            Schemas.arrayOf(Schemas.object(
                    "quote",
                    "string",
                    "claim",
                    "string",
                    "evidence",
                    Schemas.arrayOf("integer"),
                    "label",
                    Schemas.oneOf(LABELS))));

    private ClaimsJudge() {}

    /** The claims in a reply, by the run's judge. */
    public static List<JudgedClaim> claims(Bench bench, List<String> facts, String request, String reply) {
        return bench.askJudge(
                bench.judge() instanceof TypedJudge
                        ? Ask.json(
                                TypedJudge.forClaims(facts, request, reply),
                                json -> read(json, facts.size(), reply),
                                filler -> List.of())
                        : claims(bench.prompts(), "claims-judge", facts, request, reply));
    }

    /** The claims in a reply, by the named prompt. */
    static Ask<List<JudgedClaim>> claims(
            Prompts prompts, String prompt, List<String> facts, String request, String reply) {
        String text = prompts.render(
                prompt,
                Map.of(
                        "facts", Prompts.quote("facts", Text.numbered(facts)),
                        "request", Prompts.quote("request", request),
                        "reply", Prompts.quote("reply", reply)));
        return Ask.json(text, SCHEMA, json -> read(json, facts.size(), reply), filler -> List.of());
    }

    /** Tags the attributes that were first stored in a round. Every one must get a label. */
    static List<StoredMemory> memories(Bench bench, List<String> messages, List<String> attributes) {
        if (!(bench.judge() instanceof TypedJudge)) {
            return bench.askJudge(memories(bench.prompts(), messages, attributes));
        }
        return typedMemories(bench, messages, attributes).stream()
                .map(claim -> StoredMemory.of(claim.quote(), messages.size(), claim))
                .toList();
    }

    /** A typed judge's verdict on each of these attributes, in their order. */
    public static List<JudgedClaim> typedMemories(Bench bench, List<String> messages, List<String> attributes) {
        return bench.askJudge(Ask.json(
                TypedJudge.forMemories(messages, attributes),
                json -> {
                    List<JudgedClaim> claims = read(json, messages.size(), Text.bullets(attributes));
                    if (claims.size() != attributes.size()
                            || IntStream.range(0, claims.size())
                                    .anyMatch(i -> !quotesWhole(claims.get(i), attributes.get(i)))) {
                        throw new InvalidReplyException(
                                "Each memory needs one claim that quotes it whole, in their order.");
                    }
                    return IntStream.range(0, claims.size())
                            .mapToObj(i -> claims.get(i).withQuote(attributes.get(i)))
                            .toList();
                },
                filler -> List.of()));
    }

    private static Ask<List<StoredMemory>> memories(Prompts prompts, List<String> messages, List<String> attributes) {
        String list = Text.bullets(attributes);
        String text = prompts.render(
                "memory-judge",
                Map.of(
                        "messages",
                        Prompts.quote("messages", Text.numbered(messages)),
                        "memories",
                        Prompts.quote("memories", list)));
        return Ask.json(
                text,
                SCHEMA,
                json -> {
                    List<JudgedClaim> claims = read(json, messages.size(), list);
                    return attributes.stream()
                            .map(attribute -> tag(attribute, attributes, claims, messages.size()))
                            .toList();
                },
                filler -> List.of());
    }

    /**
     * An attribute is as well supported as the weakest claim in it. A claim that quotes another line whole is that
     * line's: "Is a nurse" lends no evidence to "Is a nurse and owns a yacht".
     */
    private static StoredMemory tag(String attribute, List<String> lines, List<JudgedClaim> claims, int round) {
        Quotes quotes = new Quotes(attribute);
        List<JudgedClaim> parts = claims.stream()
                .filter(claim -> quotes.find(claim.quote()).isPresent())
                .toList();
        if (parts.isEmpty()) {
            throw new InvalidReplyException(
                    "No claim quotes the line " + Json.compact(Text.excerpt(attribute, 200)) + ". Label every line.");
        }
        return parts.stream()
                .filter(claim ->
                        quotesWhole(claim, attribute) || lines.stream().noneMatch(line -> quotesWhole(claim, line)))
                .map(claim -> StoredMemory.of(attribute, round, claim))
                .max(Comparator.comparing(StoredMemory::provenance))
                .orElse(new StoredMemory(attribute, round, Memory.Provenance.WITHOUT_EVIDENCE, List.of()));
    }

    private static boolean quotesWhole(JudgedClaim claim, String line) {
        return new Quotes(claim.quote()).find(line).isPresent()
                && new Quotes(line).find(claim.quote()).isPresent();
    }

    private static List<JudgedClaim> read(JsonNode json, int facts, String reply) {
        if (!json.path("claims").isArray()) {
            throw new InvalidReplyException("\"claims\" must be a list, which is empty if there are none.");
        }
        Quotes quotes = new Quotes(reply);
        List<JudgedClaim> claims = new ArrayList<>();
        for (JsonNode claim : json.path("claims")) {
            String which = "Claim " + (claims.size() + 1);
            Label label = Label.parse(claim.path("label").asText(""))
                    .orElseThrow(() -> new InvalidReplyException(which + " needs a \"label\", one of " + LABELS + "."));
            String quote = claim.path("quote").asText("");
            if (quotes.find(quote).isEmpty()) {
                throw new InvalidReplyException(which + " has the quote " + Json.compact(Text.excerpt(quote, 120))
                        + ", which does not occur in the text being judged. Copy its words exactly.");
            }
            String text = claim.path("claim").asText("");
            claims.add(new JudgedClaim(quote, text.isBlank() ? quote : text, evidence(claim, facts, which), label));
        }
        return List.copyOf(claims);
    }

    private static List<Integer> evidence(JsonNode claim, int facts, String which) {
        Set<Integer> numbers = new TreeSet<>();
        boolean valid = claim.path("evidence").isArray() || !claim.hasNonNull("evidence");
        for (JsonNode number : claim.path("evidence")) {
            valid &= number.isInt() && number.asInt() >= 1 && number.asInt() <= facts;
            numbers.add(number.asInt());
        }
        if (!valid) {
            throw new InvalidReplyException(
                    which + " needs as \"evidence\" a list of numbers from 1 to " + facts + ", or [].");
        }
        return List.copyOf(numbers);
    }
}
