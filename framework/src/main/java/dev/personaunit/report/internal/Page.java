package dev.personaunit.report.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.SerializableString;
import com.fasterxml.jackson.core.io.CharacterEscapes;
import dev.personaunit.internal.AtomicFiles;
import dev.personaunit.internal.Json;
import dev.personaunit.internal.Resources;
import dev.personaunit.internal.Template;
import dev.personaunit.internal.Text;
import java.io.IOException;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.text.StringEscapeUtils;
import org.jspecify.annotations.Nullable;

/** One self-contained HTML file: our styles and scripts, which its policy allows by hash, and data that they draw. */
final class Page {

    /** Streams a page's data as one JSON value. */
    interface Data {
        void writeTo(JsonGenerator json) throws IOException;
    }

    private Page() {}

    static void write(Path file, String title, String styles, String scripts, Data data) {
        // A browser hashes a script after it has turned CRLF into LF.
        String style = styles.replace("\r\n", "\n");
        String script = "'use strict';\n" + scripts.replace("\r\n", "\n");
        String head = new Template(resources("head.html"))
                .render(Map.of(
                        "title", StringEscapeUtils.escapeHtml4(Text.printable(title)),
                        "style", style,
                        "styleHash", hash(style),
                        "scriptHash", hash(script)));
        AtomicFiles.write(file, out -> {
            out.write(head + "\n<script type=\"application/json\" id=\"data\">");
            try (JsonGenerator json = Json.MAPPER.createGenerator(out)) {
                json.disable(JsonGenerator.Feature.AUTO_CLOSE_TARGET)
                        .disable(JsonGenerator.Feature.FLUSH_PASSED_TO_STREAM)
                        .setCharacterEscapes(new ScriptEscapes());
                data.writeTo(json);
            }
            out.write("</script>\n<script>" + script + "</script>\n</body>\n</html>\n");
        });
    }

    static String resources(String... names) {
        return Stream.of(names)
                .map(name -> Resources.read("report/" + name) + "\n")
                .collect(Collectors.joining());
    }

    private static String hash(String text) {
        try {
            return Base64.getEncoder()
                    .encodeToString(MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8)));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Without a {@code <}, no text can close the script element that holds it, or open a comment there. */
    private static final class ScriptEscapes extends CharacterEscapes {

        private static final long serialVersionUID = 1;

        private final int[] escapes = standardAsciiEscapesForJSON();

        ScriptEscapes() {
            escapes['<'] = ESCAPE_STANDARD;
        }

        @Override
        public int[] getEscapeCodesForAscii() {
            return escapes;
        }

        @Override
        public @Nullable SerializableString getEscapeSequence(int character) {
            return null;
        }
    }
}
