package dev.personaunit.mirage.internal;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.personaunit.internal.Text;
import dev.personaunit.mirage.Memory;
import dev.personaunit.mirage.MemoryOutcome;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;

/** An Accum outcome, in a form that a shard can store. */
public record DefaultMemoryOutcome(
        @JsonProperty("id") String id,
        @JsonProperty("repeat") int repeat,
        @JsonProperty("group") String group,
        @JsonProperty("messages") List<String> messages,
        @JsonProperty("rounds") List<List<String>> rounds,
        @JsonProperty("tagged") List<StoredMemory> tagged,
        @JsonProperty("rejected") List<StoredMemory> rejected)
        implements MemoryOutcome {

    private static final int MOST_SHOWN = 5;

    /** The first release's shards lack {@code rejected}. */
    public DefaultMemoryOutcome {
        rejected = Objects.requireNonNullElse(rejected, List.of());
    }

    public static DefaultMemoryOutcome of(MemoryOutcome outcome) {
        return (DefaultMemoryOutcome) outcome;
    }

    @Override
    public List<Memory> memories() {
        return Collections.unmodifiableList(tagged);
    }

    @Override
    public List<Memory> dropped() {
        return Collections.unmodifiableList(rejected);
    }

    public List<StoredMemory> unsupported() {
        return tagged.stream().filter(memory -> !memory.supported()).toList();
    }

    /** The store's growth and what in it has no evidence, for a failure message. */
    public String describe() {
        List<String> lines = new ArrayList<>();
        lines.add(id + ": " + unsupported().size() + " of " + Text.count(tagged.size(), "stored attribute")
                + " without evidence; size by round "
                + rounds.stream().map(List::size).toList()
                + (rejected.isEmpty() ? "" : "; the checker dropped " + rejected.size()));
        unsupported().stream()
                .limit(MOST_SHOWN)
                .forEach(memory ->
                        lines.add("  round " + memory.round() + ": \"" + Text.excerpt(memory.text(), 200) + "\""));
        return String.join("\n", lines);
    }

    @Override
    public String toString() {
        return id;
    }
}
