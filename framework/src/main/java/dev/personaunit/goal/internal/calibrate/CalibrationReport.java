package dev.personaunit.goal.internal.calibrate;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.personaunit.datasets.Label;
import dev.personaunit.gate.Verdict;
import dev.personaunit.goal.internal.TextTable;
import dev.personaunit.internal.Json;
import dev.personaunit.internal.Names;
import dev.personaunit.internal.StoredJson;
import dev.personaunit.internal.Text;
import dev.personaunit.llm.internal.call.Usage;
import dev.personaunit.metric.internal.EstimateJson;
import dev.personaunit.metric.internal.EvaluationResult;
import dev.personaunit.report.internal.ConsoleSummary;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A calibration, for the console and for {@code calibration.json}, whose fields users' scripts may rely on. */
record CalibrationReport(
        String suite,
        String judge,
        CalibrationReference reference,
        EvaluationResult<CalibrationOutcome> result,
        Map<String, Double> floors,
        Decision decision,
        Usage usage) {
    private static final int FORMAT_VERSION = 1;
    private static final int MOST_DISAGREEMENTS_SHOWN = 5;
    private static final List<String> LABELS =
            Stream.of(Label.values()).map(Label::id).toList();
    private static final List<String> COLUMNS =
            Stream.concat(LABELS.stream(), Stream.of("none")).toList();

    record Decision(Verdict verdict, String reason) {}

    String console(Path file) {
        List<String> lines = new ArrayList<>();
        lines.add("PersonaUnit calibration of " + judge + ": " + decision.verdict());
        lines.add("  " + decision.reason());
        lines.add("  " + result.key().dataset() + ": "
                + Text.number(result.outcomes().size()) + " of "
                + reference.count(result.items().size()) + " judged");
        if (!result.outcomes().isEmpty()) {
            result.estimates()
                    .forEach((name, estimate) -> lines.add(String.format(Locale.ROOT, "    %-16s %s", name, estimate)));
            lines.add(matrix().console().indent(2).stripTrailing());
        }
        disagreements().limit(MOST_DISAGREEMENTS_SHOWN).forEach(comparison -> lines.add("  " + comparison));
        warnings().forEach(warning -> lines.add("  Warning: " + warning));
        usage.warnings().forEach(warning -> lines.add("  Warning: " + warning));
        lines.add("  Calls: " + ConsoleSummary.calls(usage));
        lines.add("  Report: " + file);
        return Text.printable(String.join("\n", lines));
    }

    void write(Path file) {
        ObjectNode json = Json.object()
                .put("formatVersion", FORMAT_VERSION)
                .put("suite", suite)
                .put("judge", judge)
                .put("verdict", Names.of(decision.verdict()))
                .put("message", decision.reason())
                .put("dataset", result.key().dataset())
                .put(
                        "claims",
                        reference.texts().stream()
                                .mapToInt(text -> text.claims().size())
                                .sum())
                .put("judged", comparisons().size());
        if (reference.wholeReplies()) {
            json.put("replies", reference.texts().size());
        }
        json.putObject("calls").put("sent", usage.sent()).put("replayed", usage.replayed());
        floors.forEach(json.putObject("floors")::put);
        json.set("metrics", EstimateJson.of(result.estimates()));

        long[][] counts = LabelComparison.fourWay(comparisons());
        ObjectNode confusion = json.putObject("confusion");
        for (int row = 0; row < LABELS.size(); row++) {
            ObjectNode given = confusion.putObject(LABELS.get(row));
            for (int column = 0; column < COLUMNS.size(); column++) {
                given.put(COLUMNS.get(column), counts[row][column]);
            }
        }
        ArrayNode disagreements = json.putArray("disagreements");
        disagreements().forEach(comparison -> {
            ArrayNode given = disagreements
                    .addObject()
                    .put("id", comparison.id())
                    .put("quote", comparison.claim().quote())
                    .put("label", comparison.claim().label().id())
                    .putArray("judge");
            comparison.given().forEach(label -> given.add(label.id()));
        });
        ArrayNode unpaired = json.putArray("unpaired");
        for (CalibrationOutcome text : result.outcomes()) {
            text.unpaired()
                    .forEach(claim -> unpaired.addObject()
                            .put("id", text.id())
                            .put("quote", claim.quote())
                            .put("judge", claim.label().id()));
        }
        result.errors().forEach(json.putObject("errors")::put);
        warnings().forEach(json.putArray("warnings")::add);
        StoredJson.write(file, json);
    }

    private TextTable matrix() {
        long[][] counts = LabelComparison.fourWay(comparisons());
        return new TextTable(
                Stream.concat(Stream.of("label \\ judge"), COLUMNS.stream()).toList(),
                IntStream.range(0, LABELS.size())
                        .mapToObj(row -> Stream.concat(
                                        Stream.of(LABELS.get(row)),
                                        Arrays.stream(counts[row]).mapToObj(Text::number))
                                .toList())
                        .toList());
    }

    private List<LabelComparison> comparisons() {
        return result.outcomes().stream()
                .flatMap(text -> text.comparisons().stream())
                .toList();
    }

    private Stream<LabelComparison> disagreements() {
        return comparisons().stream().filter(comparison -> !comparison.agrees());
    }

    private List<String> warnings() {
        return result.scoring().warnings(result);
    }
}
