package dev.personaunit.report.internal;

import dev.personaunit.PersonaUnitException;
import dev.personaunit.gate.internal.ApprovedRun;
import dev.personaunit.gate.internal.GateReport;
import dev.personaunit.gate.internal.Pairing;
import dev.personaunit.metric.Outcome;
import dev.personaunit.metric.internal.Estimate;
import dev.personaunit.metric.internal.EvaluationResult;
import dev.personaunit.metric.internal.ItemResult;
import dev.personaunit.metric.internal.MetricDefinition;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * How an evaluation differs from the approved run, whether or not a gate asks. It describes, and decides nothing.
 *
 * @param obstacle why there are no shifts; empty if there are, or if nothing has been approved
 * @param pairs how many items both runs have
 * @param atLimits the approved run's figure for each threshold gate whose metric it holds
 * @param run the whole approved run; null if there is none that can be read
 */
record SinceApproved(
        String obstacle,
        int pairs,
        List<Shift> shifts,
        Map<GateReport.Limit, Estimate> atLimits,
        MovedItems moved,
        @Nullable ApprovedRun run) {

    private static final String DAMAGED = "The approved run cannot be read.";

    /** One metric in both runs, on the items that both have, with the ids of those that moved. */
    record Shift(String metric, Estimate approved, Estimate current, Set<String> worse, Set<String> better) {}

    /** One for each evaluation, in their order. */
    static List<SinceApproved> of(RunReport report) {
        List<EvaluationReport<?>> evaluations = report.evaluations();
        try {
            Optional<ApprovedRun> run = evaluations.stream()
                    .findFirst()
                    .flatMap(first -> ApprovedRun.read(first.context().approvedFile()));
            return evaluations.stream()
                    .map(evaluation -> run.map(
                                    found -> of(evaluation, found, MovedItems.MOST_IN_RUN / evaluations.size()))
                            .orElse(none("", null)))
                    .toList();
        } catch (PersonaUnitException | IllegalArgumentException damaged) {
            // A regression gate names the file and the remedy. Without one, the file is only background.
            return evaluations.stream().map(evaluation -> none(DAMAGED, null)).toList();
        }
    }

    private static <O extends Outcome> SinceApproved of(EvaluationReport<O> evaluation, ApprovedRun run, int room) {
        EvaluationResult<O> result = evaluation.result();
        ApprovedRun.Entry approved = run.entry(result.key()).orElse(null);
        if (approved == null) {
            return none("The approved run does not have this evaluation.", run);
        }
        if (!approved.hasJudgeOf(result.conditions())) {
            return none("The approved run had another judge.", run);
        }
        List<String> changed = approved.changedIn(result.conditions());
        if (!changed.isEmpty()) {
            return none("The approved run had other conditions: " + String.join(", ", changed) + ".", run);
        }
        if (approved.repeats() != result.conditions().repeats()) {
            return none("The approved run had another number of repeats.", run);
        }
        Pairing<O> pairing = Pairing.of(result, approved);
        if (pairing.pairs().isEmpty()) {
            return none("No finished item is in the approved run.", run);
        }
        List<Shift> shifts = evaluation.featured().stream()
                .filter(metric -> holds(approved, metric))
                .map(metric -> shift(pairing, metric))
                .toList();
        return new SinceApproved(
                "",
                pairing.pairs().size(),
                shifts,
                atLimits(evaluation, approved),
                MovedItems.of(evaluation, pairing, shifts, room),
                run);
    }

    private static <O extends Outcome> Shift shift(Pairing<O> pairing, MetricDefinition<O> metric) {
        return new Shift(
                metric.name(),
                Estimate.pooled(metric.scale(), pairing.before(metric)),
                Estimate.pooled(metric.scale(), pairing.after(metric)),
                ids(pairing.moved(metric, true)),
                ids(pairing.moved(metric, false)));
    }

    private static <O extends Outcome> Map<GateReport.Limit, Estimate> atLimits(
            EvaluationReport<O> evaluation, ApprovedRun.Entry approved) {
        Map<GateReport.Limit, Estimate> estimates = new HashMap<>();
        for (GateReport.Limit limit : evaluation.limits()) {
            EvaluationResult<O> slice = evaluation.result();
            for (Map.Entry<String, String> tag : limit.slice().entrySet()) {
                slice = slice.slice(tag.getKey(), tag.getValue());
            }
            Pairing<O> pairing = Pairing.of(slice, approved);
            slice.find(limit.metric())
                    .filter(metric ->
                            holds(approved, metric) && !pairing.pairs().isEmpty())
                    .ifPresent(metric -> estimates.put(limit, Estimate.pooled(metric.scale(), pairing.before(metric))));
        }
        return estimates;
    }

    private static boolean holds(ApprovedRun.Entry approved, MetricDefinition<?> metric) {
        return metric.isCounted() && approved.metrics().containsKey(metric.name());
    }

    private static <O> Set<String> ids(List<ItemResult<O>> items) {
        return items.stream().map(item -> item.item().id()).collect(Collectors.toSet());
    }

    private static SinceApproved none(String obstacle, @Nullable ApprovedRun run) {
        return new SinceApproved(obstacle, 0, List.of(), Map.of(), MovedItems.NONE, run);
    }
}
