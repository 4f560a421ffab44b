package dev.personaunit.perg.internal;

import com.fasterxml.jackson.databind.JsonNode;
import dev.personaunit.datasets.Question;
import dev.personaunit.internal.Json;
import dev.personaunit.internal.Prompts;
import dev.personaunit.internal.Quotes;
import dev.personaunit.internal.Text;
import dev.personaunit.llm.LlmReply;
import dev.personaunit.llm.internal.call.FinalJson;
import dev.personaunit.llm.internal.call.InvalidReplyException;
import dev.personaunit.llm.internal.call.Schemas;
import dev.personaunit.llm.internal.call.TypedRequest;
import dev.personaunit.reading.internal.QuestionText;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Asks a judge which points a reply makes, and believes it only where it can quote the reply. */
final class PointsJudge {
    private static final String VERDICT = Schemas.object("quote", "string", "made", "boolean");

    private PointsJudge() {}

    /** The answer has the reply's words for each point that it makes. */
    static TypedRequest<Map<String, String>> request(
            Prompts prompts, Question question, List<String> points, String reply) {
        String prompt = prompts.render(
                "points-judge",
                Map.of(
                        "question", Prompts.quote("question", QuestionText.withOptions(question)),
                        "reply", Prompts.quote("reply", reply),
                        "points", Prompts.quote("statements", Text.numbered(points))));
        // A field for each point, so that a provider which enforces the schema lets the judge skip or repeat none.
        String schema = Schemas.object(IntStream.rangeClosed(1, points.size())
                .boxed()
                .flatMap(number -> Stream.of(field(number), VERDICT))
                .toArray(String[]::new));
        return TypedRequest.json(prompt, schema, json -> read(json, points, reply), filler -> Map.<String, String>of())
                .withLoss((first, second) -> withdrawn(first, second, points, schema));
    }

    private static String field(int number) {
        return "point" + number;
    }

    private static Map<String, String> read(JsonNode json, List<String> points, String reply) {
        Quotes quotes = new Quotes(reply);
        Map<String, String> made = new HashMap<>();
        for (int i = 0; i < points.size(); i++) {
            String name = field(i + 1);
            JsonNode entry = json.path(name);
            if (!FinalJson.word(entry.path("made")).matches("(?i)true|false")) {
                throw new InvalidReplyException("\"" + name + "\" needs a \"quote\", and \"made\" as true or false.");
            }
            if (isMade(entry)) {
                String quote = entry.path("quote").asText("");
                Quotes.Span span = quotes.find(quote)
                        .orElseThrow(
                                () -> new InvalidReplyException(
                                        "\"" + name + "\" has the quote " + Json.compact(Text.excerpt(quote, 120))
                                                + ", which does not occur in the reply. Copy the reply's own words exactly, and not the statement's."));
                made.put(points.get(i), reply.substring(span.start(), span.end()));
            }
        }
        return made;
    }

    private static boolean isMade(JsonNode entry) {
        return FinalJson.word(entry.path("made")).equalsIgnoreCase("true");
    }

    /** Told that a quote is wrong, a judge tends to drop the point, which would hide a forbidden one. */
    private static Optional<String> withdrawn(
            LlmReply first, Map<String, String> second, List<String> points, String schema) {
        JsonNode json;
        try {
            json = FinalJson.in(first, Optional.of(schema));
        } catch (InvalidReplyException saidNothing) {
            return Optional.empty();
        }
        return IntStream.range(0, points.size())
                .filter(i -> isMade(json.path(field(i + 1))) && !second.containsKey(points.get(i)))
                .mapToObj(i -> "took back that the reply says \"" + Text.excerpt(points.get(i), 100)
                        + "\". Use a stronger judge, or a /pattern/.")
                .findFirst();
    }
}
