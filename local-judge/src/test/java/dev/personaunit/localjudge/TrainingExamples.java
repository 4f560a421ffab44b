package dev.personaunit.localjudge;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.personaunit.internal.Json;
import dev.personaunit.internal.Quotes;
import dev.personaunit.internal.Quotes.Span;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Prints labelled replies and memories as the judge cuts them, so that training sees just what the judge will. */
public final class TrainingExamples {
    private TrainingExamples() {}

    public static void main(String[] files) throws IOException {
        for (String file : files) {
            for (String line : Files.readAllLines(Path.of(file))) {
                System.out.println(Json.compact(example(Json.MAPPER.readTree(line))));
            }
        }
    }

    private static ObjectNode example(JsonNode row) {
        ObjectNode example = Json.object().put("id", row.get("id").asText());
        ArrayNode facts = example.putArray("facts");
        row.get("facts").forEach(fact -> facts.add(Clause.readable(fact.asText())));
        if (!row.has("reply")) {
            return example.set(
                    "memory",
                    labelled(Json.object(), Clause.ofMemory(row.get("claim").asText()), row));
        }
        String reply = row.get("reply").asText();
        JsonNode claims = row.get("claims");
        List<Span> spans = new Quotes(reply)
                .findInOrder(claims.findValuesAsText("quote")).stream()
                        .map(Optional::orElseThrow)
                        .toList();
        List<List<Clause>> all = Sentences.in(reply);
        ArrayNode sentences = example.putArray("sentences");
        for (List<Clause> sentence : all) {
            ArrayNode clauses = sentences.addArray();
            int previous = -1;
            for (Clause clause : sentence) {
                int claim = IntStream.range(0, spans.size())
                        .filter(i -> carries(clause, spans.get(i), all))
                        .boxed()
                        .max(Comparator.comparing((Integer i) ->
                                        claims.get(i).get("evidence").isEmpty())
                                .thenComparing(i -> overlap(clause, spans.get(i))))
                        .orElse(-1);
                labelled(clauses.addObject(), clause, claims.path(claim))
                        .put("continues", claim >= 0 && claim == previous);
                previous = claim;
            }
        }
        return example;
    }

    /** Whether the claim fills half of the clause, or has no larger part elsewhere. */
    private static boolean carries(Clause clause, Span claim, List<List<Clause>> all) {
        int shared = overlap(clause, claim);
        return shared > 0
                && (2 * shared >= clause.end() - clause.start()
                        || all.stream().flatMap(List::stream).allMatch(other -> overlap(other, claim) <= shared));
    }

    private static int overlap(Clause clause, Span claim) {
        return claim.overlap(new Span(clause.start(), clause.end()));
    }

    private static ObjectNode labelled(ObjectNode json, Clause clause, JsonNode claim) {
        json.put("text", clause.text()).put("label", claim.path("label").asText("none"));
        claim.path("evidence").forEach(json.putArray("evidence")::add);
        return json;
    }
}
