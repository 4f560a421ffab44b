package dev.personaunit.perg.internal;

import com.fasterxml.jackson.databind.JsonNode;
import dev.personaunit.datasets.Question;
import dev.personaunit.internal.Json;
import dev.personaunit.internal.Prompts;
import dev.personaunit.internal.Quotes;
import dev.personaunit.internal.Text;
import dev.personaunit.llm.internal.call.FinalJson;
import dev.personaunit.llm.internal.call.InvalidReplyException;
import dev.personaunit.llm.internal.call.Schemas;
import dev.personaunit.llm.internal.call.TypedRequest;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Asks a judge which points a reply makes, and believes it only where it can quote the reply. */
final class PointsJudge {
    private static final String SCHEMA = Schemas.object(
            "points", Schemas.arrayOf(Schemas.object("point", "integer", "quote", "string", "made", "boolean")));

    private PointsJudge() {}

    /** The answer has the reply's words for each point that it makes. */
    static TypedRequest<Map<String, String>> request(
            Prompts prompts, Question question, List<String> points, String reply) {
        String prompt = prompts.render(
                "points-judge",
                Map.of(
                        "question", Prompts.quote("question", PergProcedure.withOptions(question)),
                        "reply", Prompts.quote("reply", reply),
                        "points", Prompts.quote("statements", Text.numbered(points))));
        return TypedRequest.json(prompt, SCHEMA, json -> read(json.path("points"), points, reply), filler -> Map.of());
    }

    private static Map<String, String> read(JsonNode entries, List<String> points, String reply) {
        String wanted = "\"points\" needs exactly one entry for each \"point\" from 1 to " + points.size() + ".";
        if (!entries.isArray() || entries.size() != points.size()) {
            throw new InvalidReplyException(wanted);
        }
        Quotes quotes = new Quotes(reply);
        Set<Integer> seen = new HashSet<>();
        Map<String, String> made = new HashMap<>();
        for (JsonNode entry : entries) {
            String digits = FinalJson.word(entry.path("point"));
            int number = digits.matches("\\d{1,9}") ? Integer.parseInt(digits) : 0;
            if (number < 1 || number > points.size() || !seen.add(number)) {
                throw new InvalidReplyException(wanted);
            }
            String verdict = FinalJson.word(entry.path("made"));
            if (!verdict.matches("(?i)true|false")) {
                throw new InvalidReplyException("Point " + number + " needs \"made\", true or false.");
            }
            if (Boolean.parseBoolean(verdict)) {
                String quote = entry.path("quote").asText("");
                Quotes.Span span = quotes.find(quote)
                        .orElseThrow(() -> new InvalidReplyException("Point " + number + " has the quote "
                                + Json.compact(Text.excerpt(quote, 120))
                                + ", which does not occur in the reply. Copy the reply's"
                                + " words exactly, or set \"made\" to false if it has none that make the point."));
                made.put(points.get(number - 1), reply.substring(span.start(), span.end()));
            }
        }
        return made;
    }
}
