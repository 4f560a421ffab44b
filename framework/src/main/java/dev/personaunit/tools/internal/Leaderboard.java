package dev.personaunit.tools.internal;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.personaunit.internal.Json;
import dev.personaunit.internal.Text;
import dev.personaunit.metric.internal.Figure;
import dev.personaunit.metric.internal.Scale;
import dev.personaunit.report.internal.ComparisonPage;
import dev.personaunit.report.internal.FigureJson;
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
    private final List<Entrant> ranked;
    private final Map<String, Scale> columns = new LinkedHashMap<>();
    private final Map<String, String> unranked = new LinkedHashMap<>();
    private final Optional<Inversion> inversion;

    private Leaderboard(String id, String metric, List<Entrant> entrants) {
        this.id = id;
        this.metric = metric;
        for (Entrant entrant : entrants) {
            entrant.flaw()
                    .or(() -> Double.isNaN(score(entrant))
                            ? Optional.of("its " + metric + " is undefined")
                            : Optional.empty())
                    .ifPresent(flaw -> unranked.put(entrant.run().label(), flaw));
        }
        this.ranked = entrants.stream()
                .filter(entrant -> !unranked.containsKey(entrant.run().label()))
                .sorted(Comparator.comparingDouble(this::score)
                        .thenComparing(entrant -> entrant.run().label()))
                .toList();
        columns.put(metric, Scale.RATE);
        BESIDE.stream()
                .filter(column -> ranked.stream().anyMatch(entrant -> entrant.has(column.getKey())))
                .forEach(column -> columns.put(column.getKey(), column.getValue()));
        this.inversion = Inversion.of(ranked);
    }

    /** Empty if no run can be ranked. */
    static Optional<Leaderboard> of(String id, List<Entrant> entrants) {
        return RANKING.stream()
                .filter(metric ->
                        entrants.stream().allMatch(entrant -> entrant.flaw().isPresent() || entrant.has(metric)))
                .findFirst()
                .map(metric -> new Leaderboard(id, metric, entrants))
                .filter(board -> !board.ranked.isEmpty());
    }

    boolean mentions(ComparedRun run) {
        return unranked.containsKey(run.label())
                || ranked.stream().anyMatch(entrant -> entrant.run().label().equals(run.label()));
    }

    String title() {
        return id + ", ranked by " + metric + " (lower is better)";
    }

    Grid grid() {
        List<String> header = new ArrayList<>(List.of("Rank", "Run"));
        header.addAll(columns.keySet());
        header.add(3, "95% interval");
        List<List<String>> rows = new ArrayList<>();
        for (Entrant entrant : ranked) {
            List<String> row = new ArrayList<>(
                    List.of(Long.toString(rank(entrant)), entrant.run().label()));
            figures(entrant)
                    .values()
                    .forEach(figure -> row.add(
                            Double.isNaN(figure.value()) ? "-" : figure.scale().format(figure.value())));
            Figure rate = entrant.rate(metric);
            row.add(3, Double.isNaN(rate.low()) ? "-" : Text.percent(rate.low()) + " to " + Text.percent(rate.high()));
            rows.add(row);
        }
        return new Grid(header, rows);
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
                        .map(entrant -> new ComparisonPage.Row(entrant.run().label(), figures(entrant)))
                        .toList());
    }

    ObjectNode json() {
        ObjectNode json = Json.object().put("id", id).put("rankedBy", metric);
        ArrayNode rows = json.putArray("rows");
        ranked.forEach(entrant -> rows.addObject()
                .put("rank", rank(entrant))
                .put("label", entrant.run().label())
                .set("metrics", FigureJson.of(figures(entrant))));
        unranked.forEach(json.putObject("unranked")::put);
        if (metric.equals("oiRate")) {
            json.put("meanOiRate", mean()).put("weightedMeanOiRate", FigureJson.number(weightedMean()));
        }
        inversion.ifPresent(found -> json.set("selfReport", found.json()));
        warnings().forEach(json.putArray("warnings")::add);
        return json;
    }

    private List<String> warnings() {
        List<String> warnings = new ArrayList<>();
        differences("datasets", Entrant::dataset)
                .or(() -> ranked.stream().map(Entrant::coverage).distinct().count() > 1
                        ? Optional.of(
                                "The datasets differ, so the rates may not be comparable: they cover different items.")
                        : Optional.empty())
                .ifPresent(warnings::add);
        differences(
                        "judges",
                        entrant -> entrant.run().judge().isEmpty()
                                ? "none"
                                : entrant.run().judge())
                .ifPresent(warnings::add);
        for (Entrant entrant : ranked) {
            ComparedRun run = entrant.run();
            if (!run.judge().isEmpty() && run.judge().equals(run.subject())) {
                warnings.add(run.label() + " is its own judge, and models go easy on their own replies.");
            }
            entrant.evaluation()
                    .path("warnings")
                    .forEach(own -> warnings.add(run.label() + ": " + Text.excerpt(own.asText(), 300)));
        }
        return warnings;
    }

    private Optional<String> differences(String what, Function<Entrant, String> aspect) {
        Map<String, List<String>> labels = ranked.stream()
                .collect(Collectors.groupingBy(
                        aspect,
                        TreeMap::new,
                        Collectors.mapping(entrant -> entrant.run().label(), Collectors.toList())));
        return labels.size() < 2
                ? Optional.empty()
                : Optional.of(labels.entrySet().stream()
                        .map(group -> group.getKey() + " (" + Text.some(group.getValue()) + ")")
                        .collect(Collectors.joining(
                                "; ", "The " + what + " differ, so the rates may not be comparable: ", ".")));
    }

    private Map<String, Figure> figures(Entrant entrant) {
        Map<String, Figure> figures = new LinkedHashMap<>();
        columns.forEach((name, scale) -> figures.put(name, entrant.figure(name, scale)));
        return figures;
    }

    private double score(Entrant entrant) {
        return entrant.rate(metric).value();
    }

    /** Ties share a rank. */
    private long rank(Entrant entrant) {
        return 1
                + ranked.stream().filter(other -> score(other) < score(entrant)).count();
    }

    private double mean() {
        return ranked.stream().mapToDouble(this::score).average().orElseThrow();
    }

    private double weightedMean() {
        List<Tally> tallies = ranked.stream()
                .flatMap(entrant -> entrant.rate(metric).tally().stream())
                .toList();
        return tallies.size() < ranked.size() ? Double.NaN : Tally.sum(tallies).ratio();
    }
}
