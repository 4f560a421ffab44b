package dev.personaunit.report.internal;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.personaunit.internal.Json;
import dev.personaunit.metric.internal.Figure;
import dev.personaunit.metric.internal.Scale;
import dev.personaunit.stats.Tally;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Figures in the shape that {@code summary.json} gives them. JSON has no NaN, so an undefined number is null. */
public final class FigureJson {
    private FigureJson() {}

    public static ObjectNode of(Map<String, Figure> figures) {
        ObjectNode all = Json.object();
        figures.forEach((name, figure) -> put(all, name, figure));
        return all;
    }

    static void put(ObjectNode parent, String name, Figure figure) {
        ObjectNode json = parent.putObject(name).put("value", number(figure.value()));
        figure.tally().ifPresent(tally -> json.put("count", tally.count()).put("of", tally.of()));
        json.put("low", number(figure.low())).put("high", number(figure.high()));
    }

    public static @Nullable Double number(double value) {
        return Double.isFinite(value) ? value : null;
    }

    public static Figure read(JsonNode json, Scale scale) {
        long count = json.path("count").asLong(-1);
        long of = json.path("of").asLong(-1);
        return new Figure(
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
