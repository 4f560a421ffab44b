package dev.personaunit.llm;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import dev.personaunit.PersonaUnitException;
import dev.personaunit.internal.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Reads the rules of a {@link ScriptedLlm} from JSON Lines. */
final class ScriptFile {
    private static final String EXAMPLE = " Write each line like {\"when\": \"text\", \"reply\": \"text\"}.";

    private final Path file;
    private final ScriptedLlm.Builder script;
    private int line;
    private int lineOfOtherwise;

    private ScriptFile(Path file, ScriptedLlm.Builder script) {
        this.file = file;
        this.script = script;
    }

    static void read(Path file, ScriptedLlm.Builder script) {
        String text;
        try {
            text = Files.readString(file).replaceFirst("^\uFEFF", "");
        } catch (IOException e) {
            throw new PersonaUnitException(
                    "Cannot read the script " + file + " (" + e + "). Check the path, and that it is UTF-8.", e);
        }
        if (text.isBlank()) {
            throw new PersonaUnitException("The script " + file + " has no rules." + EXAMPLE);
        }
        text.lines().forEachOrdered(new ScriptFile(file, script)::add);
    }

    private void add(String text) {
        line++;
        if (text.isBlank()) {
            return;
        }
        JsonNode rule = parse(text);
        rule.fieldNames().forEachRemaining(name -> {
            // A misspelt "when" would otherwise answer every request.
            if (!name.equals("when") && !name.equals("reply")) {
                throw error("unknown key \"" + name + "\"." + EXAMPLE);
            }
        });
        if (!rule.hasNonNull("reply")) {
            throw error("\"reply\" is missing." + EXAMPLE);
        }
        String reply = rule.get("reply").isTextual() ? rule.get("reply").asText() : Json.compact(rule.get("reply"));
        if (rule.has("when")) {
            script.whenAll(texts(rule.get("when")), reply);
        } else if (lineOfOtherwise > 0) {
            throw error("line " + lineOfOtherwise + " has no \"when\" either. Give one of them a \"when\".");
        } else {
            lineOfOtherwise = line;
            script.otherwise(reply);
        }
    }

    private JsonNode parse(String text) {
        try {
            return Json.MAPPER.readTree(text);
        } catch (JsonProcessingException e) {
            throw error("not JSON (" + e.getOriginalMessage() + ")." + EXAMPLE);
        }
    }

    private List<String> texts(JsonNode when) {
        List<JsonNode> texts = new ArrayList<>();
        (when.isArray() ? when : List.of(when)).forEach(texts::add);
        if (texts.isEmpty()
                || !texts.stream()
                        .allMatch(text -> text.isTextual() && !text.asText().isEmpty())) {
            throw error("\"when\" must be a text or a list of texts, none empty. Leave it out to match any request.");
        }
        return texts.stream().map(JsonNode::asText).toList();
    }

    private PersonaUnitException error(String problem) {
        return new PersonaUnitException(file + ", line " + line + ": " + problem);
    }
}
