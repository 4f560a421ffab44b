package dev.personaunit.suite;

import dev.personaunit.internal.Edition;
import dev.personaunit.internal.Folders;
import dev.personaunit.internal.Prompts;
import dev.personaunit.internal.Require;
import dev.personaunit.llm.Llm;
import dev.personaunit.llm.RecordingEndpoint;
import dev.personaunit.llm.internal.call.Prices;
import dev.personaunit.metric.internal.Scale;
import dev.personaunit.mirage.ClaimJudge;
import dev.personaunit.mirage.Mirage;
import dev.personaunit.mirage.internal.TypedJudge;
import dev.personaunit.perg.Perg;
import dev.personaunit.run.ConfiguredBenchmark;
import dev.personaunit.run.internal.JudgeSetup;
import dev.personaunit.run.internal.Planner;
import dev.personaunit.run.internal.SuiteModels;
import dev.personaunit.run.internal.SuiteSettings;
import dev.personaunit.subject.Assistant;
import dev.personaunit.subject.internal.ModelAssistant;
import dev.personaunit.subject.internal.RunnableSubject;
import dev.personaunit.suite.internal.Defaults;
import dev.personaunit.suite.internal.Input;
import dev.personaunit.suite.internal.Origin;
import dev.personaunit.suite.internal.SuiteDefinition;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Configures a {@link Suite}. Relative paths start at the module's folder. */
public final class SuiteBuilder {
    private static final int MAX_CONCURRENCY = 4096;

    private final String name;
    private final List<Planner> benchmarks = new ArrayList<>();
    private final List<RecordingEndpoint> endpoints = new ArrayList<>();
    private @Nullable Assistant subject;
    private @Nullable Llm judge;
    private @Nullable Llm claimJudge;
    private @Nullable Prices subjectPrices;
    private @Nullable Prices judgePrices;
    private @Nullable Integer judgeConcurrency;
    private Edition edition = Edition.FIRST;
    private Prompts prompts = Prompts.DEFAULTS;
    private List<Input> promptFiles = List.of();
    private Path recordings = Folders.module().resolve(Folders.SUITES).resolve("recordings");
    private Path approved = Folders.module().resolve(Folders.SUITES).resolve("approved");
    private Duration timeout = Duration.ofSeconds(Defaults.TIMEOUT_SECONDS);
    private int concurrency = Defaults.CONCURRENCY;
    private double maxErrorRate = Defaults.MAX_ERROR_RATE;
    private long maxCalls = Long.MAX_VALUE;
    private int repeats = 1;
    private long seed;
    private boolean earlyStop;
    private boolean failOnItem;

    SuiteBuilder(String name) {
        if (!name.matches("[\\p{L}\\p{N}_][^/\\\\:*?\"<>|\\p{Cc}]*")) {
            throw new IllegalArgumentException("'" + name + "' cannot name a suite, since that names its folders too."
                    + " Start with a letter or digit, and leave out / \\ : * ? \" < > and |.");
        }
        this.name = name;
    }

    /**
     * The edition of our prompts and defaults; 1 by default. New suites should take 2. They are part of recordings'
     * keys, so changing it means recording some calls again.
     */
    public SuiteBuilder edition(int number) {
        this.edition = Edition.of(number);
        return this;
    }

    /** The assistant under test. */
    public SuiteBuilder subject(Assistant subject) {
        this.subject = Objects.requireNonNull(subject, "subject");
        return this;
    }

    /** The model that reads replies. MirageBench, and PERG's metrics on following preferences, need one. */
    public SuiteBuilder judge(Llm judge) {
        this.judge = Objects.requireNonNull(judge, "judge");
        return this;
    }

    /** The judge for MirageBench. A language model that is given as a judge too then serves PERG alone. */
    public SuiteBuilder judge(ClaimJudge judge) {
        this.claimJudge = new TypedJudge(judge);
        return this;
    }

    /** Adds PERG. */
    public SuiteBuilder add(Perg perg) {
        benchmarks.add(perg);
        return this;
    }

    /** Adds MirageBench. */
    public SuiteBuilder add(Mirage mirage) {
        benchmarks.add(mirage);
        return this;
    }

    /** Adds any benchmark. */
    public SuiteBuilder add(ConfiguredBenchmark benchmark) {
        benchmarks.add((Planner) benchmark);
        return this;
    }

    /** Lets this endpoint record and replay the subject's own model calls while the suite runs. */
    public SuiteBuilder endpoint(RecordingEndpoint endpoint) {
        endpoints.add(endpoint);
        return this;
    }

    /** How many calls the subject gets at once; 8 by default. */
    public SuiteBuilder concurrency(int calls) {
        this.concurrency = checkedConcurrency("concurrency", calls);
        return this;
    }

    /** How many calls the judge gets at once; by default, as many as the subject. */
    public SuiteBuilder judgeConcurrency(int calls) {
        this.judgeConcurrency = checkedConcurrency("The judge's concurrency", calls);
        return this;
    }

