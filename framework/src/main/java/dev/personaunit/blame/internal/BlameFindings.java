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
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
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

    /** One cause often fails several metrics, and is told once. */
    private final Map<Paragraph, List<Paragraph>> effects = new LinkedHashMap<>();

    private final List<String> ofSuggestion = new ArrayList<>();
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
        String interval = contrast.interval()
                .map(each -> " (95% interval " + size(scale, each.low()) + " to " + size(scale, each.high()) + ")")
                .orElse("");
        effects.computeIfAbsent(
                        new Paragraph(
                                own.size() == 1
                                        ? "This change is at fault:"
                                        : "These changes are at fault, and do harm only together:",
                                diff),
                        cause -> new ArrayList<>())
                .add(new Paragraph(
                        name(symptom.failed) + ": " + scale.format(contrast.first()) + " with the change and "
                                + scale.format(contrast.second()) + " without, on "
                                + Text.count(contrast.items(), "item") + ". That is " + size(scale, contrast.harm())
                                + (isShare(scale) ? " percentage points" : "") + " worse" + interval + ".",
                        List.of()));
    }

    void suggestion(Symptom<?> symptom, Set<Integer> undone, Symptom.Contrast contrast) {
        guilty = undone;
        about(suggested, symptom.failed)
                .put("value", EstimateJson.number(contrast.second()))
                .put("current", EstimateJson.number(contrast.first()))
                .put("items", contrast.items());
        ofSuggestion.add(name(symptom.failed)
                + (contrast.items() == 0
                        ? " was not measured, since the calls allowed were spent"
                        : " was " + symptom.metric.scale().format(contrast.second()) + " on "
                                + Text.count(contrast.items(), "item")));
    }

    void unexplained(FailedMetric failed, String reason) {
        unexplained.add(failed.metric());
        about(reasons, failed).put("reason", reason);
        ofReasons.add(new Paragraph("No line is blamed for " + name(failed) + ". " + reason, List.of()));
    }

    /** A suspect's test was not finished. */
    void ranOut(FailedMetric failed, boolean withoutAnyCause) {
        String reason =
                "The calls allowed ran out before a suspect was confirmed or cleared. Its harm is small beside the model's noise; a larger suite allows more calls.";
        if (withoutAnyCause) {
            unexplained(failed, reason);
        } else {
            ofReasons.add(new Paragraph(name(failed) + " may have another cause. " + reason, List.of()));
        }
    }

    /** The prompt without the guilty changes, if any is. */
    public Optional<String> suggestedPrompt() {
        return guilty.isEmpty()
                ? Optional.empty()
                : Optional.of(changes.without(guilty).strip() + "\n");
    }

    public List<Paragraph> paragraphs() {
        List<Paragraph> all = new ArrayList<>();
        effects.forEach((cause, measured) -> {
            all.add(cause);
            all.addAll(measured);
        });
        if (!effects.isEmpty()) {
            all.add(new Paragraph(
                    "suggested-prompt.txt keeps the rest of your prompt. With it, " + String.join("; ", ofSuggestion)
                            + ".",
                    List.of()));
            all.add(new Paragraph(
                    "Those are mostly items that had failed, so the whole suite's figures will differ. Make that change, and run the suite again.",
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
                .forEach((dimension, value) -> json.withObject("/slice").put(dimension, value));
        return json;
    }

    private static String name(FailedMetric failed) {
        return failed.metric() + (failed.slice().isEmpty() ? "" : " " + new TreeMap<>(failed.slice()).entrySet())
                + " in " + failed.evaluation();
    }

    private static String size(Scale scale, double change) {
        return Double.isFinite(change) && isShare(scale) ? Text.decimal(100 * change, 0) : scale.format(change);
    }

    private static boolean isShare(Scale scale) {
        return scale == Scale.RATE || scale == Scale.GAP;
    }
}
