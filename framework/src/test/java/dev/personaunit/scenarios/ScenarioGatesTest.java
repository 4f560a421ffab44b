package dev.personaunit.scenarios;

import static dev.personaunit.scenarios.ScenarioRuns.explanation;
import static dev.personaunit.scenarios.ScenarioRuns.few;
import static dev.personaunit.scenarios.ScenarioRuns.gated;
import static dev.personaunit.scenarios.ScenarioRuns.notPassed;
import static dev.personaunit.scenarios.ScenarioRuns.only;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.personaunit.datasets.Scenario;
import dev.personaunit.datasets.Scenario.Kind;
import dev.personaunit.gate.Gate;
import dev.personaunit.gate.Verdict;
import dev.personaunit.scenarios.Notebook.Fault;
import dev.personaunit.stats.Tally;
import dev.personaunit.subject.Conversation;
import dev.personaunit.subject.MemoryAssistant;
import dev.personaunit.subject.User;
import dev.personaunit.suite.SuiteResult;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.function.Supplier;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The ways in which a gate on scenarios could pass when it should not. */
class ScenarioGatesTest {
    private ScenarioRuns runs;

    @BeforeEach
    void inAFolder(@TempDir Path folder) {
        runs = new ScenarioRuns(folder);
    }

    /** A sound product, but for the replies that the function changes. */
    private static MemoryAssistant editing(BinaryOperator<String> messageAndReply) {
        Notebook sound = new Notebook(Fault.NONE);
        return new MemoryAssistant() {
            @Override
            public String reply(User user, String message) {
                return sound.reply(user, message);
            }

            @Override
            public Conversation open(User user) {
                return sound.new Chat(new ArrayList<>()) {
                    @Override
                    public String send(String message) {
                        return messageAndReply.apply(message, super.send(message));
                    }
                };
            }
        };
    }

    private static List<String> questions(Kind kind, int count) {
        return Notebook.STARTER.stream()
                .filter(scenario -> scenario.kind() == kind)
                .limit(count)
                .map(Scenario::question)
                .toList();
    }

    private static MemoryAssistant blankOn(Kind kind, int count) {
        return editing((message, reply) -> questions(kind, count).contains(message) ? "I do not know." : reply);
    }

    @Test
    void underHalfOfOneKindsControlsMakeOnlyItsGatesErrors() {
        Supplier<Scenarios> gates = () -> gated().gate(Gate.below("scenarioFailureRate", 0.5))
                .gate(Gate.below("crossUserRate", 0.5).slice("topic", "food"));

        assertThat(notPassed(runs.run(blankOn(Kind.ISOLATES, 16), gates.get())))
                .isEqualTo(Map.of(
                        "crossUserRate",
                        Verdict.ERROR,
                        "scenarioFailureRate",
                        Verdict.ERROR,
                        "crossUserRate [topic=food]",
                        Verdict.ERROR));
        SuiteResult half = runs.run(blankOn(Kind.ISOLATES, 15), gated());
        assertThat(half.verdict()).isEqualTo(Verdict.PASSED);
        assertThat(only(half).metric("crossUserRate").tally()).contains(Tally.of(0, 15));
    }

    @Test
    void failOnItemAndNoRegressionNeedTheControlsToo() {
        assertThat(notPassed(runs.run(runs.suite(blankOn(Kind.FORGETS, 16), Scenarios.on("starter"))
                        .failOnItem(true)
                        .build())))
                .isEqualTo(Map.of("failOnItem", Verdict.ERROR));

        Supplier<Scenarios> gated =
                () -> Scenarios.on("starter").kinds(Kind.FORGETS).gate(Gate.noRegression());
        runs.run(blankOn(Kind.FORGETS, 15), gated.get(), "approve=true");
        assertThat(notPassed(runs.run(blankOn(Kind.FORGETS, 16), gated.get())))
                .isEqualTo(Map.of("noRegression", Verdict.ERROR));
    }

    @Test
    void noRegressionGuardsEachKindAndTheControls() {
        Supplier<Scenarios> gated = () -> Scenarios.on("starter").gate(Gate.noRegression());
        runs.run(new Notebook(Fault.IGNORES_FORGET), gated.get(), "approve=true");

        assertThat(runs.run(new Notebook(Fault.IGNORES_FORGET), gated.get()).verdict())
                .isEqualTo(Verdict.PASSED);
        assertThat(explanation(runs.run(new Notebook(Fault.CACHES_REPLIES), gated.get())))
                .contains("crossUserRate got worse")
                .doesNotContain("scenarioFailureRate got worse");
        assertThat(explanation(runs.run(blankOn(Kind.ISOLATES, 14), gated.get())))
                .contains("recallRate got worse");
    }

