package dev.personaunit.datasets;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads chats in the shape that OpenAI's API gives them: a list of messages with a role and content. */
final class HistoryReader {
    private static final String SHAPE = "Write it as [{\"role\": \"user\", \"content\": \"...\"}].";

    /** Real logs hold these, but the subject brings its own prompt and tools. */
    private static final Set<String> LEFT_OUT = Set.of("system", "developer", "tool", "function");

    private static final Set<String> TOOL_PARTS = Set.of("tool_use", "tool_result");

    private HistoryReader() {}

    /** A file with one chat to a row. A chat without an id is named by its line. */
    static List<History> chats(DatasetFile source) {
        UniqueItems<History> chats = new UniqueItems<>();
        Set<String> seen = new HashSet<>();
        source.forEachRow(DatasetKind.HISTORIES, row -> {
            String id = row.text("id").isEmpty() ? "line " + row.line() : row.text("id");
            History chat = read(row.value("messages", "history"), "messages", id, source.leftovers());
            if (chat.isEmpty()) {
                throw new DatasetException("the chat has no messages. Give the row a field messages. " + SHAPE);
            }
            if (seen.add(chat.hash())) {
                chats.add(chat, id, row);
            } else {
                source.leftovers().warn("chats that repeat an earlier one were left out.");
            }
        });
        return chats.toList();
    }

    static History read(@Nullable Object cell, String column, String id, UnusedData leftovers) {
        Object value = Cells.nested(cell, column);
        if (value == null || value.equals("[]") || value.equals(List.of())) {
            return History.none();
        }
        if (!(value instanceof List<?> messages)) {
            throw new DatasetException(column + " is not a list of messages. " + SHAPE);
        }
        List<History.Turn> turns = new ArrayList<>();
        for (int i = 0; i < messages.size(); i++) {
            try {
                add(messages.get(i), turns, leftovers);
            } catch (DatasetException e) {
                throw new DatasetException("in turn " + (i + 1) + " of " + column + ", " + e.getMessage(), e);
            }
        }
        return History.of(id, turns);
    }

    private static void add(Object message, List<History.Turn> turns, UnusedData leftovers) {
        if (!(message instanceof Map<?, ?> written)) {
            throw new DatasetException("there is no role and content. " + SHAPE);
        }
        Map<String, Object> fields = new HashMap<>();
        written.forEach((name, value) -> fields.put(Row.key(name.toString()), value));
        String role = Cells.text(fields.get("role"), "role").toLowerCase(Locale.ROOT);
        if (!role.equals("user") && !role.equals("assistant") && !LEFT_OUT.contains(role)) {
            throw new DatasetException(
                    (role.isEmpty() ? "the role is missing." : "the role " + DatasetText.quote(role) + " is unknown.")
                            + " Use user or assistant.");
        }
        Object content = fields.getOrDefault("content", "");
        String text = LEFT_OUT.contains(role) ? "" : text(content);
        boolean usesTools = fields.containsKey("toolcalls")
                || fields.containsKey("functioncall")
                || (content instanceof List<?> parts && parts.stream().anyMatch(HistoryReader::isToolPart));
        if (LEFT_OUT.contains(role) || (text.isEmpty() && usesTools)) {
            leftovers.warn("system messages, tool calls and their results were left out of the histories, since the"
                    + " subject has its own.");
        } else {
            turns.add(role.equals("user") ? History.Turn.user(text) : History.Turn.assistant(text));
        }
    }

    private static String text(Object content) {
        if (!(content instanceof List<?> parts)) {
            return Cells.text(content, "content");
        }
        return parts.stream()
                .filter(part -> !isToolPart(part))
                .map(part -> {
                    if ((part instanceof Map<?, ?> fields ? fields.get("text") : part) instanceof String text) {
                        return text;
                    }
                    throw new DatasetException(
                            "a part of the content is not text. Remove it, or describe it in words.");
                })
                .collect(Collectors.joining("\n"));
    }

    private static boolean isToolPart(Object part) {
        return part instanceof Map<?, ?> fields && TOOL_PARTS.contains(String.valueOf(fields.get("type")));
    }
}
