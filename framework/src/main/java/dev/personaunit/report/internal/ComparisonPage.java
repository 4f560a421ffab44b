package dev.personaunit.report.internal;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.personaunit.internal.Json;
import dev.personaunit.internal.Names;
import dev.personaunit.metric.internal.Estimate;
import dev.personaunit.metric.internal.EstimateJson;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** A page of runs side by side, each figure with its interval. */
public final class ComparisonPage {

    /**
     * Runs that can be compared. Its columns are its rows' metrics, in the order in which they first appear.
     *
     * @param note plain text under the heading; may be empty
     * @param rows each run's figures, by its label. It may lack a metric that others have
     */
    public record Table(String heading, String note, Map<String, Map<String, Estimate>> rows) {}

    private ComparisonPage() {}

    /** Writes one file that works offline. Rows keep their order, and all text stays text. */
    public static void write(Path file, String title, List<Table> tables) {
        ObjectNode data = Json.object().put("title", title);
        ArrayNode all = data.putArray("tables");
        for (Table table : tables) {
            ObjectNode entry = all.addObject().put("heading", table.heading()).put("note", table.note());
            ObjectNode scales = entry.putObject("scales");
            ArrayNode rows = entry.putArray("rows");
            table.rows().forEach((label, metrics) -> {
                rows.addObject().put("label", label).set("metrics", EstimateJson.of(metrics));
                metrics.forEach((name, estimate) -> scales.put(name, Names.of(estimate.scale())));
            });
        }
        Page.write(
                file,
                title,
                Page.resources("page.css", "plots.css"),
                Page.resources("page.js", "plots.js", "comparison.js"),
                json -> json.writeTree(data));
    }
}
