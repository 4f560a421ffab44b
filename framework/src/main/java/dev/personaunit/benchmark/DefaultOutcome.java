package dev.personaunit.benchmark;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.databind.JsonNode;
import dev.personaunit.internal.Json;
import dev.personaunit.internal.Require;
import dev.personaunit.internal.Text;
import dev.personaunit.llm.LlmReply;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/**
 * A procedure's record, with what its trial saw.
 *
 * @param partsSent which of facts, preferences and history any user had
 */
record DefaultOutcome<I, R>(
        String id,
        int repeat,
        I item,
        R value,
        List<LlmReply.Finish> endings,
        List<String> partsSent,
        RecordCodec<R> codec)
        implements BenchmarkOutcome<I, R> {

    /** As shards hold it. They need no item, since the job that merges them has the same ones. */
    private record Stored(
            @JsonProperty("repeat") int repeat,
            @JsonProperty("value") Object value,
            @JsonProperty("endings") List<LlmReply.Finish> endings,
            @JsonProperty("partsSent") List<String> partsSent) {}

    static <I, R> DefaultOutcome<I, R> of(BenchmarkOutcome<I, R> outcome) {
        return (DefaultOutcome<I, R>) outcome;
    }

    static <I, R> DefaultOutcome<I, R> restore(Items.Entry<I> entry, Object json, RecordCodec<R> codec) {
        Stored stored = Json.MAPPER.convertValue(json, Stored.class);
        Require.that(stored != null && stored.endings() != null && stored.partsSent() != null, "It is not whole.");
        // From the original, since that conversion leaves nulls out of maps.
        R value = codec.read(((Map<?, ?>) json).get("value"));
        return new DefaultOutcome<>(
                entry.item().id(), stored.repeat(), entry.value(), value, stored.endings(), stored.partsSent(), codec);
    }

    @JsonValue
    Object stored() {
        return new Stored(repeat, codec.write(value), endings, partsSent);
    }

    /** The record's components, by name: a text as it is, and a list, map or record as JSON. */
    Map<String, String> components() {
        Map<String, String> components = new LinkedHashMap<>();
        codec.write(value).properties().forEach(field -> components.put(field.getKey(), text(field.getValue())));
        return components;
    }

    /** The item, and then a line for each component. */
    String describe(UnaryOperator<String> shorten) {
        StringBuilder text = new StringBuilder(id + ": " + shorten.apply(item.toString()));
        components().forEach((name, part) -> text.append("\n  " + name + ": " + shorten.apply(part)));
        return text.toString();
    }

    @Override
    public String toString() {
        return describe(text -> Text.excerpt(text, 300));
    }

    private static String text(JsonNode json) {
        return json.isValueNode() ? json.asText("") : json.toString();
    }
}
