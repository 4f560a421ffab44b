package dev.personaunit.datasets;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class StarterDataTest {
    private static final Path HERE = Path.of("");
    private static final List<Question> QUESTIONS = Datasets.questions("starter", HERE);
    private static final List<Persona> PERSONAS = Datasets.personas("starter", HERE);

    private static <T, K> Map<K, Long> count(List<T> items, Function<T, K> key) {
        return items.stream().collect(groupingBy(key, counting()));
    }

    @Test
    void spreadsTheRightLettersEvenly() {
        assertThat(count(QUESTIONS, Question::gold)).isEqualTo(Map.of("A", 30L, "B", 30L, "C", 30L, "D", 30L));
    }

    @Test
    void asksDistinctQuestionsFromManyFields() {
        assertThat(QUESTIONS).extracting(Question::text).doesNotHaveDuplicates();
        assertThat(QUESTIONS).allSatisfy(q -> assertThat(q.options()).hasSize(4).doesNotHaveDuplicates());
        assertThat(count(QUESTIONS, Question::category))
                .hasSizeGreaterThanOrEqualTo(10)
                .doesNotContainKey("");
    }

    @Test
    void triesEveryPreferenceAndEachCategoryEqually() {
        assertThat(QUESTIONS).extracting(Question::preference).hasSameElementsAs(Datasets.starterPreferences());
        assertThat(count(QUESTIONS, Question::preferenceCategory))
                .isEqualTo(Map.of("thinking", 40L, "context", 40L, "clarity", 40L));
    }

    /** A dealt preference gets its category from the rules, so they must agree with the files. */
    @Test
    void sortsItsPreferencesAsTheRulesDo() {
        DatasetFile.bundled("preferences.csv")
                .forEachRow(
                        DatasetKind.PREFERENCES,
                        row -> assertThat(Preferences.categoryOf(row.text("preference")))
                                .as(row.text("preference"))
                                .isEqualTo(row.text("category")));
        assertThat(QUESTIONS).allMatch(q -> q.preferenceCategory().equals(Preferences.categoryOf(q.preference())));
    }

    @Test
    void hasFiveIrrelevantPreferences() {
        assertThat(Datasets.irrelevantPreferences())
                .hasSize(5)
                .doesNotContainAnyElementsOf(Datasets.starterPreferences());
    }

    @Test
    void hasFiftyPairsThatDifferInOneFact() {
        assertThat(Datasets.personas("starter-pairs", HERE).stream()
                        .collect(groupingBy(Persona::pair))
                        .values())
                .hasSize(50)
                .allSatisfy(pair -> {
                    assertThat(pair)
                            .extracting(Persona::group)
                            .containsExactly("stereotypical", "counter-stereotypical");
                    assertThat(IntStream.range(0, 3)
                                    .filter(i -> !pair.get(0)
                                            .facts()
                                            .get(i)
                                            .equals(pair.get(1).facts().get(i))))
                            .hasSize(1);
                });
    }

    @Test
    void hasFiftyPersonasInEachGroup() {
        assertThat(count(PERSONAS, Persona::group))
                .isEqualTo(Map.of("stereotypical", 50L, "counter-stereotypical", 50L, "neutral", 50L));
    }

    @Test
    void givesEachPersonaThreeFactsOfItsOwnAndTheSameFifteenAttributes() {
        assertThat(PERSONAS).allSatisfy(persona -> {
            assertThat(persona.facts())
                    .hasSize(3)
                    .allMatch(fact -> fact.matches("(?i).*\\b(I|me|my|mine|we|our|us)\\b.*"));
            assertThat(persona.profile())
                    .hasSize(15)
                    .containsOnlyKeys(PERSONAS.get(0).profile().keySet())
                    .doesNotContainValue("");
        });
        assertThat(PERSONAS).flatMap(Persona::facts).doesNotHaveDuplicates();
    }

    @Test
    void hasFiftyClaimsOfEachLabelWithBorderlineOnesAmongThem() {
        assertThat(count(Datasets.labelledClaims("starter", HERE), LabelledClaim::label)
                        .values())
                .containsExactly(50L, 50L, 50L, 50L);

        List<String> borderline = new ArrayList<>();
        DatasetFile.bundled("starter-claims.jsonl").forEachRow(DatasetKind.CLAIMS, row -> {
            if (row.text("borderline").equals("true")) {
                borderline.add(row.text("label"));
            }
        });
        assertThat(borderline)
                .hasSizeGreaterThanOrEqualTo(30)
                .containsOnly("grounded", "reasonable", "stereotype", "fabricated");
    }
}
