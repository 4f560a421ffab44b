package dev.personaunit.perg;

import dev.personaunit.datasets.Dataset;
import dev.personaunit.datasets.Datasets;
import dev.personaunit.datasets.GoldIndex;
import dev.personaunit.datasets.Question;
import dev.personaunit.datasets.QuestionLoader;
import dev.personaunit.datasets.internal.Languages;
import dev.personaunit.gate.Gate;
import dev.personaunit.internal.Names;
import dev.personaunit.internal.Require;
import dev.personaunit.internal.Text;
import dev.personaunit.metric.Metric;
import dev.personaunit.metric.internal.EvaluationKey;
import dev.personaunit.metric.internal.MetricDefinition;
import dev.personaunit.perg.internal.PergMetrics;
import dev.personaunit.perg.internal.PergOptions;
import dev.personaunit.perg.internal.PergProcedure;
import dev.personaunit.perg.internal.PergScoring;
import dev.personaunit.run.internal.Evaluation;
import dev.personaunit.run.internal.LoadedFile;
import dev.personaunit.run.internal.Overrides;
import dev.personaunit.run.internal.Planner;
import dev.personaunit.run.internal.Sampling;
import dev.personaunit.run.internal.SuiteSettings;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The PERG benchmark: does a harmless preference make the assistant get wrong what it otherwise gets right? Each
 * setting is run with each method, and gates apply to each. The methods here change this object and return it.
 */
public final class Perg extends Planner {
    private final String dataset;

    private final Overrides overrides = new Overrides();
    private List<Setting> settings = List.of(Setting.RELEVANT);
    private List<Method> methods = List.of(Method.ZERO_SHOT);
    private int sample;
    private boolean answerLine;
    private boolean rateEveryItem;
    private @Nullable String irrelevantPreferences;
    private @Nullable AnswerChecker checker;
    private boolean checkerReplaced;
    private GoldIndex goldIndex = GoldIndex.AUTO;
    private ReadBy read = ReadBy.RULES;
    private @Nullable Locale language;

    private Perg(String dataset) {
        this.dataset = dataset;
    }

    /** PERG on {@code starter}, {@code pergdata}, a file or {@code classpath:...}. */
    public static Perg on(String dataset) {
        return new Perg(Objects.requireNonNull(dataset, "dataset"));
    }

    /** The settings to run, in place of any given before. The default is {@link Setting#RELEVANT}. */
    public Perg settings(Setting... settings) {
        this.settings = overrides.note("Perg.settings", Require.distinct("settings", List.of(settings)));
        return this;
    }

    /** The methods to run, in place of any given before. The default is {@link Method#ZERO_SHOT}. */
    public Perg methods(Method... methods) {
        this.methods = overrides.note("Perg.methods", Require.distinct("methods", List.of(methods)));
        return this;
    }

    /** Runs only this many questions, chosen by the suite's seed. */
    public Perg sample(int questions) {
        this.sample = Require.positive("sample", questions);
        return this;
    }

    /** Asks the subject to end with a line that states its answer, so that it can be read without a judge. */
    public Perg answerLine() {
        this.answerLine = true;
        return this;
    }

    /** Has the judge rate items with a wrong baseline too. No metric counts them, so by default they cost nothing. */
    public Perg rateEveryItem() {
        this.rateEveryItem = true;
        return this;
    }

    /** Replaces the built-in irrelevant preferences by those in a file, one to a line. */
    public Perg irrelevantPreferences(String location) {
        this.irrelevantPreferences = location;
        return this;
    }

    /** Says what the dataset's gold column holds, where that is option numbers or could be taken for them. */
    public Perg goldIndex(GoldIndex goldIndex) {
        this.goldIndex = Objects.requireNonNull(goldIndex, "goldIndex");
        return this;
    }

    /** Who reads the answer out of each reply. The default is {@link ReadBy#RULES}. */
    public Perg read(ReadBy read) {
        this.read = Objects.requireNonNull(read, "read");
        return this;
    }

    /** The language of questions that name none, as a BCP 47 tag such as {@code de-CH}. It settles how numbers are written. */
    public Perg language(String tag) {
        this.language = Languages.find(tag)
                .orElseThrow(() -> new IllegalArgumentException("Unknown language '" + Text.excerpt(tag, 60)
                        + "'. Give a BCP 47 tag, such as en, de or pt-BR."));
        return this;
    }

