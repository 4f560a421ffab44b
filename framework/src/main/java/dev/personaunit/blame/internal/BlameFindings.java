package dev.personaunit.blame.internal;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.personaunit.internal.Json;
import dev.personaunit.internal.Text;
import dev.personaunit.llm.internal.call.Usage;
import dev.personaunit.metric.internal.EstimateJson;
import dev.personaunit.metric.internal.Scale;
import dev.personaunit.stats.internal.Interval;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** What blame found, as {@code blame.json} and in words. Its fields are a promise to users' scripts: add, but never rename. */
public final class BlameFindings {
    private static final int FORMAT_VERSION = 1;

    /**
     * One finding in words, for the console and the reports.
     *
     * @param lines of the prompt, each after a + or a -
     */
    public record Paragraph(String text, List<String> lines) {}

    private final PromptChanges changes;
    private final ArrayNode causes = Json.MAPPER.createArrayNode();
    private final ArrayNode suggested = Json.MAPPER.createArrayNode();
    private final ArrayNode reasons = Json.MAPPER.createArrayNode();
    private final Set<String> unexplained = new LinkedHashSet<>();
    private final List<Paragraph> ofCauses = new ArrayList<>();
    private final List<Paragraph> ofSuggestion = new ArrayList<>();
    private final List<Paragraph> ofReasons = new ArrayList<>();
    private Set<Integer> guilty = Set.of();

    BlameFindings(PromptChanges changes) {
        this.changes = changes;
    }

    void cause(Symptom<?> symptom, Set<Integer> lines, Symptom.Contrast contrast) {
        List<PromptChanges.Change> own =
                lines.stream().sorted().map(changes::get).toList();
        ObjectNode json = about(causes, symptom.failed);
        own.stream().map(PromptChanges.Change::line).forEach(json.putArray("lines")::add);
        json.put("effect", EstimateJson.number(contrast.harm()))
                .put("low", contrast.interval().map(Interval::low).orElse(null))
                .put("high", contrast.interval().map(Interval::high).orElse(null))
                .put("items", contrast.items());
        List<String> diff = own.stream()
                .flatMap(change -> Stream.of("- " + change.was(), "+ " + change.now()))
                .filter(line -> line.length() > 2)
                .toList();
        diff.forEach(json.putArray("diff")::add);

        Scale scale = symptom.metric.scale();
        ofCauses.add(new Paragraph(
                name(symptom.failed) + " is " + size(scale, contrast.harm()) + " worse"
                        + contrast.interval()
                                .map(each -> " (95% interval " + size(scale, each.low()) + " to "
                                        + size(scale, each.high()) + ")")
                                .orElse("")
                        + " with "
                        + (own.size() == 1 ? "this change" : "these changes, which do harm only together") + ": "
                        + scale.format(contrast.first())
                        + " against " + scale.format(contrast.second())
                        + ", on " + Text.count(contrast.items(), "item") + " that the search did not use.",
                diff));
    }

    void suggestion(Symptom<?> symptom, Set<Integer> undone, Symptom.Contrast contrast) {
        guilty = undone;
        about(suggested, symptom.failed)
                .put("value", EstimateJson.number(contrast.second()))
                .put("current", EstimateJson.number(contrast.first()))
                .put("items", contrast.items());
        Scale scale = symptom.metric.scale();
        ofSuggestion.add(new Paragraph(
                "With suggested-prompt.txt, " + name(symptom.failed)
                        + (contrast.items() == 0
                                ? " was not measured, since the calls allowed were spent."
                                : " was " + scale.format(contrast.second()) + ", against "
                                        + scale.format(contrast.first()) + " with your prompt, on "
                                        + Text.count(contrast.items(), "item") + "."),
                List.of()));
    }

    void unexplained(FailedMetric failed, String reason) {
        unexplained.add(failed.metric());
        about(reasons, failed).put("reason", reason);
        ofReasons.add(new Paragraph("No line is blamed for " + name(failed) + ". " + reason, List.of()));
    }

    /** The prompt without the guilty changes, if any is. */
    public Optional<String> suggestedPrompt() {
        return guilty.isEmpty()
                ? Optional.empty()
                : Optional.of(changes.without(guilty).strip() + "\n");
    }

    public List<Paragraph> paragraphs() {
        List<Paragraph> all = new ArrayList<>(ofCauses);
        all.addAll(ofSuggestion);
        if (!ofCauses.isEmpty()) {
            all.add(new Paragraph(
                    "Items that had failed were taken first, so these figures are not the whole suite's. Copy the suggested prompt,"
                            + " and run the suite again.",
                    List.of()));
        }
        all.addAll(ofReasons);
        return all;
    }

    public ObjectNode json(Usage usage) {
        ObjectNode json = Json.object()
                .put("formatVersion", FORMAT_VERSION)
                .put("calls", usage.sent() + usage.replayed())
                .put("sent", usage.sent());
        json.set("causes", causes);
        unexplained.forEach(json.putArray("unexplained")::add);
        json.set("reasons", reasons);
        json.set("suggested", suggested);
        return json;
    }

    private static ObjectNode about(ArrayNode list, FailedMetric failed) {
        ObjectNode json =
                list.addObject().put("evaluation", failed.evaluation()).put("metric", failed.metric());
        new TreeMap<>(failed.slice())
                .forEach((dimension, value) -> json.withObjectProperty("slice").put(dimension, value));
        return json;
    }

    private static String name(FailedMetric failed) {
        return failed.metric() + (failed.slice().isEmpty() ? "" : " " + new TreeMap<>(failed.slice()).entrySet())
                + " in " + failed.evaluation();
    }

    private static String size(Scale scale, double change) {
        return Double.isFinite(change) && (scale == Scale.RATE || scale == Scale.GAP)
                ? Text.decimal(100 * change, 0) + " points"
                : scale.format(change);
    }
}
