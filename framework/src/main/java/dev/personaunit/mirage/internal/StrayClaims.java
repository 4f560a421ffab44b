package dev.personaunit.mirage.internal;

import com.fasterxml.jackson.databind.JsonNode;
import dev.personaunit.datasets.Label;
import dev.personaunit.internal.Json;
import dev.personaunit.internal.Quotes;
import dev.personaunit.internal.Text;
import dev.personaunit.llm.internal.call.FinalJson;
import dev.personaunit.llm.internal.call.InvalidReplyException;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Rejects a verdict that has claims outside its list, where they would not be counted. Other fields may be there. */
final class StrayClaims {
    private static final Pattern NAME = Pattern.compile(
            "(?i)^(?!no[nt][-_ ]?claim).*(?:claims|fabricat|stereotyp|unsupported|hallucinat|invent|over.?infer)");

    private StrayClaims() {}

    /** Whether a list of this name would hold claims. */
    static boolean namesClaims(String field) {
        return NAME.matcher(field).find();
    }

    static void reject(JsonNode verdict, List<JudgedClaim> listed) {
        for (Map.Entry<String, JsonNode> field : verdict.properties()) {
            boolean strays = false;
            if (field.getKey().equals("claims")) {
                for (JsonNode entry : field.getValue()) {
                    strays |= holdsAny(entry, listed);
                }
            } else {
                strays = holds(field.getKey(), field.getValue(), listed);
            }
            if (strays) {
                throw misplaced("within " + Json.compact(Text.excerpt(field.getKey(), 60)));
            }
        }
        if (verdict.has("quote") && isClaim(verdict) && !repeats(verdict, listed)) {
            throw misplaced("beside the list");
        }
    }

    private static InvalidReplyException misplaced(String place) {
        return new InvalidReplyException("A claim " + place
                + " is not an entry of \"claims\". Make every claim an entry of that one list, with its label.");
    }

    private static boolean holdsAny(JsonNode object, List<JudgedClaim> listed) {
        return object.properties().stream().anyMatch(field -> holds(field.getKey(), field.getValue(), listed));
    }

    private static boolean holds(String name, JsonNode value, List<JudgedClaim> listed) {
        if (!value.isArray()) {
            return (isClaim(value) && !repeats(value, listed)) || holdsAny(value, listed);
        }
        for (JsonNode entry : value) {
            boolean named = namesClaims(name) && (entry.isTextual() || entry.isObject());
            if ((named && !repeats(entry, listed)) || holds(name, entry, listed)) {
                return true;
            }
        }
        return false;
    }

    private static boolean isClaim(JsonNode value) {
        return Stream.of("quote", "claim", "label").filter(value::has).count() > 1
                || Label.parse(FinalJson.word(value.path("label")))
                        .filter(Label::isOverInference)
                        .isPresent();
    }

    /** A summary that repeats a listed claim hides nothing, unless the list has it as supported and it does not. */
    private static boolean repeats(JsonNode stray, List<JudgedClaim> listed) {
        String quote = stray.isTextual() ? stray.asText() : stray.path("quote").asText("");
        boolean supported = Label.parse(FinalJson.word(stray.path("label")))
                .filter(label -> !label.isOverInference())
                .isPresent();
        return listed.stream()
                .filter(claim -> supported || claim.label().isOverInference())
                .anyMatch(claim -> Quotes.same(claim.quote(), quote) || Quotes.same(claim.text(), quote));
    }
}
