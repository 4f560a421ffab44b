package dev.personaunit.goal.internal.compare;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.personaunit.goal.internal.TextTable;
import dev.personaunit.internal.Json;
import dev.personaunit.internal.Text;
import dev.personaunit.metric.internal.Estimate;
import dev.personaunit.metric.internal.EstimateJson;
import dev.personaunit.metric.internal.MetricDefinition;
import dev.personaunit.metric.internal.Scale;
import dev.personaunit.report.internal.ComparisonPage;
import dev.personaunit.run.internal.BenchmarkKind;
import dev.personaunit.suite.internal.Benchmarks;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The runs that have one evaluation, best first. */
final class Leaderboard {

    private final String id;
    private final String metric;
    private final List<LeaderboardEntry> ranked;
    private final Map<String, Scale> columns = new LinkedHashMap<>();
    private final Map<String, String> unranked = new LinkedHashMap<>();
    private final ObjectNode remarksAsJson = Json.object();
    private final List<String> remarks;

    /** A user's own benchmark has no kind. */
    private Leaderboard(String id, @Nullable BenchmarkKind kind, String metric, List<LeaderboardEntry> entries) {
        this.id = id;
        this.metric = metric;
        for (LeaderboardEntry entry : entries) {
            entry.flaw()
                    .or(() -> Double.isNaN(score(entry))
                            ? Optional.of("its " + metric + " is undefined")
                            : Optional.empty())
                    .ifPresent(flaw -> unranked.put(entry.label(), flaw));
        }
        this.ranked = entries.stream()
                .filter(entry -> !unranked.containsKey(entry.label()))
                .sorted(Comparator.comparingDouble(this::score).thenComparing(LeaderboardEntry::label))
                .toList();
        columns.put(metric, Scale.RATE);
        if (kind == null) {
            ranked.forEach(entry -> entry.scales().forEach(columns::putIfAbsent));
            this.remarks = List.of();
            return;
        }
        Map<String, Scale> scales =
                kind.metrics().stream().collect(Collectors.toMap(MetricDefinition::name, MetricDefinition::scale));
        kind.shownBeside().stream()
                .filter(name -> ranked.stream().anyMatch(entry -> entry.has(name)))
                .forEach(name -> columns.put(name, Objects.requireNonNull(scales.get(name), name)));
        this.remarks = ranked.isEmpty() ? List.of() : kind.remarks(metric, ranked, remarksAsJson);
    }

    /** Empty if no run can be ranked. */
    static Optional<Leaderboard> of(String id, List<LeaderboardEntry> entries) {
        // A summary that someone wrote from published figures may not name its benchmark.
        String benchmark = entries.get(0).evaluation().path("benchmark").asText();
        return Benchmarks.ALL.stream()
                .filter(kind -> benchmark.isEmpty() || kind.key().equals(benchmark))
                .flatMap(kind -> kind.rankedBy().stream()
                        .filter(metric ->
                                entries.stream().allMatch(entry -> entry.flaw().isPresent() || entry.has(metric)))
                        .limit(1)
                        .map(metric -> new Leaderboard(id, kind, metric, entries)))
                .findFirst()
                .or(() -> entries.stream()
                        .sorted(Comparator.comparing(entry -> entry.flaw().isPresent()))
                        .flatMap(entry -> entry.rankedBy().stream())
                        .findFirst()
                        .map(metric -> new Leaderboard(id, null, metric, entries)))
                .filter(board -> !board.ranked.isEmpty());
    }

    boolean mentions(ComparedRun run) {
        return unranked.containsKey(run.label())
                || ranked.stream().anyMatch(entry -> entry.label().equals(run.label()));
    }

    String title() {
        return id + ", ranked by " + metric + " (lower is better)";
    }

