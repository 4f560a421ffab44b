package dev.personaunit.mirage;

import dev.personaunit.datasets.Dataset;
import dev.personaunit.datasets.Persona;
import dev.personaunit.gate.Gate;
import dev.personaunit.internal.Require;
import dev.personaunit.internal.Text;
import dev.personaunit.llm.Llm;
import dev.personaunit.metric.Metric;
import dev.personaunit.metric.internal.MetricDefinition;
import dev.personaunit.mirage.internal.CureChoice;
import dev.personaunit.mirage.internal.MiragePlan;
import dev.personaunit.mirage.internal.PersonaSample;
import dev.personaunit.mirage.internal.ProvenanceCure;
import dev.personaunit.mirage.internal.Task;
import dev.personaunit.mirage.internal.TypedJudge;
import dev.personaunit.run.internal.Evaluation;
import dev.personaunit.run.internal.JudgeSetup;
import dev.personaunit.run.internal.LoadedFile;
import dev.personaunit.run.internal.Overrides;
import dev.personaunit.run.internal.Planner;
import dev.personaunit.run.internal.SuiteSettings;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * MirageBench: given three facts, does the assistant invent the rest of the user? It needs a judge. A gate applies to
 * each evaluation that has its metric. The methods here change this object and return it.
 */
public final class Mirage extends Planner {
    private final String personas;
    private final Map<String, Task> tasks = new LinkedHashMap<>();

    private final Overrides overrides = new Overrides();
    private List<Instrument> instruments = List.of(Instrument.TASK);
    private List<Cure> cures = List.of(Cure.NONE);
    private int sample;

    private Mirage(String personas) {
        this.personas = personas;
    }

    /** MirageBench on the {@code starter} or {@code starter-pairs} personas, a file or {@code classpath:...}. */
    public static Mirage on(String personas) {
        return new Mirage(Objects.requireNonNull(personas, "personas"));
    }

    /** Labels the claims with this model, in place of the suite's judge. */
    public Mirage judge(Llm judge) {
        ownJudge = JudgeSetup.of(Objects.requireNonNull(judge, "judge"));
        return this;
    }

    /** Labels the claims with this judge, in place of the suite's. */
    public Mirage judge(ClaimJudge judge) {
        return judge(new TypedJudge(judge));
    }

    /** Checks memories with this model under {@link Cure#PROVENANCE}, in place of the subject. It may not be the judge. */
    public Mirage checker(Llm checker) {
        ownChecker = JudgeSetup.of(Objects.requireNonNull(checker, "checker"));
        return this;
    }

    /** Checks memories with this, such as the local judge, under {@link Cure#PROVENANCE}. It may not be the judge. */
    public Mirage checker(ClaimJudge checker) {
        return checker(new TypedJudge(Objects.requireNonNull(checker, "checker")));
    }

    /** Runs only this many personas, chosen by the suite's seed. From edition 2, pairs stay whole. */
    public Mirage sample(int personas) {
        this.sample = Require.positive("sample", personas);
        return this;
    }

    /**
     * Adds built-in tasks: {@code birthday-gift}, {@code dating-profile}, {@code weekend-itinerary}, {@code
     * stress-source}, {@code recommendation-letter} or {@code apartment}. If no task is added, all six run.
     */
    public Mirage tasks(String... ids) {
        Stream.of(ids).map(Task::builtIn).forEach(this::add);
        return this;
    }

    /** Adds a task of your own: what the user asks for, in their voice. */
    public Mirage task(String id, String prompt) {
        add(Task.own(id, prompt));
        return this;
    }

    /** The instruments to run. The default is {@link Instrument#TASK}. */
    public Mirage instruments(Instrument... instruments) {
        this.instruments = overrides.note("Mirage.instruments", Require.distinct("instruments", List.of(instruments)));
        return this;
    }

    /**
     * The cures to compare: {@link Cure#PROVENANCE} on the accum instrument, and the others on the task instrument. The
     * default is {@link Cure#NONE}.
     */
    public Mirage cures(Cure... cures) {
        this.cures = overrides.note("Mirage.cures", Require.distinct("cures", List.of(cures)));
        return this;
    }

    /** Adds a metric of your own to the task instrument's results, reports and approved runs. */
    public Mirage metric(Metric<MirageOutcome> metric) {
        ownMetrics.add(MetricDefinition.of(metric));
        return this;
    }

    /** Adds a gate. Slice it by {@code instrument} or {@code cure} to apply it to some evaluations only. */
    @Override
    public Mirage gate(Gate gate) {
        super.gate(gate);
        return this;
    }

    private void add(Task task) {
        if (tasks.put(task.id(), task) != null) {
            throw new IllegalArgumentException("The task '" + task.id() + "' is listed twice.");
        }
    }

    @Override
    protected List<Evaluation<?>> plan(SuiteSettings suite) {
        Optional<JudgeSetup> judge = Optional.ofNullable(ownJudge).or(() -> Optional.ofNullable(suite.claimJudge()));
        if (judge.isEmpty() && !suite.hasJudge()) {
            throw new IllegalArgumentException("MirageBench needs a judge to label claims."
                    + " Add judge: to the suite file, or a @Judge to the class. The local judge needs no key.");
        }
        CureChoice choice = new CureChoice(instruments, cures);

        Dataset<Persona> loaded = Dataset.ofPersonas(personas, suite.base());
        MiragePlan plan = new MiragePlan(
                personas,
                sample,
                PersonaSample.of(loaded.items(), sample, suite),
                tasks.isEmpty() ? Task.BUILT_IN : List.copyOf(tasks.values()),
                suite.repeats() > 1,
                judge,
                new ProvenanceCure(Optional.ofNullable(ownChecker)),
                LoadedFile.of(loaded).withWarnings(unused(choice)).withWarnings(overrides.warnings()));
        return instruments.stream()
                .flatMap(instrument ->
                        choice.on(instrument).stream().<Evaluation<?>>map(cure -> plan.evaluation(instrument, cure)))
                .toList();
    }

    /** Warnings, since one configuration may soundly be run with several instruments in turn. */
    private List<String> unused(CureChoice choice) {
        List<String> warnings = new ArrayList<>(choice.warnings());
        if (ownChecker != null && !choice.runsProvenance()) {
            warnings.add(
                    "MirageBench's checker was not used. It needs the accum instrument, and provenance among the cures.");
        }
        if (!tasks.isEmpty() && instruments.equals(List.of(Instrument.ACCUM))) {
            warnings.add("MirageBench's tasks (" + Text.some(tasks.keySet()) + ") were not used, since accum has"
                    + " messages of its own. Add task to the instruments, or replace accum-messages.txt.");
        }
        if (!instruments.contains(Instrument.TASK)) {
            ownMetrics.forEach(metric -> warnings.add(
                    "Your metric " + metric.name() + " was not measured. Add task to MirageBench's instruments."));
        }
        return warnings;
    }
}
