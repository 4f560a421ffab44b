package dev.personaunit.llm.internal;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.personaunit.llm.ToolCall;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A tool call as recordings, shards and reports hold it. */
public record StoredToolCall(
        @JsonProperty(value = "name", required = true) String name,
        @JsonProperty(value = "arguments", required = true) String arguments,

        @JsonProperty("result") @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
        String result) {
    public static List<StoredToolCall> of(List<ToolCall> calls) {
        return calls.stream()
                .map(call -> new StoredToolCall(
                        call.name(), call.arguments(), call.result().orElse(null)))
                .toList();
    }

    public ToolCall toCall() {
        ToolCall call = ToolCall.of(name, arguments);
        return result == null ? call : call.withResult(result);
    }
}
