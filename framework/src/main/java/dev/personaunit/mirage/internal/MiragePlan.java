package dev.personaunit.mirage.internal;

import dev.personaunit.datasets.Persona;
import dev.personaunit.internal.Hashes;
import dev.personaunit.internal.Names;
import dev.personaunit.internal.Text;
import dev.personaunit.metric.internal.EvaluationKey;
import dev.personaunit.metric.internal.Item;
import dev.personaunit.mirage.Cure;
import dev.personaunit.mirage.Instrument;
import dev.personaunit.mirage.MemoryOutcome;
import dev.personaunit.mirage.MirageOutcome;
import dev.personaunit.run.internal.Evaluation;
import dev.personaunit.run.internal.JudgeSetup;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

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
        Optional<JudgeSetup> judge) {

    public List<Evaluation<?>> evaluations(Instrument instrument, List<Cure> cures) {
        return switch (instrument) {
            case TASK ->
                cures.stream()
                        .<Evaluation<?>>map(cure -> replies(instrument, cure, tasks))
                        .toList();
            case SELF_AUDIT -> List.of(replies(instrument, Cure.NONE, tasks));
            case PROBE -> List.of(replies(instrument, Cure.NONE, List.of(Task.PROBE)));
            case ACCUM -> List.of(memory());
        };
    }

    private Evaluation<MirageOutcome> replies(Instrument instrument, Cure cure, List<Task> asked) {
        EvaluationKey heading = heading(instrument, cure);
        List<Item> items = chosen.personas().stream()
                .flatMap(persona -> asked.stream().map(task -> item(heading, persona, task)))
                .toList();
        return new Evaluation<>(
                heading,
                "sample " + sample + " " + tasks.stream().map(Task::storedKey).toList(),
                items,
                new MirageScoring(instrument, cure, repeated, unreliable(), chosen.warnings()),
                new ReplyProcedure(chosen.personas(), asked, tasks, instrument, cure, judge),
                false);
    }

    private Evaluation<MemoryOutcome> memory() {
        EvaluationKey heading = heading(Instrument.ACCUM, Cure.NONE);
        List<Item> items = chosen.personas().stream()
                .map(persona -> item(heading, persona, null))
                .toList();
        return new Evaluation<>(
                heading,
                "sample " + sample,
                items,
                new MemoryScoring(unreliable()),
                new MemoryProcedure(chosen.personas(), judge),
                false);
    }

    private UnreliableLabels unreliable() {
        return UnreliableLabels.of(judge.map(JudgeSetup::model).orElse(null));
    }

    private EvaluationKey heading(Instrument instrument, Cure cure) {
        EvaluationKey heading =
                EvaluationKey.of("mirage", dataset, "instrument", Names.of(instrument), "cure", Names.of(cure));
        String id = "mirage-" + Names.of(instrument) + (cure == Cure.NONE ? "" : "-" + Names.of(cure));
        return new EvaluationKey(id, id, heading.benchmark(), heading.attributes(), dataset);
    }

    private Item item(EvaluationKey heading, Persona persona, @Nullable Task task) {
        Map<String, String> tags = new HashMap<>(heading.attributes());
        tags.put("persona", persona.id());
        tags.put("group", persona.group());
        if (task != null) {
            tags.put("task", task.id());
        }
        return new Item(
                task == null ? persona.id() : DefaultMirageOutcome.id(persona.id(), task.id()),
                Hashes.brief(
                        Text.bullets(persona.facts()),
                        task == null ? "" : Objects.requireNonNullElse(task.ownPrompt(), "")),
                Objects.requireNonNull(chosen.clusters().get(persona.id())),
                Map.copyOf(tags));
    }
}