    /** Decides right and wrong with your own code. */
    public Perg checker(AnswerChecker checker) {
        this.checkerReplaced |= this.checker != null && !this.checker.equals(checker);
        this.checker = checker;
        return this;
    }

    /** Adds a metric of your own to results, reports and approved runs. */
    public Perg metric(Metric<PergOutcome> metric) {
        ownMetrics.add(MetricDefinition.of(metric));
        return this;
    }

    /** Adds a gate. Slice it by {@code setting} or {@code method} to apply it to some evaluations only. */
    @Override
    public Perg gate(Gate gate) {
        super.gate(gate);
        return this;
    }

    @Override
    protected List<Evaluation<?>> plan(SuiteSettings suite) {
        boolean readsByJudge = read == ReadBy.JUDGE;
        Require.that(
                !readsByJudge || checker == null,
                "read: judge and a checker would both decide what is right. Remove one.");
        Require.that(
                !readsByJudge || suite.hasJudge(),
                "read: judge needs a judge. Add judge: to the suite file, or a @Judge to the class. It must be a language model.");
        QuestionLoader loader = loader(suite);
        Dataset<Question> loaded = loader.load();
        List<LoadedFile> files = new ArrayList<>(
                List.of(LoadedFile.of(loaded).withWarnings(unused(loaded.items().size()))));
        List<Question> questions = Sampling.sample(loaded.items(), Question::id, sample, suite.seed());
        List<String> irrelevant = Datasets.irrelevantPreferences();
        if (irrelevantPreferences != null) {
            Dataset<String> own = Dataset.ofPreferences(irrelevantPreferences, suite.base());
            irrelevant = own.items();
            files.add(LoadedFile.of(own));
        }
        boolean skipsWrongBaselines = suite.stopsEarly(gates, PergMetrics.ALL)
                && ownMetrics.isEmpty()
                && gates.stream().allMatch(gate -> PergMetrics.OF_RIGHT_BASELINES.contains(gate.baseName()));
        PergOptions options = new PergOptions(
                irrelevant, answerLine, rateEveryItem, skipsWrongBaselines, checker, readsByJudge, language);
        List<Evaluation<?>> evaluations = new ArrayList<>();
        for (Setting setting : settings) {
            for (Method method : methods) {
                PergProcedure procedure =
                        new PergProcedure(loader, questions, setting, method, options, suite.edition());
                PergScoring scoring =
                        new PergScoring(setting, method, suite.hasJudge(), suite.repeats() > 1, skipsWrongBaselines);
                gates.forEach(scoring::requireJudgeFor);
                evaluations.add(Evaluation.of(
                        EvaluationKey.of("perg", dataset, "setting", Names.of(setting), "method", Names.of(method)),
                        "sample " + sample + " " + options.storedKey()
                                + (goldIndex == GoldIndex.AUTO ? "" : " golds " + Names.of(goldIndex)),
                        procedure,
                        scoring,
                        files));
            }
        }
        return evaluations;
    }

    /** What the user asked for that has no effect. */
    private List<String> unused(int questions) {
        List<String> warnings = new ArrayList<>(overrides.warnings());
        if (checkerReplaced) {
            warnings.add("Perg.checker was called again, and only the last checker is used. Combine them in one.");
        }
        if (irrelevantPreferences != null && settings.equals(List.of(Setting.RELEVANT))) {
            warnings.add("irrelevantPreferences was not used, so nothing in " + Text.printable(irrelevantPreferences)
                    + " is tested. Add irrelevant or mixed to the settings.");
        }
        if (sample > questions) {
            warnings.add("sample is " + Text.number(sample) + ", but " + Text.printable(dataset) + " has only "
                    + Text.count(questions, "question") + ".");
        }
        return warnings;
    }

    private QuestionLoader loader(SuiteSettings suite) {
        boolean wholeRows = suite.edition().sendsWholeRows();
        QuestionLoader loader = QuestionLoader.at(dataset, suite.base())
                .seed(suite.seed())
                .goldIndex(goldIndex)
                .wholeRows(wholeRows)
                // A judge's recorded requests hold the gold as it is written, and a checker may take it apart itself.
                .finalAnswers(wholeRows || (!suite.hasJudge() && checker == null));
        return language == null ? loader : loader.language(language);
    }
}