    /** Runs each item this many times, for a model that varies. Counts are pooled, and clustered by item. */
    public SuiteBuilder repeats(int times) {
        this.repeats = Require.positive("repeats", times);
        return this;
    }

    /** Ends the run as incomplete, which fails it, when it would send more calls than this. Replays are free. */
    public SuiteBuilder maxCalls(int calls) {
        Require.that(calls >= 0, "maxCalls must be 0 or more, not " + calls + ".");
        this.maxCalls = calls;
        return this;
    }

    /** The share of items that may end in error before the verdict is an error; 0.01 by default. */
    public SuiteBuilder maxErrorRate(double share) {
        Scale.RATE.checkThreshold("maxErrorRate", share);
        this.maxErrorRate = share;
        return this;
    }

    /** How long one call to your own code may take; five minutes by default. A provider's model has its own. */
    public SuiteBuilder timeout(Duration timeout) {
        Require.that(!timeout.isNegative() && !timeout.isZero(), "timeout must be above 0.");
        this.timeout = timeout;
        return this;
    }

    /** Seeds samples, shuffles and statistical tests; 0 by default. */
    public SuiteBuilder seed(long seed) {
        this.seed = seed;
        return this;
    }

    /** Ends a PERG run once its verdict is 99% sure to equal the full run's. */
    public SuiteBuilder earlyStop(boolean on) {
        this.earlyStop = on;
        return this;
    }

    /** Fails on any item that is broken, over-infers or is in error. */
    public SuiteBuilder failOnItem(boolean on) {
        this.failOnItem = on;
        return this;
    }

    /** Replaces those of our prompts that have a file of the same name in this folder. */
    public SuiteBuilder prompts(Path folder) {
        this.prompts = Prompts.replacedFrom(Folders.module().resolve(folder));
        this.promptFiles = List.of(Input.of(Folders.module().resolve(folder)));
        return this;
    }

    /**
     * The folder in which the suite gets a folder of recordings; {@code src/test/personaunit/recordings} by default.
     */
    public SuiteBuilder recordings(Path folder) {
        this.recordings = Folders.module().resolve(folder);
        return this;
    }

    /** The folder of approved runs; {@code src/test/personaunit/approved} by default. */
    public SuiteBuilder approved(Path folder) {
        this.approved = Folders.module().resolve(folder);
        return this;
    }

    /** What a million of the subject's tokens cost, in your currency. */
    public SuiteBuilder subjectPrices(double input, double output) {
        return subjectPrices(input, output, input, input);
    }

    /** The same, with prices of their own for input that the provider reads from its cache, and writes to it. */
    public SuiteBuilder subjectPrices(double input, double output, double cachedInput, double cacheWrite) {
        this.subjectPrices = new Prices(input, output, cachedInput, cacheWrite);
        return this;
    }

    /** What a million of the judge's tokens cost, in your currency. */
    public SuiteBuilder judgePrices(double input, double output) {
        return judgePrices(input, output, input, input);
    }

    /** The same, with prices of their own for input that the provider reads from its cache, and writes to it. */
    public SuiteBuilder judgePrices(double input, double output, double cachedInput, double cacheWrite) {
        this.judgePrices = new Prices(input, output, cachedInput, cacheWrite);
        return this;
    }

    /** The suite. Nothing is loaded or called until it runs. */
    public Suite build() {
        if (subject == null) {
            throw new IllegalStateException("The suite " + name + " needs a subject.");
        }
        Prompts used = prompts.in(edition);
        SuiteModels models = new SuiteModels(
                subject instanceof ModelAssistant model ? model.withDefaultsFrom(used) : RunnableSubject.of(subject),
                judge == null ? null : new JudgeSetup(judge, 0, judgePrices),
                used,
                List.copyOf(endpoints),
                concurrency,
                Objects.requireNonNullElse(judgeConcurrency, concurrency),
                maxCalls,
                timeout,
                subjectPrices);
        return new SuiteDefinition(
                name,
                Origin.plainJava(name, promptFiles),
                models,
                new SuiteSettings(
                        Folders.module(),
                        edition,
                        seed,
                        repeats,
                        maxErrorRate,
                        earlyStop,
                        failOnItem,
                        !endpoints.isEmpty(),
                        judge != null,
                        claimJudge == null ? null : claimJudgeSetup(claimJudge)),
                Folders.resolve(recordings, name),
                approved,
                List.copyOf(benchmarks));
    }

    /** Beside a language model, the judge's limit and prices are that model's. */
    private JudgeSetup claimJudgeSetup(Llm typed) {
        return judge == null
                ? new JudgeSetup(typed, Objects.requireNonNullElse(judgeConcurrency, 0), judgePrices)
                : JudgeSetup.of(typed);
    }

    private static int checkedConcurrency(String setting, int calls) {
        if (calls > MAX_CONCURRENCY) {
            throw new IllegalArgumentException(setting + " must be at most " + MAX_CONCURRENCY
                    + ", since each call takes threads. Split a larger run into shards.");
        }
        return Require.positive(setting, calls);
    }
}
