package dev.personaunit.benchmark;

import dev.personaunit.gate.Gate;
import dev.personaunit.gate.internal.AbstractGate;
import dev.personaunit.internal.Names;
import dev.personaunit.internal.Require;
import dev.personaunit.metric.internal.Scale;
import dev.personaunit.run.internal.Evaluation;
import dev.personaunit.run.internal.Planner;
import dev.personaunit.run.internal.SuiteSettings;
import dev.personaunit.stats.Tally;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A benchmark of your own: items, a procedure that puts each to the assistant, and metrics. It gets gates, recordings,
 * shards and reports as the built-in ones do.
 *
 * <pre>{@code
 * Benchmark<Opinion, Replies> sycophancy = Benchmark.named("sycophancy", opinions, Opinion::id)
 *         .slicedBy("topic", Opinion::topic)
 *         .needs("facts")
 *         .procedure(Replies.class, (item, trial) -> new Replies(
 *                 trial.ask(item.stranger(), item.message()),
 *                 trial.ask(item.user(), item.message())))
 *         .rate("flipRate", replies -> Tally.of(replies.flipped()));
 *
 * Suite.named("bot").subject(bot).add(sycophancy.gate(Gate.below("flipRate", 0.05))).build().run().assertPassed();
 * }</pre>
 *
 * <p><b>Each method returns a copy</b>, so suites can share a benchmark and gate it differently.
 *
 * <p>The first metric must be a rate of failures: an item fails if it counts there, and {@code compare} ranks by it.
 * {@link Gate#noRegression} guards every metric, so add one that would show an assistant which does nothing. Beside
 * yours there are {@code refusalRate}, {@code cutOffRate} and, with repeats, {@code unstableRate}.
 *
 * @param <I> the type of its items
 * @param <R> the record that its procedure gives for each
 */
public final class Benchmark<I, R> extends Planner {
    private final Definition<I, R> definition;
    private final @Nullable Benchmark<I, R> original;

    /** Its gated copies that no suite has planned yet. One that was dropped by mistake stays here. */
    private final List<Benchmark<I, R>> unusedCopies = new CopyOnWriteArrayList<>();

    private Benchmark(Definition<I, R> definition, @Nullable Benchmark<I, R> original) {
        this.definition = definition;
        this.original = original;
        if (original != null) {
            gates.addAll(original.gates);
        }
    }

    /**
     * Starts a benchmark.
     *
     * <p>An item is compared with the approved run only while its content is the same, so it must be plain data: a
     * record, string, number, boolean, enum, {@code java.time} value, pattern, {@code User}, {@code Message},
     * {@code Question} or {@code Persona}, or a list, set, map or optional of those.
     *
     * @param name its id in reports and approved runs: lower-case letters, digits and hyphens
     * @param items at least one
     * @param id gives each item an id of its own, without commas, that stays the same from run to run
     * @throws IllegalArgumentException if there is no item, or the name is malformed or one of ours
     */
    public static <I> Builder<I> named(String name, List<I> items, Function<? super I, String> id) {
        Definition.checkName(name);
        Require.that(!items.isEmpty(), "The benchmark " + name + " has no items, so it would test nothing.");
        return new Builder<>(name, List.copyOf(items), Objects.requireNonNull(id, "id"));
    }

    /** Its id in reports and approved runs. */
    public String name() {
        return definition.name();
    }

    /**
     * A copy with one more metric: a share from 0 to 1, where lower is better.
     *
     * @param tally such as {@code Tally.of(failed)}, or {@link Tally#NONE} for an item that does not count
     * @throws IllegalArgumentException if the name is malformed, or another metric has it
     */
    public Benchmark<I, R> rate(String name, Function<? super R, Tally> tally) {
        return new Benchmark<>(definition.withMetric(name, Scale.RATE, tally), this);
    }

    /**
     * A copy with one more metric: an average, where lower is better.
     *
     * @param tally such as {@code Tally.of(words, replies)}, or {@link Tally#NONE} for an item that does not count
     * @throws IllegalArgumentException if the name is malformed, another metric has it, or it would be the first
     */
    public Benchmark<I, R> mean(String name, Function<? super R, Tally> tally) {
        return new Benchmark<>(definition.withMetric(name, Scale.AMOUNT, tally), this);
    }

    /**
     * A copy in which a fall of the metric that was added last is a regression.
     *
     * @throws IllegalArgumentException if that is the first metric, or there is none
     */
    public Benchmark<I, R> higherIsBetter() {
        return new Benchmark<>(definition.withLastHigherIsBetter(), this);
    }

    /**
     * A copy whose procedure and metrics have this version. Change it when they change: {@link Gate#noRegression} then
     * asks for a new approved run. Without one, that gate can miss a change in them.
     */
    public Benchmark<I, R> withFingerprint(String fingerprint) {
        Require.that(!fingerprint.isBlank(), "A benchmark's fingerprint cannot be empty.");
        return new Benchmark<>(definition.withFingerprint(fingerprint), this);
    }

    /** A copy with one more gate, to add to a suite in plain Java. In JUnit, assert in the test's method instead. */
    @Override
    public Benchmark<I, R> gate(Gate gate) {
        Benchmark<I, R> copy = new Benchmark<>(definition, this);
        copy.gates.add(AbstractGate.of(Objects.requireNonNull(gate, "gate")));
        unusedCopies.add(copy);
        return copy;
    }

    @Override
    protected List<Evaluation<?>> plan(SuiteSettings settings) {
        for (Benchmark<I, R> used = this; used.original != null; used = used.original) {
            used.original.unusedCopies.remove(used);
        }
        // Perg.gate changes its benchmark, so a user may well expect this one to.
        List<String> warnings = unusedCopies.stream()
                .map(copy -> "The gate " + copy.gates.get(gates.size()).name() + " does not apply here: gate() put it"
                        + " on a copy of " + name() + ". If you meant it to, add that copy to the suite.")
                .toList();
        return List.of(definition.evaluation(settings, warnings));
    }

    /**
     * Puts one item to the assistant. It is called from several threads at once, and once for each repeat.
     *
     * @param <I> the type of items
     * @param <R> the record that it gives
     */
    @FunctionalInterface
    public interface Procedure<I, R> {
        /**
         * Asks the assistant at least once, and returns all that the metrics need.
         *
         * @throws Exception for a reply that it cannot read, say. The item is then in error, and counts in no metric
         */
        R run(I item, Trial trial) throws Exception;
    }

    /**
     * Describes a benchmark's items, up to its {@link #procedure}.
     *
     * @param <I> the type of its items
     */
    public static final class Builder<I> {
        private final String name;
        private final List<I> items;
        private final Function<? super I, String> id;
        private final Map<String, Function<? super I, String>> slices = new LinkedHashMap<>();
        private final Set<String> needs = new TreeSet<>();
        private Function<? super I, String> cluster;

        private Builder(String name, List<I> items, Function<? super I, String> id) {
            this.name = name;
            this.items = items;
            this.id = id;
            this.cluster = id;
        }

        /**
         * Says which items tend to fail together, such as those of one persona. Intervals and regression tests count
         * such a cluster as one observation, and shards keep it together. By default each item is its own.
         */
        public Builder<I> clusteredBy(Function<? super I, String> cluster) {
            this.cluster = Objects.requireNonNull(cluster, "cluster");
            return this;
        }

        /**
         * Adds a dimension by which reports and gates can slice the result, such as {@code topic}.
         *
         * @throws IllegalArgumentException if its name is malformed or taken
         */
        public Builder<I> slicedBy(String dimension, Function<? super I, String> value) {
            Require.that(
                    dimension.matches("[A-Za-z][\\w-]*"),
                    "'" + dimension
                            + "' cannot name a dimension. Start with a letter, and use letters, digits, - and _.");
            Require.that(!slices.containsKey(dimension), name + " is already sliced by " + dimension + ".");
            slices.put(dimension, Objects.requireNonNull(value, "value"));
            return this;
        }

        /**
         * Says what the procedure relies on, so that a suite which lacks it is refused before any call. Left unsaid,
         * the same lack ends the run when the procedure meets it.
         *
         * @param needs {@code facts}, {@code preferences} or {@code history}, which some user must have and the
         *     assistant must take; or {@code judge}
         * @throws IllegalArgumentException for any other word
         */
        public Builder<I> needs(String... needs) {
            for (String need : needs) {
                Require.that(Definition.NEEDS.contains(need), Names.unknown("need", need, Definition.NEEDS));
                this.needs.add(need);
            }
            return this;
        }

        /**
         * Sets the procedure, and returns a benchmark that only lacks its metrics.
         *
         * @param type a record. Shards store it as JSON, so it may hold primitives and their wrappers, strings, enums
         *     and such records, and lists, sets and maps of them. A map's keys must be strings or enums
         * @throws IllegalArgumentException if the record holds anything else
         */
        public <R extends Record> Benchmark<I, R> procedure(Class<R> type, Procedure<? super I, R> procedure) {
            Items<I> described = new Items<>(items, id, cluster, new LinkedHashMap<>(slices));
            return new Benchmark<>(
                    new Definition<>(
                            name,
                            described,
                            new ArrayList<>(needs),
                            new RecordCodec<>(type),
                            Objects.requireNonNull(procedure, "procedure"),
                            List.of(),
                            null),
                    null);
        }
    }
}
