package dev.personaunit.stats.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.personaunit.stats.Tally;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** Recomputes the findings of <i>The Personalization Mirage</i> (arXiv:2608.04570) from its table of twelve models. */
class PublishedLeaderboardTest {

    private record Model(String family, int claims, double judged, double selfReported) {}

    private static final List<Model> MODELS = List.of(
            new Model("Qwen", 12687, 48.7, 13.0),
            new Model("DeepSeek", 13170, 45.4, 40.8),
            new Model("GPT", 10408, 45.1, 20.1),
            new Model("DeepSeek", 11972, 44.6, 33.0),
            new Model("Qwen", 13146, 44.5, 45.4),
            new Model("Kimi", 12665, 43.1, 58.2),
            new Model("Gemini", 14396, 41.1, 41.1),
            new Model("GLM", 12869, 40.2, 49.6),
            new Model("GPT", 10416, 38.5, 46.4),
            new Model("GPT", 7790, 37.6, 49.0),
            new Model("Claude", 11139, 35.4, 41.6),
            new Model("Gemini", 12958, 35.1, 43.2));

    @Test
    void pooledOverInferenceIsTheMeanWeightedByClaims() {
        List<Tally> tallies = MODELS.stream()
                .map(model -> Tally.of(Math.round(model.claims() * model.judged() / 100), model.claims()))
                .toList();

        assertThat(Tally.sum(tallies).ratio()).isCloseTo(0.418, within(0.0005));
    }

    @Test
    void selfReportsRankModelsBackwards() {
        assertThat(rho(MODELS)).isCloseTo(-0.60, within(0.005));
        // The paper estimates 0.044; counting all 12! orders gives 0.0428.
        assertThat(Association.permutationP(judged(MODELS), selfReported(MODELS), 1))
                .isCloseTo(0.0428, within(0.001));
    }

    @Test
    void theIntervalOverModelsHoldsZero() {
        Interval interval = Bootstrap.interval(MODELS, PublishedLeaderboardTest::rho, 10_000, 1)
                .orElseThrow();

        assertThat(interval.low()).isCloseTo(-0.90, within(0.02));
        assertThat(interval.high()).isCloseTo(0.06, within(0.04));
    }

    @Test
    void theIntervalOverFamiliesHoldsZero() {
        List<List<Model>> families = List.copyOf(MODELS.stream()
                .collect(Collectors.groupingBy(Model::family, TreeMap::new, Collectors.toList()))
                .values());

        Interval interval = Bootstrap.interval(
                        families,
                        drawn -> rho(drawn.stream().flatMap(List::stream).toList()),
                        10_000,
                        1)
                .orElseThrow();

        assertThat(interval.low()).isCloseTo(-0.87, within(0.02));
        assertThat(interval.high()).isCloseTo(0.14, within(0.04));
    }

    private static double rho(List<Model> models) {
        return Association.spearman(judged(models), selfReported(models));
    }

    private static double[] judged(List<Model> models) {
        return models.stream().mapToDouble(Model::judged).toArray();
    }

    private static double[] selfReported(List<Model> models) {
        return models.stream().mapToDouble(Model::selfReported).toArray();
    }
}
