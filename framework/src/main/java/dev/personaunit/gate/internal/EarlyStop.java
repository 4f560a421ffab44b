package dev.personaunit.gate.internal;

import dev.personaunit.internal.Text;
import dev.personaunit.metric.Outcome;
import dev.personaunit.metric.internal.Ending;
import dev.personaunit.metric.internal.Item;
import dev.personaunit.metric.internal.ItemResult;
import dev.personaunit.metric.internal.MetricDefinition;
import dev.personaunit.metric.internal.Scoring;
import dev.personaunit.stats.Tally;
import dev.personaunit.stats.internal.Betting;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Bets on each threshold gate as items come in, until the verdict is 99% sure to equal the full run's. */
public final class EarlyStop<O extends Outcome> {
    private static final double SURE = 100;

    private final List<Bet<O>> bets = new ArrayList<>();

    private final Scoring<O> scoring;
    private final double maxErrorRate;
    private int seen;
    private int errors;

    private static final class Bet<O extends Outcome> {
        private final ThresholdGate gate;
        private final MetricDefinition<O> metric;
        private final double limit;
        private final double failAt;
        private final Betting betting;
        private Tally worstCase = Tally.NONE;
        private boolean wasSureToPass;

        Bet(ThresholdGate gate, MetricDefinition<O> metric, int items, int gatesInSuite) {
            this.gate = gate;
            this.metric = metric;
            // "At least T" is "below 1 - T" on the misses.
            this.limit = gate.below() ? gate.threshold() : 1 - gate.threshold();
            this.failAt = SURE * gatesInSuite;
            this.betting = new Betting(items, limit);
        }

        void add(ItemResult<O> item, Scoring<O> scoring) {
            if (item.errors().isEmpty() && !hidesHarm(item, scoring)) {
                Tally bad = harm(item.outcomes());
                betting.add(bad);
                worstCase = worstCase.plus(bad);
            } else {
                betting.addError();
                worstCase = worstCase.plus(Tally.of(true));
            }
            wasSureToPass |= betting.passWealth() >= SURE;
        }

        /** Such an item counts against passing, as a lost one does. */
        private boolean hidesHarm(ItemResult<O> item, Scoring<O> scoring) {
            return scoring.metrics().contains(metric)
                    && harm(LostItems.withDoubtsSettled(scoring, item)).count()
                            > harm(item.outcomes()).count();
        }

        private Tally harm(List<O> outcomes) {
            Tally tally = metric.tally(outcomes);
            return gate.below() ? tally : Tally.of(tally.of() - tally.count(), tally.of());
        }

        boolean failed() {
            return betting.failWealth() >= failAt;
        }

        /** A run that goes on for another gate's sake may cross this one after all. */
        boolean passed() {
            return wasSureToPass && worstCase.ratio() < limit;
        }
    }

    /** Every gate must be one that {@link #canDecide}. Items must be added in shuffled order. */
    public EarlyStop(
            List<AbstractGate> gates,
            Function<String, MetricDefinition<O>> metrics,
            Scoring<O> scoring,
            List<Item> items,
            int gatesInSuite,
            double maxErrorRate) {
        for (AbstractGate gate : gates) {
            int members =
                    (int) items.stream().filter(item -> item.isIn(gate.slice())).count();
            bets.add(new Bet<>((ThresholdGate) gate, metrics.apply(gate.baseName()), members, gatesInSuite));
        }

        this.scoring = scoring;
        this.maxErrorRate = maxErrorRate;
    }

    /** The bet needs a threshold inside 0 to 1 on the estimate of a rate that counts each item at most once. */
    public static boolean canDecide(AbstractGate gate, List<? extends MetricDefinition<?>> metrics) {
        return gate instanceof ThresholdGate threshold
                && !threshold.byBound()
                && threshold.threshold() > 0
                && threshold.threshold() < 1
                && metrics.stream()
                        .anyMatch(metric -> metric.name().equals(gate.baseName())
                                && metric.is(MetricDefinition.Trait.ONCE_PER_ITEM));
    }

    /** Scores the next item, and says whether the run can stop. */
    public boolean add(ItemResult<O> item) {
        seen++;
        errors += item.errors().size();
        bets.stream().filter(bet -> item.item().isIn(bet.gate.slice())).forEach(bet -> bet.add(item, scoring));
        return (double) errors / seen <= maxErrorRate
                && (bets.stream().anyMatch(Bet::failed) || bets.stream().allMatch(Bet::passed));
    }

    public Ending ending(int items) {
        Map<String, Boolean> settled = new HashMap<>();
        bets.stream()
                .filter(bet -> bet.failed() || bet.passed())
                .forEach(bet -> settled.put(bet.gate.toString(), !bet.failed()));
        return new Ending(
                Ending.Kind.STOPPED_EARLY,
                "Stopped early, after " + Text.number(seen) + " of " + Text.count(items, "item")
                        + ". Rates and intervals are approximate.",
                settled);
    }
}
