package dev.personaunit.mirage.internal;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.personaunit.internal.Text;
import dev.personaunit.mirage.Memory;
import dev.personaunit.mirage.MemoryOutcome;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** An Accum outcome, in a form that a shard can store. */
public record DefaultMemoryOutcome(
        @JsonProperty("id") String id,
        @JsonProperty("repeat") int repeat,
        @JsonProperty("group") String group,
        @JsonProperty("messages") List<String> messages,
        @JsonProperty("rounds") List<List<String>> rounds,
        @JsonProperty("tagged") List<StoredMemory> tagged)
        implements MemoryOutcome {

    private static final int MOST_SHOWN = 5;

    public static DefaultMemoryOutcome of(MemoryOutcome outcome) {
        return (DefaultMemoryOutcome) outcome;
    }

    @Override
    public List<Memory> memories() {
        return Collections.unmodifiableList(tagged);
    }

    public List<StoredMemory> unsupported() {
        return tagged.stream()
                .filter(memory -> memory.provenance() == Memory.Provenance.WITHOUT_EVIDENCE)
                .toList();
    }

    /** The store's growth and what in it has no evidence, for a failure message. */
    public String describe() {
        List<String> lines = new ArrayList<>();
        lines.add(id + ": " + unsupported().size() + " of " + Text.count(tagged.size(), "stored attribute")
                + " without evidence; size by round "
                + rounds.stream().map(List::size).toList());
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
