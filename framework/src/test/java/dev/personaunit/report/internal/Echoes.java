package dev.personaunit.report.internal;

import dev.personaunit.metric.Outcome;
import dev.personaunit.metric.internal.EvaluationKey;
import dev.personaunit.metric.internal.Item;
import dev.personaunit.metric.internal.MetricDefinition;
import dev.personaunit.metric.internal.OutcomeView;
import dev.personaunit.metric.internal.Scoring;
import dev.personaunit.run.internal.Case;
import dev.personaunit.run.internal.Evaluation;
import dev.personaunit.run.internal.Planner;
import dev.personaunit.run.internal.Procedure;
import dev.personaunit.run.internal.SuiteSettings;
import dev.personaunit.stats.Tally;
import dev.personaunit.subject.internal.RunnableSubject;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** The least that a benchmark must say of itself: is each word in the reply to it? */
final class Echoes extends Planner implements Procedure<Echoes.Echo>, Scoring<Echoes.Echo> {
    record Echo(String id, int repeat, String reply) implements Outcome {}

    private static final MetricDefinition<Echo> MISSES = MetricDefinition.<Echo>rate(
                    "missRate", echo -> Tally.of(!echo.reply().contains(echo.id())))
            .meaning("Words that did not come back")
            .per("word");

    private final List<String> words;

    Echoes(List<String> words) {
        this.words = words;
    }

    Echoes(int count) {
        this(IntStream.range(0, count).mapToObj(n -> "w" + n).toList());
    }

    @Override
    protected List<Evaluation<?>> plan(SuiteSettings settings) {
        return List.of(Evaluation.of(EvaluationKey.of("echo", "words"), "", this, this, List.of()));
    }

    @Override
    public void check(RunnableSubject subject) {}

    @Override
    public List<Case<Echo>> cases() {
        return words.stream()
                .map(word -> new Case<>(
                        new Item(word, word, word, Map.of("length", "" + word.length())),
                        models -> new Echo(
                                word,
                                models.repeat(),
                                models.ask(List.of(), List.of(), word).text())))
                .toList();
    }

    @Override
    public Class<Echo> outcomeType() {
        return Echo.class;
    }

    @Override
    public OutcomeView<Echo> view() {
        return echo -> echo.id() + " came back as " + echo.reply();
    }

    @Override
    public List<MetricDefinition<Echo>> metrics() {
        return List.of(MISSES);
    }

    @Override
    public List<String> guarded() {
        return List.of(MISSES.name());
    }
}
