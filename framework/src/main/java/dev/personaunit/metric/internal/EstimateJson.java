package dev.personaunit.metric.internal;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.personaunit.internal.Json;
import dev.personaunit.stats.Tally;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Figures in the shape that {@code summary.json} gives them. JSON has no NaN, so an undefined number is null. */
public final class EstimateJson {
    private EstimateJson() {}

    public static ObjectNode of(Map<String, Estimate> estimates) {
        ObjectNode all = Json.object();
        estimates.forEach((name, estimate) -> put(all, name, estimate));
        return all;
    }

    public static void put(ObjectNode parent, String name, Estimate estimate) {
        ObjectNode json = parent.putObject(name).put("value", number(estimate.value()));
        estimate.tally().ifPresent(tally -> json.put("count", tally.count()).put("of", tally.of()));
        json.put("low", number(estimate.low())).put("high", number(estimate.high()));
    }

    public static @Nullable Double number(double value) {
        return Double.isFinite(value) ? value : null;
    }

    public static Estimate read(JsonNode json, Scale scale) {
        long count = json.path("count").asLong(-1);
        long of = json.path("of").asLong(-1);
        return new Estimate(
                scale,
                read(json.path("value")),
                read(json.path("low")),
                read(json.path("high")),
                count < 0 || of < 0 ? Optional.empty() : Optional.of(Tally.of(count, of)));
    }

    private static double read(JsonNode number) {
        return number.isNumber() ? number.asDouble() : Double.NaN;
    }
}
