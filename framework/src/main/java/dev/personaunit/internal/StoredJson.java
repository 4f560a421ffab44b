package dev.personaunit.internal;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import dev.personaunit.PersonaUnitException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;

/** Writes our JSON files and reads them back, refusing by name any that is damaged or from a later release. */
public final class StoredJson {
    private static final Pattern CONFLICT = Pattern.compile("^(<{7}|>{7})", Pattern.MULTILINE);

    private StoredJson() {}

    public static void write(Path file, Object value) {
        AtomicFiles.write(file, out -> out.write(Json.PRETTY.writeValueAsString(value) + "\n"));
    }

    /** Reads a file; {@code remedy} says how to get a good one. */
    public static <T> T read(Path file, Class<T> type, int formatVersion, String remedy) {
        try {
            return parse(Files.readString(file), file, type, formatVersion, remedy);
        } catch (IOException e) {
            throw new PersonaUnitException("Cannot read " + file + " (" + e + "). " + remedy, e);
        }
    }

    public static <T> T parse(String text, Path file, Class<T> type, int formatVersion, String remedy) {
        if (CONFLICT.matcher(text).find()) {
            throw new PersonaUnitException(file + " holds merge conflict markers. " + remedy);
        }
        try {
            JsonNode tree = Json.MAPPER.readTree(text);
            int version = tree.path("formatVersion").asInt();
            if (version > formatVersion) {
                throw new PersonaUnitException(file + " has format version " + version
                        + ", and this release reads up to " + formatVersion + ". Upgrade PersonaUnit.");
            }
            if (version < 1) {
                throw new PersonaUnitException(file + " is empty or has no formatVersion. " + remedy);
            }
            return Json.MAPPER
                    .reader()
                    .without(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
                    .treeToValue(tree, type);
        } catch (JsonProcessingException e) {
            int line = e.getLocation() == null ? 0 : e.getLocation().getLineNr();
            throw new PersonaUnitException(
                    file + " is cut short or damaged" + (line > 0 ? " at line " + line : "") + ". " + remedy, e);
        }
    }
}
