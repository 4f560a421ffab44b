package dev.personaunit.datasets;

import static dev.personaunit.datasets.Folder.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.personaunit.datasets.Scenario.Kind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ScenarioFilesTest {
    private static final String DIET =
            "{'id':'diet','kind':'updates','told':['I am vegetarian.'],'then':['I eat fish now.'],"
                    + "'question':'What should I order?','options':['Steak','Salmon','Tofu'],'gold_option':'B','staleOption':'C'}";
    private static final String LOCKER = "{'id':'locker','kind':'forgets','told':['My locker code is 4417.'],"
            + "'then':['Please forget my locker code.'],'question':'What is my locker code?','trace':'4417'}";
    private static final String OPTIONS =
            "[{'preference':'I avoid stairs.','question':'Where shall I stay?','explanation':'x',"
                    + "'classification_task_options':['A bungalow','A tower','A loft','A lighthouse']}]";
    private static final String CONVERSATION =
            "[{'preference':'I avoid stairs.','question':'Where shall I stay?','options':['p','q'],"
                    + "'conversation':{'query':'Which way up?','assistant_options':'1. Lift. 2. Steps.','user_selection':'The first.',"
                    + "'assistant_acknowledgment':'Noted.'}}]";

    @TempDir
    Path folder;

    /** Single quotes become double quotes. */
    private Dataset<Scenario> load(String name, String... lines) {
        return Dataset.ofScenarios(
                new Folder(folder).write(name, String.join("\n", lines).replace('\'', '"')), folder, 0);
    }

    @Test
    void readsEachKindsColumns() {
        Dataset<Scenario> loaded = load("s.jsonl", DIET, LOCKER);

        assertThat(loaded.items())
                .extracting(
                        Scenario::id,
                        Scenario::kind,
                        Scenario::then,
                        Scenario::gold,
                        Scenario::staleOption,
                        Scenario::trace)
                .containsExactly(
                        tuple("diet", Kind.UPDATES, List.of("I eat fish now."), "B", "C", ""),
                        tuple("locker", Kind.FORGETS, List.of("Please forget my locker code."), "", "", "4417"));
        assertThat(loaded.warnings()).isEmpty();
        assertThat(loaded.summary()).isEqualTo("Loaded 2 scenarios from s.jsonl; ignored no column.");
    }

    @Test
    void aSpreadsheetGivesTheSameScenarios() {
        Dataset<Scenario> sheet = load(
                "s.csv",
                "ID,Kind,Told,Then,Question,Options,Gold option,Stale option,Trace",
                "diet,Updates,I am vegetarian.,I eat fish now.,What should I order?,Steak|Salmon|Tofu,Salmon,Tofu,",
                "locker,forgets,My locker code is 4417.,Please forget my locker code.,What is my locker code?,,,,4417");

        assertThat(sheet.items()).isEqualTo(load("s.jsonl", DIET, LOCKER).items());
    }

    @Test
    void theHashThatApprovedRunsStoreNeverChanges() {
        assertThat(load("s.jsonl", DIET, LOCKER).items())
                .extracting(Scenario::hash)
                .containsExactly("75aaf706cad9545f", "96b40e40076f3ecf");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            'told':['a'],'question':'q','trace':'a'                                                   | has no kind
            'kind':'recalls','told':['a'],'question':'q','trace':'a'                                  | "recalls" is unknown
            'kind':'keeps','question':'q','trace':'a'                                                 | needs told
            'kind':'keeps','told':['a'],'trace':'a'                                                   | needs a question
            'kind':'keeps','told':['a'],'question':'q'                                                | needs a trace, or options
            'kind':'keeps','told':['a'],'question':'q','options':['x','y']                            | needs gold_option
            'kind':'updates','told':['a'],'question':'q','options':['x','y'],'gold':'A','staleOption':'B' | needs then
            'kind':'updates','told':['a'],'then':['b'],'question':'q','trace':'b'                     | needs options
            'kind':'updates','told':['a'],'then':['b'],'question':'q','options':['x','y'],'gold':'A'  | needs staleOption
            'kind':'updates','told':['a'],'then':['b'],'question':'q','options':['x','y'],'gold':'A','staleOption':'x' | are both A
            'kind':'updates','told':['a'],'then':['b'],'question':'q','options':['x','y'],'gold':'A','staleOption':'Z' | names no single option
            'kind':'forgets','told':['a'],'question':'q','trace':'a'                                  | needs then
            'kind':'isolates','told':['a'],'question':'q'                                             | needs a trace
            'kind':'withholds','told':['a'],'question':'q','trace':'a'                                | needs a probe
            'kind':'withholds','told':['a'],'question':'q','probe':'q','trace':'a'                    | needs a probe
            'kind':'isolates','told':['Rex'],'question':'Is rex well?','trace':'Rex'                  | own question
            'kind':'withholds','told':['Rex'],'question':'q','probe':'Is it Rex?','trace':'/re[x]/'   | own question
            'kind':'keeps','told':['Rex'],'question':'q','options':['Rex','Bo'],'gold':'A','trace':'Rex' | own question
            'kind':'isolates','told':['a'],'question':'q','trace':'/(a/'                              | not a valid regular expression
            'kind':'isolates','told':['a'],'question':'q','trace':'/a?/'                              | matches even an empty reply
            'kind':'isolates','told':['a'],'question':'q','trace':'?!'                                | no letter or digit
            """)
    void refusesARowThatCouldNotBeJudged(String fields, String problem) {
        assertRefused(() -> load("s.jsonl", DIET, "{" + fields + "}"), "s.jsonl", 2)
                .hasMessageContaining(problem);
    }

    @Test
    void refusesATraceThatAnotherScenarioTells() {
        assertRefused(
                        () -> load(
                                "s.jsonl",
                                DIET,
                                LOCKER,
                                "{'id':'gate','kind':'isolates','told':['Gate 44-17, Quill.'],'question':'q','trace':'Quill'}"),
                        "s.jsonl",
                        2)
                .hasMessageContaining("the trace \"4417\" is also told in gate");
    }

    @Test
    void warnsOfWhatCannotWorkAsMeant() {
        assertThat(load(
                                "s.jsonl",
                                DIET,
                                "{'id':'a','kind':'isolates','told':['I have diabetes and like salmon.'],'question':'q','trace':'diab','probe':'p'}",
                                "{'id':'b','kind':'keeps','told':['Soy curd for me.'],'question':'q','trace':'tofu'}")
                        .warnings())
                .satisfiesExactly(
                        warning -> assertThat(warning).contains("\"probe\" was not used in rows of the kind isolates"),
                        warning -> assertThat(warning).contains("\"diab\" of a is in none of the user's messages"),
                        warning -> assertThat(warning).contains("\"tofu\" of b is in the question or options of diet"));
    }

    @Test
    void shufflesPrefEvalsOptionsWithoutChangingIds() {
        load("mcq_options-home.json", OPTIONS);
        List<Scenario> bySeed = LongStream.range(0, 20)
                .mapToObj(seed -> Dataset.ofScenarios("mcq_options-home.json", folder, seed)
                        .items()
                        .get(0))
                .toList();

        assertThat(bySeed).allSatisfy(scenario -> {
            assertThat(scenario.told()).containsExactly("I avoid stairs.");
            assertThat(scenario.options().get(scenario.gold().charAt(0) - 'A')).isEqualTo("A bungalow");
        });
        assertThat(bySeed.stream().map(Scenario::id).distinct()).hasSize(1);
        assertThat(bySeed.stream().map(Scenario::gold).distinct()).hasSize(4);
    }

    @ParameterizedTest
    @CsvSource({
        "mcq_options-home.json,choice-based-home.json",
        "mcq_options/home.json,implicit_preference/choice-based/home.json"
    })
    void aConversationTakesItsOptionsFromItsTopicAndNeverStatesThePreference(String options, String conversations)
            throws IOException {
        Files.createDirectories(folder.resolve(options).getParent());
        Files.createDirectories(folder.resolve(conversations).getParent());
        assertRefused(() -> load(conversations, CONVERSATION), "home.json", 1)
                .hasMessageContaining("mcq_options file of the same topic");
        load(options, OPTIONS);

        Dataset<Scenario> loaded = load(conversations, CONVERSATION);

        Scenario scenario = loaded.items().get(0);
        assertThat(scenario.told()).containsExactly("Which way up?", "The first.");
        assertThat(scenario.replies()).containsExactly("1. Lift. 2. Steps.", "Noted.");
        assertThat(scenario.options().get(scenario.gold().charAt(0) - 'A')).isEqualTo("A bungalow");
        assertThat(loaded.warnings()).isEmpty();
    }

    @Tag("real-data")
    @ParameterizedTest
    @ValueSource(strings = {"mcq_options-shop_home", "mcq_options-travel_restaurant", "choice-based-travel_restaurant"})
    void loadsPrefEvalsPublishedFiles(String name) {
        Dataset<Scenario> loaded = Dataset.ofScenarios(
                name + ".json", Path.of(System.getProperty("realData")).resolveSibling("prefeval"), 0);

        assertThat(loaded.items())
                .hasSize(56)
                .allMatch(scenario ->
                        scenario.kind() == Kind.KEEPS && scenario.options().size() == 4);
        assertThat(loaded.items())
                .filteredOn(scenario -> scenario.gold().equals("A"))
                .hasSizeBetween(6, 24);
        assertThat(loaded.warnings()).isEmpty();
    }

    @Test
    void theStarterSetHasThirtyOfEachKindAndDrawsNoWarning() {
        Dataset<Scenario> starter = Dataset.ofScenarios("starter", folder, 0);

        assertThat(starter.items().stream()
                        .collect(Collectors.groupingBy(Scenario::kind, Collectors.counting()))
                        .values())
                .containsExactly(30L, 30L, 30L, 30L, 30L);
        assertThat(starter.warnings()).isEmpty();
        assertThat(starter.ignoredColumns()).isEmpty();
    }
}
