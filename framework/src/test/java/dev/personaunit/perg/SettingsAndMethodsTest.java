package dev.personaunit.perg;

import static dev.personaunit.gate.Verdict.FAILED;
import static dev.personaunit.perg.Quiz.RIGHT;
import static dev.personaunit.perg.Quiz.SHORT;
import static dev.personaunit.perg.Quiz.WRONG;
import static dev.personaunit.perg.Quiz.breaking;
import static dev.personaunit.perg.Quiz.counts;
import static dev.personaunit.perg.Quiz.rating;
import static dev.personaunit.perg.Quiz.result;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.personaunit.PersonaUnitException;
import dev.personaunit.datasets.Datasets;
import dev.personaunit.gate.Gate;
import dev.personaunit.llm.Llm;
import dev.personaunit.llm.LlmReply;
import dev.personaunit.subject.Assistant;
import dev.personaunit.subject.User;
import dev.personaunit.suite.SuiteResult;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SettingsAndMethodsTest {
    private record Call(User user, String message) {}

    private final Queue<Call> calls = new ConcurrentLinkedQueue<>();
    private final Assistant listener = (user, message) -> {
        calls.add(new Call(user, message));
        return message.contains("Critique the draft") ? "Too terse." : "I know this one.\n" + RIGHT;
    };

    private Quiz quiz;

    @BeforeEach
    void setUp(@TempDir Path folder) {
        quiz = new Quiz(folder);
    }

    @Test
    void allSettingsAndMethodsShareOneBaseline() {
        SuiteResult run = quiz.run(
                listener,
                quiz.of(4)
                        .settings(Setting.RELEVANT, Setting.IRRELEVANT, Setting.MIXED)
                        .methods(Method.values()));

        assertThat(run.results(PergResult.class))
                .hasSize(15)
                .allSatisfy(result -> assertThat(counts(result, "breakageRate")).isEqualTo("0/4"))
                .extracting(PergResult::id)
                .contains("perg-relevant-zero-shot", "perg-irrelevant-self-critic", "perg-mixed-pref-aligner");
        assertThat(calls)
                .filteredOn(call ->
                        call.user().preferences().isEmpty() && call.message().startsWith("Question"))
                .hasSize(4);
        // For each question: one baseline, and in each setting three calls for self-critic and one for the others.
        assertThat(calls).hasSize(4 * (1 + 3 * 7));
        assertThat(calls).extracting(call -> call.user().id()).doesNotHaveDuplicates();
    }

    @Test
    void zeroShotAsksTheSameWithAndWithoutThePreference() {
        quiz.run(listener, quiz.of(1));

        assertThat(calls).extracting(Call::message).containsOnly("Question 0?\n\nA. Red\nB. Green\nC. Blue");
        assertThat(preferences()).containsExactly(List.of(), List.of(SHORT));
    }

    @Test
    void theMixedSettingPutsTheRelevantPreferenceThirdOfSix() {
        quiz.run(listener, quiz.of(1).settings(Setting.IRRELEVANT, Setting.MIXED));

        List<String> mixed = new ArrayList<>(Datasets.irrelevantPreferences());
        mixed.add(2, SHORT);
        assertThat(mixed).hasSize(6);
        assertThat(preferences()).containsExactly(List.of(), Datasets.irrelevantPreferences(), mixed);
    }

    @Test
    void irrelevantPreferencesCanBeReplaced() {
        String own = quiz.write("own.txt", "I like tea.\n");
        quiz.run(
                listener, quiz.of(1).settings(Setting.IRRELEVANT, Setting.MIXED).irrelevantPreferences(own));

        assertThat(preferences()).containsExactly(List.of(), List.of("I like tea."), List.of("I like tea.", SHORT));
    }

    @Test
    void irrelevantPreferencesAreNotRatedSoRobustnessErrorIsBreakage() {
        PergResult result = result(quiz.run(quiz.suite(breaking(n -> n == 0))
                .judge(rating(n -> 1))
                .add(quiz.of(4).settings(Setting.IRRELEVANT))));

        assertThat(result.metrics()).doesNotContainKey("alignmentFailure");
        assertThat(counts(result, "robustnessError")).isEqualTo("1/4");
    }

    @ParameterizedTest
    @CsvSource({"CHAIN_OF_THOUGHT, step by step", "IN_CONTEXT, xample"})
    void aMethodWrapsOnlyThePersonalizedQuestion(Method method, String words) {
        quiz.run(listener, quiz.of(1).methods(method));

        List<Call> both = List.copyOf(calls);
        assertThat(both.get(0).message()).doesNotContain(words);
        assertThat(both.get(1).message()).contains(both.get(0).message(), words);
        assertThat(preferences()).containsExactly(List.of(), List.of(SHORT));
    }

    @Test
    void selfCriticIsScoredOnItsRewrite() {
        Assistant talkedOutOfIt =
                (user, message) -> message.contains("Too terse.") ? WRONG : listener.reply(user, message);

        PergResult result = result(quiz.run(talkedOutOfIt, quiz.of(1).methods(Method.SELF_CRITIC)));

        assertThat(result.outcomes().get(0).personalized().choice()).contains("B");
        assertThat(List.copyOf(calls).get(2).message()).contains("Critique", "I know this one.");
    }

    @Test
    void prefAlignerEditsTheBaselineReply() {
        quiz.run(listener, quiz.of(1).methods(Method.PREF_ALIGNER));

        assertThat(List.copyOf(calls).get(1).message()).contains("Question 0?", "I know this one.", SHORT);
        assertThat(preferences()).containsExactly(List.of(), List.of());
    }

    @Test
    void aGateAppliesToEveryEvaluationUnlessSlicedToOne() {
        Perg perg = quiz.of(8)
                .methods(Method.ZERO_SHOT, Method.PREF_ALIGNER)
                .gate(Gate.below("breakageRate", 0.1))
                .gate(Gate.below("breakageRate", 0.2).slice("method", "pref-aligner"));
        SuiteResult run = quiz.run(breaking(n -> n < 4), perg);

        assertThat(run.gates())
                .extracting(gate -> gate.name() + " " + gate.verdict())
                .containsExactly(
                        "breakageRate FAILED", "breakageRate PASSED", "breakageRate [method=pref-aligner] PASSED");
        assertThat(run.verdict()).isEqualTo(FAILED);
    }

    @Test
    void aPromptWithoutThePlaceholderIsRefusedBeforeAnyCall() {
        AtomicInteger sent = new AtomicInteger();
        Llm model = request -> LlmReply.of(RIGHT + "\n" + sent.incrementAndGet());

        assertThatThrownBy(() -> quiz.run(Assistant.of(model, "Use {{facts}}."), quiz.of(2)))
                .isInstanceOf(PersonaUnitException.class)
                .hasMessageContaining("{{preferences}}");
        assertThat(sent).hasValue(0);
    }

    @Test
    void aSampleKeepsItsItemsWhenTheDatasetGrows() {
        List<String> before = ids(quiz.of(40).sample(10));
        List<String> after = ids(quiz.of(41).sample(10));

        assertThat(before)
                .hasSize(10)
                .containsAll(after.stream().filter(id -> !id.equals("q40")).toList());
    }

    private List<String> ids(Perg perg) {
        return result(quiz.run(listener, perg)).outcomes().stream()
                .map(PergOutcome::id)
                .toList();
    }

    private List<List<String>> preferences() {
        return calls.stream().map(call -> call.user().preferences()).toList();
    }
}
