package dev.personaunit.report.internal;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.personaunit.internal.Json;
import dev.personaunit.metric.Outcome;
import dev.personaunit.metric.internal.EvaluationResult;
import dev.personaunit.metric.internal.ItemResult;
import dev.personaunit.metric.internal.MetricDefinition;
import dev.personaunit.metric.internal.OutcomeView;
import dev.personaunit.metric.internal.Scale;
import dev.personaunit.stats.Tally;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Streams an evaluation's items into the page, one at a time. */
final class PageItems<O extends Outcome> {

    /** Finding where an answer stands costs as much as reading it did, so a larger evaluation spares its passing items. */
    private static final int MOST_LOCATED = 300;

    private final EvaluationResult<O> result;
    private final SinceApproved since;
    private final List<MetricDefinition<O>> rates;

    PageItems(EvaluationReport<O> evaluation, SinceApproved since) {
        this.result = evaluation.result();
        this.since = since;
        this.rates = evaluation.featured().stream()
                .filter(metric -> metric.isCounted() && metric.scale() == Scale.RATE)
                .toList();
    }

    /** Below a share of 1, only items that fail or changed keep their replies, up to that share of all. */
    void write(JsonGenerator json, double shareInFull) throws IOException {
        List<ItemResult<O>> ran = result.ran();
        double room = shareInFull * ran.size();
        // Many items have the same tags, and a preference is a whole sentence.
        Map<Map<String, String>, Integer> tagSets = new LinkedHashMap<>();
        json.writeArrayFieldStart("items");
        for (ItemResult<O> item : ran) {
            ObjectNode entry =
                    entry(item).put("tags", tagSets.computeIfAbsent(item.item().tags(), t -> tagSets.size()));
            if (shareInFull == 1 || (room >= 1 && needsReading(item, entry))) {
                room--;
                ArrayNode outcomes = entry.putArray("outcomes");
                boolean locate = ran.size() <= MOST_LOCATED || needsReading(item, entry);
                item.outcomes().forEach(outcome -> outcome(outcomes.addObject(), outcome, locate));
            }
            json.writeTree(entry);
        }
        json.writeEndArray();
        json.writeArrayFieldStart("tagSets");
        for (Map<String, String> tags : tagSets.keySet()) {
            ObjectNode entry = Json.object();
            new TreeMap<>(tags).forEach(entry::put);
            json.writeTree(entry.remove(result.key().attributes().keySet()));
        }
        json.writeEndArray();
    }

    private void outcome(ObjectNode json, O outcome, boolean locate) {
        OutcomeView<O> view = result.scoring().view();
        view.write(outcome, json.put("repeat", outcome.repeat()));
        if (locate) {
            view.locateAnswers(outcome, json);
        }
    }

    private boolean needsReading(ItemResult<O> item, ObjectNode entry) {
        return result.headline().tally(item.outcomes()).count() > 0
                || entry.has("errors")
                || entry.has("worse")
                || entry.has("better");
    }

    private ObjectNode entry(ItemResult<O> item) {
        String id = item.item().id();
        Tally headline = result.headline().tally(item.outcomes());
        ObjectNode json =
                Json.object().put("id", id).put("count", headline.count()).put("of", headline.of());
        item.outcomes().stream()
                .findFirst()
                .flatMap(result.scoring().view()::title)
                .ifPresent(title -> json.put("title", title));
        for (MetricDefinition<O> rate : rates) {
            Tally tally = rate.tally(item.outcomes());
            if (rate.higherIsWorse() ? tally.count() > 0 : tally.count() < tally.of()) {
                json.withArray("against").add(rate.name());
            }
        }
        for (SinceApproved.Shift shift : since.shifts()) {
            if (shift.worse().contains(id)) {
                json.withArray("worse").add(shift.metric());
            } else if (shift.better().contains(id)) {
                json.withArray("better").add(shift.metric());
            }
        }
        item.errors().forEach(failure -> json.withArray("errors").add(failure.message()));
        return json;
    }
}
