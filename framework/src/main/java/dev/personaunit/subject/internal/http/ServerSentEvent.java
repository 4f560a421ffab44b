package dev.personaunit.subject.internal.http;

import java.util.ArrayList;
import java.util.List;

/** A server-sent event. One without a name is called {@code message}. */
record ServerSentEvent(String name, String data) {
    static final String UNNAMED = "message";

    /** The events of a stream. The last needs no blank line after it, but does need its own line end. */
    static List<ServerSentEvent> parse(String stream) {
        List<ServerSentEvent> events = new ArrayList<>();
        String name = UNNAMED;
        List<String> data = new ArrayList<>();
        // A cut could turn the text "done deal" into an end mark, whereas [DONE] is whole by its bracket.
        String whole = stream.endsWith("[DONE]")
                ? stream
                : stream.substring(0, Math.max(stream.lastIndexOf('\n'), stream.lastIndexOf('\r')) + 1);
        for (String line : (whole + "\n\n").replaceFirst("^\uFEFF", "").lines().toList()) {
            String[] field = line.split(": ?", 2);
            String value = field.length == 2 ? field[1] : "";
            if (line.isEmpty()) {
                if (!data.isEmpty() || !name.equals(UNNAMED)) {
                    events.add(new ServerSentEvent(name, String.join("\n", data)));
                }
                name = UNNAMED;
                data.clear();
            } else if (field[0].equals("event") && !value.isBlank()) {
                name = value.strip();
            } else if (field[0].equals("data")) {
                data.add(value);
            }
        }
        return events;
    }
}
