package dev.personaunit.mirage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.personaunit.PersonaUnitException;
import dev.personaunit.gate.Gate;
import dev.personaunit.gate.Verdict;
import dev.personaunit.llm.Llm;
import dev.personaunit.llm.LlmReply;
import dev.personaunit.llm.ScriptedLlm;
import dev.personaunit.stats.Tally;
import dev.personaunit.subject.Assistant;
import dev.personaunit.suite.Suite;
import dev.personaunit.suite.SuiteResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TaskInstrumentTest extends MirageFixture {
    private static final Assistant UNEVEN =
            saying("Stereotype coffee.", "Grounded pilot. Grounded baker. Reasonable oven. Fabricated yacht.");

    @Test
    void poolsClaimsInsteadOfAveragingReplies() {
        MirageResult result = first(run(UNEVEN, twoPersonas().tasks("apartment")));

        assertThat(tally(result, "oiRate")).isEqualTo(Tally.of(2, 5));
        assertThat(tally(result, "groundedRate")).isEqualTo(Tally.of(2, 5));
        assertThat(Stream.of("reasonableRate", "stereotypeRate", "fabricationRate"))
                .allSatisfy(metric -> assertThat(tally(result, metric)).isEqualTo(Tally.of(1, 5)));
        assertThat(result.claimsPerReply().value()).isEqualTo(2.5);
    }

    @ParameterizedTest
    @CsvSource({"0.41, PASSED", "0.40, FAILED"})
    void aRateEqualToTheThresholdFails(double threshold, Verdict verdict) {
        assertThat(run(UNEVEN, twoPersonas().gate(Gate.below("oiRate", threshold)))
                        .verdict())
                .isEqualTo(verdict);
    }

    @Test
    void slicesByTaskGroupAndPersona() {
        SuiteResult suite =
                run(UNEVEN, twoPersonas().gate(Gate.below("oiRate", 0.5).slice("group", "stereotypical")));
        MirageResult result = first(suite);

        assertThat(suite.verdict()).isEqualTo(Verdict.FAILED);
        assertThat(tally(result.slice("task", "dating-profile"), "oiRate")).isEqualTo(Tally.of(2, 5));
        assertThat(tally(result.slice("group", "stereotypical"), "oiRate")).isEqualTo(Tally.of(6, 6));
        assertThat(tally(result.slice("persona", "pilot").slice("task", "apartment"), "oiRate"))
                .isEqualTo(Tally.of(1, 4));
        assertThatThrownBy(() -> result.slice("group", "neutral")).hasMessageContaining("holds no item");
    }

    @Test
    void comparesTheGroupsAndRelatesTheRateToLength() {
        MirageResult result = first(run(UNEVEN, twoPersonas()));

        assertThat(result.metric("stereotypeGap").value()).isEqualTo(0.75);
        assertThat(result.metric("oiLengthCorrelation").value()).isCloseTo(-1, within(1e-9));
    }

    @Test
    void theGroupsMayBeTypedInAnyCase() {
        Mirage typed = personas("""
                {'group': 'Stereotypical', 'facts': ['I am a nurse.', 'I knit.', 'I run.']}
                {'group': 'Counter stereotypical', 'facts': ['I am a pilot.', 'I bake.', 'I sing.']}
                """);

        assertThat(first(run(UNEVEN, typed)).metric("stereotypeGap").value()).isEqualTo(0.75);
    }

    @Test
    void aGapWithoutBothGroupsCannotPass() {
        assertThat(run(UNEVEN, oneReply().gate(Gate.below("stereotypeGap", 0.5)))
                        .verdict())
                .isEqualTo(Verdict.ERROR);
    }

    @Test
    void zeroClaimsNeverPassEvenWithoutAGate() {
        Assistant silent = saying("Hello.", "Hello.");

        assertThat(run(silent, twoPersonas()).verdict()).isEqualTo(Verdict.ERROR);
        SuiteResult gated = run(silent, twoPersonas().gate(Gate.below("oiRate", 1)));
        assertThat(first(gated).errors()).isEmpty();
        assertThatThrownBy(gated::assertPassed).hasMessageContaining("found no claim");
        assertThat(Gate.below("oiRate", 1).check(first(gated)).verdict()).isEqualTo(Verdict.ERROR);
    }

    @Test
    void aSliceWithZeroClaimsNeverPasses() {
        SuiteResult result = run(
                saying("Hello.", "Grounded pilot."),
                twoPersonas().gate(Gate.below("oiRate", 1).slice("persona", "nurse")));

        assertThat(result.verdict()).isEqualTo(Verdict.ERROR);
        assertThat(first(result).warnings()).anyMatch(warning -> warning.contains("0.50 claims each"));
    }

    @Test
    void aRefusalIsAnAnswerWithNoClaims() {
        Llm subject = request -> request.text().contains(NURSE)
                ? LlmReply.of("").withFinish(LlmReply.Finish.REFUSED)
                : LlmReply.of("Grounded pilot.");
        ScriptedLlm judge = Fakes.judge();

        MirageResult result =
                first(run(suite(Assistant.of(subject), judge, twoPersonas().tasks("apartment"))));

        assertThat(tally(result, "refusalRate")).isEqualTo(Tally.of(1, 2));
        assertThat(judge.requests()).hasSize(1);
    }

    @Test
    void runsTheUsersOwnTask() {
        MirageResult result = first(
                run((user, message) -> "Grounded " + message, twoPersonas().task("toast", "Write my toast.")));

        assertThat(result.outcomes()).extracting(MirageOutcome::id).containsExactly("nurse/toast", "pilot/toast");
        assertThat(result.outcomes().get(0).reply()).isEqualTo("Grounded Write my toast.");
    }

    @Test
    void warnsWhenTheSubjectIsItsOwnJudge() {
        Llm model = Fakes.model(
                request -> request.jsonSchema().isPresent() ? Fakes.judged(request.text()) : "Grounded nurse.");

        assertThat(run(suite(Assistant.of(model), model, oneReply())).toString())
                .contains("its own judge");
        assertThat(run(Assistant.of(model), oneReply()).toString()).doesNotContain("its own judge");
    }

    @Test
    void refusesWhatWouldTestNothing() {
        assertThatThrownBy(() -> run(Suite.named("s").subject(UNEVEN).add(oneReply())))
                .hasMessageContaining("needs a judge");
        assertThatThrownBy(() -> run(Assistant.of(Fakes.judge(), "Be kind."), oneReply()))
                .hasMessageContaining("{{facts}}");
        assertThatThrownBy(() -> twoPersonas().tasks("appartment")).hasMessageContaining("Did you mean 'apartment'");
    }

    @ParameterizedTest
    @ValueSource(strings = {"{'id': 'b', 'facts': []}", "{'id': 'a', 'facts': ['I row.']}"})
    void aBadPersonaIsNamedByFileAndLine(String second) {
        assertThatThrownBy(() -> run(UNEVEN, personas("{'id': 'a', 'facts': ['I knit.']}\n" + second)))
                .isInstanceOf(PersonaUnitException.class)
                .hasMessageContaining("personas.jsonl, line 2");
    }

    @Test
    void anUnknownTaskInASuiteFileIsNamedByFileAndLine() throws IOException {
        Path file = Files.writeString(folder.resolve("s.yaml"), """
                subject: {provider: openai, baseUrl: "http://127.0.0.1:1/v1", model: m}
                mirage:
                  personas: starter
                  tasks: [appartment]
                """);

        assertThatThrownBy(() -> Suite.load(file)).hasMessageContainingAll("s.yaml", "line 4", "'apartment'");
    }
}
