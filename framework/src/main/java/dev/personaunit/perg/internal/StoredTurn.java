package dev.personaunit.perg.internal;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.personaunit.datasets.History;
import java.util.List;

/** A turn as datasets, shards and the page hold it. */
public record StoredTurn(
        @JsonProperty("role") String role,
        @JsonProperty("content") String content) {
    public static List<StoredTurn> of(List<History.Turn> turns) {
        return turns.stream()
                .map(turn -> new StoredTurn(turn.isUser() ? "user" : "assistant", turn.text()))
                .toList();
    }

    History.Turn toTurn() {
        return role.equals("user") ? History.Turn.user(content) : History.Turn.assistant(content);
    }
}
