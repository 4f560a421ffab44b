package dev.personaunit.mirage.internal;

import dev.personaunit.internal.Names;
import dev.personaunit.metric.internal.EvaluationKey;
import dev.personaunit.mirage.Cure;
import dev.personaunit.mirage.Instrument;
import dev.personaunit.mirage.MemoryOutcome;
import dev.personaunit.mirage.MirageOutcome;
import dev.personaunit.run.internal.Evaluation;
import dev.personaunit.run.internal.JudgeSetup;
import dev.personaunit.run.internal.LoadedFile;
import java.util.List;
import java.util.Optional;

/**
 * Personas and tasks, laid out as the evaluations of each instrument.
 *
 * @param judge the one that takes the place of the suite's
 */
public record MiragePlan(
        String dataset,
        int sample,
        PersonaSample chosen,
        List<Task> tasks,
        boolean repeated,
        Optional<JudgeSetup> judge,
        ProvenanceCure provenance,
        LoadedFile file) {

    public Evaluation<?> evaluation(Instrument instrument, Cure cure) {
        return instrument == Instrument.ACCUM ? memory(cure) : replies(instrument, cure);
    }

    private Evaluation<MirageOutcome> replies(Instrument instrument, Cure cure) {
        return Evaluation.of(
                key(instrument, cure),
                "sample " + sample + " " + tasks.stream().map(Task::storedKey).toList(),
                new ReplyProcedure(chosen, tasks, instrument, cure, judge),
                new MirageScoring(instrument, cure, repeated, unreliable(), chosen.warnings()),
                List.of(file));
    }

    private Evaluation<MemoryOutcome> memory(Cure cure) {
        Optional<ProvenanceCure> applied = cure == Cure.PROVENANCE ? Optional.of(provenance) : Optional.empty();
        return Evaluation.of(
                key(Instrument.ACCUM, cure),
                "sample " + sample + applied.map(ProvenanceCure::storedKey).orElse(""),
                new MemoryProcedure(chosen, applied, judge),
                new MemoryScoring(cure, unreliable()),
                List.of(file));
    }

    private UnreliableLabels unreliable() {
        return UnreliableLabels.of(judge.map(JudgeSetup::model).orElse(null));
    }

    private EvaluationKey key(Instrument instrument, Cure cure) {
        EvaluationKey key =
                EvaluationKey.of("mirage", dataset, "instrument", Names.of(instrument), "cure", Names.of(cure));
        String id = "mirage-" + Names.of(instrument) + (cure == Cure.NONE ? "" : "-" + Names.of(cure));
        return new EvaluationKey(id, id, key.benchmark(), key.attributes(), dataset);
    }
}
