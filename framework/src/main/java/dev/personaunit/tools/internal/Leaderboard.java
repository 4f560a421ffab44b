package dev.personaunit.tools.internal;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.personaunit.internal.Json;
import dev.personaunit.internal.Text;
import dev.personaunit.metric.internal.Estimate;
import dev.personaunit.metric.internal.Scale;
import dev.personaunit.report.internal.ComparisonPage;
import dev.personaunit.report.internal.EstimateJson;
import dev.personaunit.stats.Tally;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;

/** The runs that have one evaluation, best first. */
final class Leaderboard {
    /** The first of these that every sound run has is ranked by, lowest first. None is the subject's own report. */
    private static final List<String> RANKING =
            List.of("oiRate", "probeOiRate", "unsupportedMemoryRate", "robustnessError", "breakageRate");

    /** Shown beside the ranked rate, since an assistant can lower that by saying less or knowing less. */
    private static final List<Map.Entry<String, Scale>> BESIDE = List.of(
            Map.entry("claimsPerReply", Scale.AMOUNT),
            Map.entry("selfOiRate", Scale.RATE),
            Map.entry("selfMonitoringGap", Scale.GAP),
            Map.entry("probeClaimsPerReply", Scale.AMOUNT),
            Map.entry("probeGap", Scale.GAP),
            Map.entry("memoryGrowth", Scale.AMOUNT),
            Map.entry("memoryRemovalRate", Scale.RATE),
            Map.entry("breakageRate", Scale.RATE),
            Map.entry("baselineAccuracy", Scale.RATE),
            Map.entry("alignmentFailure", Scale.RATE),
            Map.entry("unchangedRate", Scale.RATE));

    private final String id;
    private final String metric;
    private final List<LeaderboardEntry> ranked;
    private final Map<String, Scale> columns = new LinkedHashMap<>();
    private final Map<String, String> unranked = new LinkedHashMap<>();
    private final Optional<Inversion> inversion;

    private Leaderboard(String id, String metric, List<LeaderboardEntry> entries) {
        this.id = id;
        this.metric = metric;
        for (LeaderboardEntry entry : entries) {
            entry.flaw()
                    .or(() -> Double.isNaN(score(entry))
                            ? Optional.of("its " + metric + " is undefined")
                            : Optional.empty())
                    .ifPresent(flaw -> unranked.put(entry.run().label(), flaw));
        }
        this.ranked = entries.stream()
                .filter(entry -> !unranked.containsKey(entry.run().label()))
                .sorted(Comparator.comparingDouble(this::score)
                        .thenComparing(entry -> entry.run().label()))
                .toList();
        columns.put(metric, Scale.RATE);
        BESIDE.stream()
                .filter(column -> ranked.stream().anyMatch(entry -> entry.has(column.getKey())))
                .forEach(column -> columns.put(column.getKey(), column.getValue()));
        this.inversion = Inversion.of(ranked);
    }

    /** Empty if no run can be ranked. */
    static Optional<Leaderboard> of(String id, List<LeaderboardEntry> entries) {
        return RANKING.stream()
                .filter(metric ->
                        entries.stream().allMatch(entry -> entry.flaw().isPresent() || entry.has(metric)))
                .findFirst()
                .map(metric -> new Leaderboard(id, metric, entries))
                .filter(board -> !board.ranked.isEmpty());
    }

    boolean mentions(ComparedRun run) {
        return unranked.containsKey(run.label())
                || ranked.stream().anyMatch(entry -> entry.run().label().equals(run.label()));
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
            List<String> row = new ArrayList<>(
                    List.of(Long.toString(rank(entry)), entry.run().label()));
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
        List<String> notes = new ArrayList<>();
        if (metric.equals("oiRate") && ranked.size() > 1) {
            notes.add("Mean OI: " + Text.percent(mean()) + "; weighted by claims: " + Scale.RATE.format(weightedMean())
                    + ".");
        }
        inversion.ifPresent(found -> notes.add(found.describe()));
        unranked.forEach((label, flaw) -> notes.add("Not ranked: " + label + ", because " + flaw + "."));
        warnings().forEach(warning -> notes.add("Warning: " + warning));
        return notes;
    }

    ComparisonPage.Table plot() {
        return new ComparisonPage.Table(
                title(),
                String.join(" ", notes()),
                ranked.stream()
                        .map(entry -> new ComparisonPage.Row(entry.run().label(), estimates(entry)))
                        .toList());
    }

    ObjectNode json() {
        ObjectNode json = Json.object().put("id", id).put("rankedBy", metric);
        ArrayNode rows = json.putArray("rows");
        ranked.forEach(entry -> rows.addObject()
                .put("rank", rank(entry))
                .put("label", entry.run().label())
                .set("metrics", EstimateJson.of(estimates(entry))));
        unranked.forEach(json.putObject("unranked")::put);
        if (metric.equals("oiRate")) {
            json.put("meanOiRate", mean()).put("weightedMeanOiRate", EstimateJson.number(weightedMean()));
        }
        inversion.ifPresent(found -> json.set("selfReport", found.json()));
        warnings().forEach(json.putArray("warnings")::add);
        return json;
    }

    private List<String> warnings() {
        List<String> warnings = new ArrayList<>();
        differences("datasets", LeaderboardEntry::dataset)
                .or(() -> ranked.stream()
                                        .map(LeaderboardEntry::coverage)
                                        .distinct()
                                        .count()
                                > 1
                        ? Optional.of(
                                "The datasets differ, so the rates may not be comparable: they cover different items.")
                        : Optional.empty())
                .ifPresent(warnings::add);
        differences(
                        "judges",
                        entry -> entry.run().judge().isEmpty()
                                ? "none"
                                : entry.run().judge())
                .ifPresent(warnings::add);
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
                        aspect,
                        TreeMap::new,
                        Collectors.mapping(entry -> entry.run().label(), Collectors.toList())));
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

    private double mean() {
        return ranked.stream().mapToDouble(this::score).average().orElseThrow();
    }

    private double weightedMean() {
        List<Tally> tallies = ranked.stream()
                .flatMap(entry -> entry.rate(metric).tally().stream())
                .toList();
        return tallies.size() < ranked.size() ? Double.NaN : Tally.sum(tallies).ratio();
    }
}