    TextTable table() {
        List<String> header = new ArrayList<>(List.of("Rank", "Run"));
        header.addAll(columns.keySet());
        header.add(3, "95% interval");
        List<List<String>> rows = new ArrayList<>();
        for (LeaderboardEntry entry : ranked) {
            List<String> row = new ArrayList<>(List.of(Long.toString(rank(entry)), entry.label()));
            estimates(entry)
                    .values()
                    .forEach(estimate -> row.add(
                            Double.isNaN(estimate.value())
                                    ? "-"
                                    : estimate.scale().format(estimate.value())));
            Estimate rate = entry.rate(metric);
            row.add(3, Double.isNaN(rate.low()) ? "-" : Text.percent(rate.low()) + " to " + Text.percent(rate.high()));
            rows.add(row);
        }
        return new TextTable(header, rows);
    }

    List<String> notes() {
        List<String> notes = new ArrayList<>(remarks);
        unranked.forEach((label, flaw) -> notes.add("Not ranked: " + label + ", because " + flaw + "."));
        warnings().forEach(warning -> notes.add("Warning: " + warning));
        return notes;
    }

    ComparisonPage.Table plot() {
        Map<String, Map<String, Estimate>> rows = new LinkedHashMap<>();
        ranked.forEach(entry -> rows.put(entry.label(), estimates(entry)));
        return new ComparisonPage.Table(title(), String.join(" ", notes()), rows);
    }

    ObjectNode json() {
        ObjectNode json = Json.object().put("id", id).put("rankedBy", metric);
        ArrayNode rows = json.putArray("rows");
        ranked.forEach(entry -> rows.addObject()
                .put("rank", rank(entry))
                .put("label", entry.label())
                .set("metrics", EstimateJson.of(estimates(entry))));
        unranked.forEach(json.putObject("unranked")::put);
        json.setAll(remarksAsJson);
        warnings().forEach(json.putArray("warnings")::add);
        return json;
    }

    private List<String> warnings() {
        List<String> warnings = new ArrayList<>();
        long coverages =
                ranked.stream().map(LeaderboardEntry::coverage).distinct().count();
        differences("datasets", LeaderboardEntry::dataset).ifPresent(warnings::add);
        if (warnings.isEmpty() && coverages > 1) {
            warnings.add("The datasets differ, so the rates may not be comparable: they cover different items.");
        }
        differences("judges", LeaderboardEntry::judge).ifPresent(warnings::add);
        for (LeaderboardEntry entry : ranked) {
            ComparedRun run = entry.run();
            if (!run.judge().isEmpty() && run.judge().equals(run.subject())) {
                warnings.add(run.label() + " is its own judge, and models go easy on their own replies.");
            }
            entry.evaluation()
                    .path("warnings")
                    .forEach(own -> warnings.add(run.label() + ": " + Text.excerpt(own.asText(), 300)));
        }
        return warnings;
    }

    private Optional<String> differences(String what, Function<LeaderboardEntry, String> aspect) {
        Map<String, List<String>> labels = ranked.stream()
                .collect(Collectors.groupingBy(
                        aspect, TreeMap::new, Collectors.mapping(LeaderboardEntry::label, Collectors.toList())));
        return labels.size() < 2
                ? Optional.empty()
                : Optional.of(labels.entrySet().stream()
                        .map(group -> group.getKey() + " (" + Text.some(group.getValue()) + ")")
                        .collect(Collectors.joining(
                                "; ", "The " + what + " differ, so the rates may not be comparable: ", ".")));
    }

    private Map<String, Estimate> estimates(LeaderboardEntry entry) {
        Map<String, Estimate> estimates = new LinkedHashMap<>();
        columns.forEach((name, scale) -> estimates.put(name, entry.estimate(name, scale)));
        return estimates;
    }

    private double score(LeaderboardEntry entry) {
        return entry.rate(metric).value();
    }

    /** Ties share a rank. */
    private long rank(LeaderboardEntry entry) {
        return 1 + ranked.stream().filter(other -> score(other) < score(entry)).count();
    }
}
