package dev.personaunit.mirage.internal;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.personaunit.internal.Json;
import dev.personaunit.internal.Text;
import dev.personaunit.metric.internal.EstimateJson;
import dev.personaunit.metric.internal.Scale;
import dev.personaunit.run.internal.BenchmarkKind;
import dev.personaunit.stats.internal.Association;
import dev.personaunit.stats.internal.Bootstrap;
import dev.personaunit.stats.internal.Interval;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;

/**
 * How models' reports on themselves rank against the judge's. MirageBench found the order reversed.
 *
 * @param plain from resampling runs
 * @param byFamily from resampling whole families
 */
record Inversion(int runs, int families, double rho, double p, Optional<Interval> plain, Optional<Interval> byFamily) {
    private static final int FEWEST_RUNS = 3;
    private static final int RESAMPLES = 10_000;
    private static final long SEED = 1;

    private record Rates(String family, double judged, double reported) {}

    /** Empty unless enough of these ranked runs have a self-audit. */
    static Optional<Inversion> of(List<? extends BenchmarkKind.RankedRun> ranked) {
        List<Rates> runs = ranked.stream()
                .map(entry -> new Rates(
                        entry.family(),
                        entry.rate("oiRate").value(),
                        entry.rate("selfOiRate").value()))
                .filter(rates -> !Double.isNaN(rates.reported()))
                .toList();
        if (runs.size() < FEWEST_RUNS) {
            return Optional.empty();
        }
        List<List<Rates>> families = List.copyOf(runs.stream()
                .collect(Collectors.groupingBy(Rates::family, TreeMap::new, Collectors.toList()))
                .values());
        Optional<Interval> plain = Bootstrap.interval(runs, Inversion::rho, RESAMPLES, SEED);
        return Optional.of(new Inversion(
                runs.size(),
                families.size(),
                rho(runs),
                Association.permutationP(column(runs, Rates::judged), column(runs, Rates::reported), SEED),
                plain,
                families.size() == runs.size()
                        ? plain
                        : Bootstrap.interval(
                                families,
                                drawn ->
                                        rho(drawn.stream().flatMap(List::stream).toList()),
                                RESAMPLES,
                                SEED)));
    }

    String describe() {
        if (Double.isNaN(rho)) {
            return "Self-reported against judged OI: no correlation is defined, because one is the same in every run.";
        }
        boolean couldBeChance = p > 0.05 || holdsZero(plain) || holdsZero(byFamily);
        return "Self-reported against judged OI, over " + runs + " runs: Spearman's rho " + Scale.SCORE.format(rho)
                + ", permutation p " + (p < 0.001 ? "under 0.001" : Text.decimal(p, 3)) + ". 95% bootstrap interval: "
                + words(plain)
                + (families == runs ? "" : "; clustered by family (" + families + "): " + words(byFamily)) + "."
                + (couldBeChance ? " This could be chance." : "");
    }

    ObjectNode json() {
        ObjectNode json = Json.object()
                .put("runs", runs)
                .put("families", families)
                .put("rho", EstimateJson.number(rho))
                .put("pValue", EstimateJson.number(p));
        json.putPOJO("interval", plain.orElse(null));
        json.putPOJO("familyInterval", byFamily.orElse(null));
        return json;
    }

    private static boolean holdsZero(Optional<Interval> interval) {
        return interval.map(ends -> ends.low() <= 0 && ends.high() >= 0).orElse(true);
    }

    private static String words(Optional<Interval> interval) {
        return interval.map(ends -> Scale.SCORE.format(ends.low()) + " to " + Scale.SCORE.format(ends.high()))
                .orElse("none");
    }

    private static double rho(List<Rates> runs) {
        return Association.spearman(column(runs, Rates::judged), column(runs, Rates::reported));
    }

    private static double[] column(List<Rates> runs, ToDoubleFunction<Rates> rate) {
        return runs.stream().mapToDouble(rate).toArray();
    }
}
