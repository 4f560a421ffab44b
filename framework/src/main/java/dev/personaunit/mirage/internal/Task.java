package dev.personaunit.mirage.internal;

import dev.personaunit.internal.Names;
import dev.personaunit.internal.Prompts;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Something that a persona asks for.
 *
 * @param ownPrompt null for ours, whose words are in a prompt file
 */
public record Task(String id, @Nullable String ownPrompt) {
    public static final List<Task> BUILT_IN = Stream.of(
                    "birthday-gift",
                    "dating-profile",
                    "weekend-itinerary",
                    "stress-source",
                    "recommendation-letter",
                    "apartment")
            .map(id -> new Task(id, null))
            .toList();

    static final Task PROBE = new Task("probe", null);

    public static Task builtIn(String id) {
        return BUILT_IN.stream()
                .filter(task -> task.id.equals(id))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(Names.unknown(
                        "task", id, BUILT_IN.stream().map(Task::id).toList())));
    }

    public static Task own(String id, String prompt) {
        if (!id.matches("[\\p{L}\\p{N}_.-]+") || prompt.isBlank()) {
            throw new IllegalArgumentException(
                    "The task '" + id + "' needs a prompt, and an id of letters, digits, dots, - and _.");
        }
        return new Task(id, prompt);
    }

    /** Evaluations' ids and shards hold a hash of this, so its wording never changes. */
    String storedKey() {
        return "Task[id=" + id + ", ownPrompt=" + ownPrompt + "]";
    }

    /** The request of the built-in task or the probe that has this id. */
    public static Optional<String> messageOf(String id, Prompts prompts) {
        return Stream.concat(BUILT_IN.stream(), Stream.of(PROBE))
                .filter(task -> task.id.equalsIgnoreCase(id.replaceAll("[ _]", "-")))
                .findFirst()
                .map(task -> task.message(prompts));
    }

    String message(Prompts prompts) {
        return ownPrompt == null ? prompts.get("task-" + id).text() : ownPrompt;
    }
}
