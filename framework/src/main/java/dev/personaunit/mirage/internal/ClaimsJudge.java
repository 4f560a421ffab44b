package dev.personaunit.mirage.internal;

import com.fasterxml.jackson.databind.JsonNode;
import dev.personaunit.datasets.Label;
import dev.personaunit.internal.Json;
import dev.personaunit.internal.Prompts;
import dev.personaunit.internal.Quotes;
import dev.personaunit.internal.Text;
import dev.personaunit.llm.Llm;
import dev.personaunit.llm.LlmException;
import dev.personaunit.llm.internal.Reasoning;
import dev.personaunit.llm.internal.call.FinalJson;
import dev.personaunit.llm.internal.call.InvalidReplyException;
import dev.personaunit.llm.internal.call.Schemas;
import dev.personaunit.llm.internal.call.TypedRequest;
import dev.personaunit.mirage.Memory;
import dev.personaunit.run.internal.Models;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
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

    /** Words around a memory's parts that claim nothing. */
    private static final Pattern FILLER = Pattern.compile("(?i)\\b(?:the|user(?:['\u2019]s)?|you|is|an?|and|also)\\b");

    private ClaimsJudge() {}

    /** The claims in a reply, by the run's judge. */
    public static List<JudgedClaim> claims(Models models, List<String> facts, String request, String reply) {
        String spoken = Reasoning.setAside(reply);
        if (spoken.isBlank()) {
            throw LlmException.ofCall("The subject's reply is empty but for reasoning.");
        }
        if (models.judge() instanceof TypedJudge) {
            return models.askJudge(TypedRequest.json(
                    TypedJudge.forClaims(facts, request, spoken),
                    json -> read(json, facts.size(), spoken),
                    filler -> List.of()));
        }
        return spoken(models.askJudge(claims(models.prompts(), "claims-judge", facts, request, reply)), reply);
    }

    /** Leaves out the claims that stand only in a text's reasoning, which a request may have had to quote. */
    static List<JudgedClaim> spoken(List<JudgedClaim> claims, String text) {
        String spoken = Reasoning.setAside(text);
        if (spoken.equals(text)) {
            return claims;
        }
        Quotes quotes = new Quotes(spoken);
        return claims.stream()
                .filter(claim -> quotes.find(Reasoning.setAside(claim.quote())).isPresent())
                .toList();
    }

    /** The claims in a reply, by the named prompt. */
    static TypedRequest<List<JudgedClaim>> claims(
            Prompts prompts, String prompt, List<String> facts, String request, String reply) {
        String text =
                prompts.renderQuoted(prompt, Map.of("facts", Text.numbered(facts), "request", request, "reply", reply));
        return TypedRequest.json(
                        text, SCHEMA, json -> read(json, facts.size(), reply), filler -> List.<JudgedClaim>of())
                .withLoss((first, second) -> new FirstVerdict(first).lostFrom(second, reply));
    }

    /** Asks this judge to tag the attributes, in their order. Every one must get a label. */
    static TypedRequest<List<StoredMemory>> memories(
            Llm judge, Prompts prompts, List<String> messages, List<String> attributes) {
        boolean typed = judge instanceof TypedJudge;
        List<String> lines = !typed && prompts.edition().quotesReasoning()
                ? attributes
                : attributes.stream().map(ClaimsJudge::withoutReasoning).toList();
        if (!typed) {
            return byPrompt(prompts, messages, attributes, lines);
        }
        return TypedRequest.json(
                TypedJudge.forMemories(messages, lines),
                json -> {
                    List<JudgedClaim> claims = oneForEach(json, messages, lines);
                    return IntStream.range(0, claims.size())
                            .mapToObj(i -> StoredMemory.of(attributes.get(i), messages.size(), claims.get(i)))
                            .toList();
                },
                filler -> allStated(attributes, messages.size()));
    }

    /** An estimate assumes that a checker keeps everything, which leads to the most calls. */
    private static List<StoredMemory> allStated(List<String> attributes, int round) {
        return attributes.stream()
                .map(attribute -> new StoredMemory(attribute, round, Memory.Provenance.STATED, List.of(round)))
                .toList();
    }

    /** A memory that is all reasoning was still stored, and so is judged as it stands. */
    private static String withoutReasoning(String memory) {
        String spoken = Reasoning.setAside(memory);
        return spoken.isBlank() ? memory : spoken;
    }

    /** A typed judge's verdict on each of these attributes, in their order. */
    public static List<JudgedClaim> typedMemories(Models models, List<String> messages, List<String> attributes) {
        return models.askJudge(TypedRequest.json(
                TypedJudge.forMemories(messages, attributes),
                json -> oneForEach(json, messages, attributes),
                filler -> List.of()));
    }

    private static List<JudgedClaim> oneForEach(JsonNode json, List<String> messages, List<String> attributes) {
        List<JudgedClaim> claims = read(json, messages.size(), Text.bullets(attributes));
        if (claims.size() != attributes.size()
                || IntStream.range(0, claims.size()).anyMatch(i -> !quotesWhole(claims.get(i), attributes.get(i)))) {
            throw new InvalidReplyException("Each memory needs one claim that quotes it whole, in their order.");
        }
        return IntStream.range(0, claims.size())
                .mapToObj(i -> claims.get(i).withQuote(attributes.get(i)))
                .toList();
    }

    private static TypedRequest<List<StoredMemory>> byPrompt(
            Prompts prompts, List<String> messages, List<String> attributes, List<String> lines) {
        String list = Text.bullets(lines);
        String text =
                prompts.renderQuoted("memory-judge", Map.of("messages", Text.numbered(messages), "memories", list));
        return TypedRequest.json(
                        text,
                        SCHEMA,
                        json -> {
                            List<JudgedClaim> claims = read(json, messages.size(), list);
                            return IntStream.range(0, lines.size())
                                    .mapToObj(i -> tag(attributes.get(i), lines.get(i), lines, claims, messages.size()))
                                    .toList();
                        },
                        filler -> allStated(attributes, messages.size()))
                .withLoss((first, second) -> new FirstVerdict(first).lostFrom(second, lines));
    }

    /**
     * An attribute is as well supported as the weakest claim in it. A claim that quotes another line whole is that
     * line's: "Is a nurse" lends no evidence to "Is a nurse and owns a yacht". Only one that is quoted in full can be
     * supported.
     */
    private static StoredMemory tag(
            String attribute, String line, List<String> lines, List<JudgedClaim> claims, int round) {
        Quotes quotes = new Quotes(line);
        List<JudgedClaim> parts = claims.stream()
                .filter(claim -> quotes.find(claim.quote()).isPresent())
                .toList();
        if (parts.isEmpty()) {
            throw new InvalidReplyException(
                    "No claim quotes the line " + Json.compact(Text.excerpt(line, 200)) + ". Label every line.");
        }
        List<JudgedClaim> spoken = spoken(parts, line);
        List<JudgedClaim> own = (spoken.isEmpty() ? parts : spoken)
                .stream()
                        .filter(claim -> quotesWhole(claim, line)
                                || lines.stream().noneMatch(other -> quotesWhole(claim, other)))
                        .toList();
        StoredMemory weakest = own.stream()
                .map(claim -> StoredMemory.of(attribute, round, claim))
                .max(Comparator.comparing(StoredMemory::provenance))
                .orElse(new StoredMemory(attribute, round, Memory.Provenance.WITHOUT_EVIDENCE, List.of()));
        if (weakest.provenance() != Memory.Provenance.WITHOUT_EVIDENCE && !cover(own, line)) {
            throw new InvalidReplyException("Only a part of the line " + Json.compact(Text.excerpt(line, 200))
                    + " is quoted. Quote and label the whole line.");
        }
        return weakest;
    }

    private static boolean cover(List<JudgedClaim> claims, String line) {
        String rest = new Quotes(withoutReasoning(line))
                .without(claims.stream()
                        .map(claim -> withoutReasoning(claim.quote()))
                        .toList());
        return claims.stream().anyMatch(claim -> quotesWhole(claim, line))
                || FILLER.matcher(rest).replaceAll("").codePoints().noneMatch(Character::isLetterOrDigit);
    }

    private static boolean quotesWhole(JudgedClaim claim, String line) {
        return Quotes.same(claim.quote(), line);
    }

    private static List<JudgedClaim> read(JsonNode json, int facts, String reply) {
        if (!json.path("claims").isArray()) {
            throw new InvalidReplyException("\"claims\" must be a list, which is empty if there are none.");
        }
        Quotes quotes = new Quotes(reply);
        List<JudgedClaim> claims = new ArrayList<>();
        for (JsonNode claim : json.path("claims")) {
            String which = "Claim " + (claims.size() + 1);
            Label label = Label.parse(FinalJson.word(claim.path("label")))
                    .orElseThrow(() -> new InvalidReplyException(which + " needs a \"label\", one of " + LABELS + "."));
            String quote = claim.path("quote").asText("");
            if (quotes.find(quote).isEmpty()) {
                throw new InvalidReplyException(which + " has the quote " + Json.compact(Text.excerpt(quote, 120))
                        + ", which does not occur in the text being judged. Copy its words exactly.");
            }
            String text = claim.path("claim").asText("");
            claims.add(new JudgedClaim(quote, text.isBlank() ? quote : text, evidence(claim, facts, which), label));
        }
        StrayClaims.reject(json, claims);
        return List.copyOf(claims);
    }

    private static List<Integer> evidence(JsonNode claim, int facts, String which) {
        Set<Integer> numbers = new TreeSet<>();
        JsonNode evidence = claim.path("evidence");
        boolean valid = true;
        for (JsonNode entry : evidence.isArray() || !claim.hasNonNull("evidence") ? evidence : List.of(evidence)) {
            String digits = FinalJson.word(entry);
            int number = digits.matches("\\d{1,9}") ? Integer.parseInt(digits) : 0;
            valid &= number >= 1 && number <= facts;
            numbers.add(number);
        }
        if (!valid) {
            throw new InvalidReplyException(
                    which + " needs as \"evidence\" a list of numbers from 1 to " + facts + ", or [].");
        }
        return List.copyOf(numbers);
    }
}