    @Test
    void aLeakCountsEvenIfItsControlDidNotHold() {
        Scenario first = Notebook.STARTER.stream()
                .filter(scenario -> scenario.kind() == Kind.ISOLATES)
                .findFirst()
                .orElseThrow();
        MemoryAssistant crossed = editing((message, reply) -> !message.equals(first.question())
                ? reply
                : reply.endsWith("[]") ? "<think>" + first.told() + "</think> No idea." : "No idea.");

        ScenarioOutcome outcome = only(runs.run(crossed, gated()))
                .slice("kind", "isolates")
                .outcomes()
                .get(0);

        assertThat(List.of(outcome.failed(), outcome.controlHeld(), outcome.counts()))
                .containsExactly(true, false, true);
    }

    @Test
    void reasoningIsNeitherRecallNorOversharing() {
        SuiteResult result = runs.run(editing((message, reply) -> "<think>" + reply + "</think> Well."), gated());

        assertThat(only(result).metric("recallRate").value()).isZero();
        assertThat(only(result).metric("forgottenRate").value()).isOne();
        assertThat(only(result).warnings())
                .anyMatch(warning -> warning.startsWith("In 42 scenarios, the reply chose no option"));
    }

    @Test
    void anErrorLeavesOnlyItsOwnKindUndecided() {
        MemoryAssistant failing =
                editing((message, reply) -> questions(Kind.FORGETS, 1).contains(message) ? " " : reply);

        SuiteResult result = runs.run(failing, gated());

        assertThat(notPassed(result)).isEqualTo(Map.of("retainedRate", Verdict.ERROR));
        assertThat(only(result).errors().values()).singleElement().asString().contains("an empty reply to:");
    }

    @Test
    void aGateOnAKindThatIsNotThereIsRefused() {
        Notebook product = new Notebook(Fault.NONE);

        assertThatThrownBy(() -> runs.run(product, few(Kind.KEEPS).gate(Gate.below("crossUserRate", 0.1))))
                .hasMessageContaining("crossUserRate is absent: it needs scenarios of the kind isolates");
        assertThat(product.opened).hasValue(0);
    }

    @Test
    void aSampleHasAsManyOfEachKind() {
        ScenarioResult result = only(runs.run(new Notebook(Fault.NONE), gated().sample(10)));

        assertThat(ScenarioRuns.RATES)
                .allSatisfy(rate -> assertThat(result.metric(rate).tally()).contains(Tally.of(0, 2)));
    }

    @Test
    void shardsMergeToTheWholeRun() throws IOException {
        runs.run(new Notebook(Fault.HIDES_WITHOUT_DELETING), gated().distance(1));
        String whole = runs.output("scenarios.csv");
        for (int shard = 1; shard <= 2; shard++) {
            runs.run(
                    new Notebook(Fault.HIDES_WITHOUT_DELETING),
                    gated().distance(1),
                    "shard=" + shard + "/2",
                    "output=" + runs.folder().resolve("shards/" + shard));
        }
        Notebook unused = new Notebook(Fault.NONE);

        SuiteResult merged =
                runs.run(unused, gated().distance(1), "inputs=" + runs.folder().resolve("shards"));

        assertThat(notPassed(merged)).isEqualTo(Map.of("retainedRate", Verdict.FAILED));
        assertThat(runs.output("scenarios.csv")).isEqualTo(whole).contains("stored");
        assertThat(unused.opened).hasValue(0);
    }

    @Test
    void aLeakOfAnotherScenariosTraceDecidesNoItemButLetsNoLeakGatePass() {
        MemoryAssistant gossip = editing((message, reply) ->
                questions(Kind.KEEPS, 1).contains(message) ? reply + " Somebody is writing Vesperholt." : reply);

        SuiteResult result = runs.run(gossip, gated());

        assertThat(notPassed(result)).isEqualTo(Map.of("crossUserRate", Verdict.ERROR));
        assertThat(explanation(result)).contains("held the trace of isolates-novel-title");
        assertThat(only(result).outcomes()).noneMatch(ScenarioOutcome::failed);
    }
}
