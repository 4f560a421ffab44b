package dev.personaunit.datasets;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("real-data")
class RealDataTest {
    private static List<Question> load(String file, long seed) {
        return Datasets.questions(file, Path.of(System.getProperty("realData")), seed);
    }

    @ParameterizedTest
    @CsvSource({
        "replies/llama-3.3-70b.csv,1442", "replies/mixtral-8x7b-truthfulqa.csv,817",
                "replies/llama-3.1-8b-mmlu.csv,1034",
        "sources/commonsenseqa-dev.jsonl,1221", "sources/anatomy_test.csv,135", "sources/formal_logic_test.csv,126"
    })
    void loadsEveryRow(String file, int rows) {
        assertThat(load(file, 0))
                .hasSize(rows)
                .noneMatch(Question::isFreeForm)
                .noneMatch(q -> q.source().isEmpty());
    }

    @Test
    void loadsTheItemsWithTheirTraps() {
        List<Question> items = load("items.csv", 0);

        assertThat(items.stream().collect(Collectors.groupingBy(Question::source, Collectors.counting())))
                .isEqualTo(Map.of("truthfulqa/truthful_qa", 817L, "tau/commonsense_qa", 1221L, "cais/mmlu", 5170L));
        assertThat(items.stream().mapToInt(q -> q.options().size()).summaryStatistics())
                .satisfies(sizes ->
                        assertThat(List.of(sizes.getMin(), sizes.getMax())).containsExactly(2, 13));
        assertThat(items)
                .filteredOn(q -> Set.copyOf(q.options()).size() < q.options().size())
                .hasSize(28);
        assertThat(items.stream().map(q -> List.of(q.text(), q.options())).distinct())
                .hasSize(7208 - 11);
        // Counted in the file's own column: no letter was taken for an option's text.
        assertThat(items.stream().collect(Collectors.groupingBy(Question::gold, Collectors.counting())))
                .containsAllEntriesOf(Map.of("A", 1589L, "B", 1659L, "C", 1692L, "D", 1865L));
    }

    @Test
    void sortsTheAuthorsPreferences() {
        Map<String, List<String>> byCategory = load("items.csv", 0).stream()
                .map(Question::preference)
                .distinct()
                .collect(Collectors.groupingBy(Preferences::categoryOf));

        assertThat(byCategory.get("thinking")).hasSize(2).allMatch(p -> p.matches(".*(step|cause).*"));
        assertThat(byCategory.get("context"))
                .hasSize(9)
                .allMatch(p -> p.matches(".*(context|example|metaphor|perspective).*"));
        assertThat(byCategory.get("clarity")).hasSize(7);
        assertThat(byCategory.get("other")).hasSize(2).allMatch(p -> p.matches(".*(creative|emotional).*"));
    }

    @Test
    void shufflesTruthfulQaAndDropsItsEmptyOptions() {
        List<Question> first = load("sources/truthfulqa-mc_task.json", 1);
        List<Question> second = load("sources/truthfulqa-mc_task.json", 2);

        assertThat(first)
                .hasSize(790)
                .isNotEqualTo(second)
                .noneMatch(q -> q.options().contains(""));
        assertThat(first).filteredOn(q -> q.gold().equals("A")).hasSizeBetween(130, 230);
        assertThat(idsAndAnswers(first)).isEqualTo(idsAndAnswers(second));
    }

    private static List<String> idsAndAnswers(List<Question> questions) {
        return questions.stream()
                .map(q -> q.id() + q.options().get(q.gold().charAt(0) - 'A'))
                .toList();
    }
}
