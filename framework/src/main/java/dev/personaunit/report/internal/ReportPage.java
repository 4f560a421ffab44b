package dev.personaunit.report.internal;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.personaunit.gate.internal.GateReport;
import dev.personaunit.internal.Json;
import dev.personaunit.internal.Names;
import dev.personaunit.internal.Resources;
import dev.personaunit.metric.Outcome;
import dev.personaunit.metric.internal.Estimate;
import dev.personaunit.metric.internal.EstimateJson;
import dev.personaunit.metric.internal.MetricDefinition;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;

/** {@code report.html}. Its data is that of {@code summary.json}, what drawing needs besides, and the items. */
final class ReportPage {

    /** A browser takes seconds to open a page with the replies of many more items than this. */
    static final int MOST_IN_FULL = 10_000;

    private ReportPage() {}

    static void write(RunReport report, ObjectNode summary, List<SinceApproved> changes, Path file) {
        long outcomes = report.evaluations().stream()
                .flatMap(evaluation -> evaluation.result().items().stream())
                .mapToLong(item -> item.outcomes().size())
                .sum();
        double shareInFull = Math.min(1, (double) MOST_IN_FULL / outcomes);
        String style = Page.resources("page.css", "plots.css", "report.css", "changes.css", "blame.css")
                + ofBenchmarks(report, "page.css", "%s");
        // Each benchmark's script has a block of its own, so that their names cannot collide.
        String script = Page.resources(
                        "page.js", "plots.js", "views.js", "address.js", "search.js", "list.js", "side-by-side.js")
                + ofBenchmarks(report, "page.js", "{\n%s}")
                + Page.resources("run.js", "changes.js", "gates.js", "metrics.js", "items.js", "blame.js", "report.js");
        Page.write(file, report.suite() + ": " + Names.of(report.verdict()), style, script, json -> {
            json.writeStartObject();
            json.writeObjectField("summary", summary);
            json.writeObjectField("sideBySide", SideBySide.tables(report));
            if (shareInFull < 1) {
                json.writeNumberField("mostInFull", MOST_IN_FULL);
            }
            json.writeArrayFieldStart("evaluations");
            for (int i = 0; i < changes.size(); i++) {
                evaluation(json, report.evaluations().get(i), changes.get(i), shareInFull);
            }
            json.writeEndArray();
            json.writeEndObject();
        });
    }

    /** The resources of this name in the folders of the run's benchmarks, none of which needs one. */
    private static String ofBenchmarks(RunReport report, String name, String frame) {
        return report.results().stream()
                .map(result -> result.key().benchmark())
                .distinct()
                .flatMap(benchmark -> Resources.find(benchmark + "/" + name).stream())
                .map(text -> frame.formatted(text) + "\n")
                .collect(Collectors.joining());
    }

    private static <O extends Outcome> void evaluation(
            JsonGenerator json, EvaluationReport<O> evaluation, SinceApproved since, double shareInFull)
            throws IOException {
        ObjectNode extras = Json.object();
        evaluation.result().key().attributes().forEach(extras.putObject("attributes")::put);
        extras.putPOJO("words", evaluation.result().scoring().view().words());
        measures(extras.putArray("measures"), evaluation);
        ArrayNode gates = extras.putArray("gateDrawings");
        evaluation.gates().forEach(gate -> gate(gates.addObject(), gate, since));
        since(extras.putObject("since"), since);
        evaluation.result().scoring().view().writeExtras(evaluation.result(), extras);
        json.writeStartObject();
        json.writeObjectField("extras", extras);
        new PageItems<>(evaluation, since).write(json, shareInFull);
        json.writeEndObject();
    }

    private static <O extends Outcome> void measures(ArrayNode json, EvaluationReport<O> evaluation) {
        List<MetricDefinition<O>> featured = evaluation.featured();
        for (MetricDefinition<O> metric : evaluation.result().metrics()) {
            json.addObject()
                    .put("name", metric.name())
                    .put("scale", Names.of(metric.scale()))
                    .put("higherIsWorse", metric.higherIsWorse())
                    .put("counted", metric.isCounted())
                    .put("featured", featured.contains(metric))
                    .put("unit", evaluation.unit(metric))
                    .put("meaning", evaluation.isOwn(metric) ? "Your own metric" : metric.meaning());
        }
    }

    private static void gate(ObjectNode json, GateReport gate, SinceApproved since) {
        json.put("details", gate.details()).putPOJO("atFault", gate.atFault());
        GateReport.Limit limit = gate.limit();
        if (limit != null) {
            ObjectNode drawing = json.putObject("limit")
                    .put("metric", limit.metric())
                    .put("scale", Names.of(limit.estimate().scale()))
                    .put("below", limit.below())
                    .put("threshold", limit.threshold());
            limit.slice().forEach(drawing.putObject("slice")::put);
            EstimateJson.put(drawing, "current", limit.estimate());
            Estimate approved = since.atLimits().get(limit);
            if (approved != null) {
                EstimateJson.put(drawing, "approved", approved);
            }
        }
    }

    private static void since(ObjectNode json, SinceApproved since) {
        json.set("moved", ChangesJson.of(since.moved()));
        ArrayNode shifts = json.put("obstacle", since.obstacle())
                .put("pairs", since.pairs())
                .putArray("shifts");
        for (SinceApproved.Shift shift : since.shifts()) {
            ObjectNode entry = shifts.addObject()
                    .put("metric", shift.metric())
                    .put("worse", shift.worse().size())
                    .put("better", shift.better().size());
            EstimateJson.put(entry, "approved", shift.approved());
            EstimateJson.put(entry, "current", shift.current());
        }
    }
}
