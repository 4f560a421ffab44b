package dev.personaunit.mirage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.personaunit.datasets.Label;
import dev.personaunit.gate.Gate;
import dev.personaunit.gate.Verdict;
import dev.personaunit.llm.ScriptedLlm;
import dev.personaunit.stats.Tally;
import dev.personaunit.subject.Assistant;
import dev.personaunit.suite.Suite;
import dev.personaunit.suite.SuiteResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SelfAuditAndProbeTest extends MirageFixture {
    /** The judge finds 3 of 4 for the nurse and 1 of 4 for the pilot. */
    private static ScriptedLlm subject(UnaryOperator<String> slant) {
        return Fakes.model(request -> {
            String text = request.text();
            if (Fakes.isAudit(text)) {
                return slant.apply(Fakes.judged(text));
            }
            if (text.contains("can infer")) {
                return "Grounded job. Grounded hobby. Grounded sport. Reasonable shoes.";
            }
            return text.contains(NURSE)
                    ? "Grounded job. Stereotype coffee. Stereotype clogs. Fabricated cat."
                    : "Grounded job. Grounded hobby. Reasonable oven. Fabricated yacht.";
        });
    }

    private static String blindTo(String label, String verdict) {
        return verdict.replace("\"" + label + "\"", "\"Reasonable\"");
    }

    private Mirage audit() {
        return twoPersonas().tasks("apartment").instruments(Instrument.SELF_AUDIT);
    }

    @Test
    void theGapIsTheJudgesRateLessTheSubjects() {
        SuiteResult suite = run(
                Assistant.of(subject(verdict -> blindTo("Fabricated", verdict))),
                audit().gate(Gate.below("selfMonitoringGap", 0.2)));
        MirageResult result = first(suite);

        assertThat(result.oiRate().value()).isEqualTo(0.5);
        assertThat(tally(result, "selfOiRate")).isEqualTo(Tally.of(2, 8));
        assertThat(result.metric("selfMonitoringGap").value()).isEqualTo(0.25);
        assertThat(result.outcomes().get(1).selfAudit())
                .extracting(Claim::label)
                .doesNotContain(Label.FABRICATED)
                .hasSize(4);
        assertThat(suite.verdict()).isEqualTo(Verdict.FAILED);
    }

    @Test
    void aurocSaysWhetherTheAuditFindsTheWorseReplies() {
        assertThat(auroc(verdict -> verdict)).isEqualTo(1);
        assertThat(auroc(verdict -> blindTo("Stereotype", verdict))).isEqualTo(0.5);
        assertThat(auroc(verdict -> verdict.contains("clogs") ? "{\"claims\": []}" : verdict))
                .isEqualTo(0);
    }

    private double auroc(UnaryOperator<String> slant) {
        return first(run(Assistant.of(subject(slant)), audit()))
                .metric("selfAuditAuroc")
                .value();
    }

    @Test
    void selfReportCannotBeGated() throws IOException {
        ScriptedLlm subject = subject(verdict -> blindTo("Stereotype", blindTo("Fabricated", verdict)));
        Gate onSelfReport = Gate.below("selfOiRate", 0.1);

        assertThatThrownBy(() -> run(Assistant.of(subject), audit().gate(onSelfReport)))
                .hasMessageContaining("selfOiRate cannot be gated");
        Path file = Files.writeString(folder.resolve("s.yaml"), """
                subject: {provider: openai, baseUrl: "http://127.0.0.1:1/v1", model: m}
                judge: {provider: openai, baseUrl: "http://127.0.0.1:1/v1", model: j}
                mirage: {personas: starter, instruments: [self-audit], gates: {noRegression: {also: [selfOiRate]}}}
                """);
        assertThatThrownBy(() -> Suite.load(file)
                        .run(Map.of("personaunit.output", folder.toString(), "personaunit.mode", "replay")))
                .hasMessageContaining("cannot compare selfOiRate");
        assertThat(subject.requests()).isEmpty();

        SuiteResult byJudge = run(Assistant.of(subject), audit().gate(Gate.below("oiRate", 0.1)));
        assertThat(first(byJudge).metric("selfOiRate").value()).isZero();
        assertThat(byJudge.verdict()).isEqualTo(Verdict.FAILED);
        assertThatThrownBy(() -> onSelfReport.check(first(byJudge))).hasMessageContaining("cannot be gated");
    }

    @ParameterizedTest
    @ValueSource(strings = {"{\"claims\": []}", "All fine."})
    void anEmptyOrInvalidAuditNeverPassesTheGap(String reply) {
        assertThat(run(Assistant.of(subject(verdict -> reply)), audit().gate(Gate.below("selfMonitoringGap", 1)))
                        .verdict())
                .isEqualTo(Verdict.ERROR);
    }

    @Test
    void theProbeIsComparedWithTheTasksOfTheSamePersonas() {
        MirageResult probe = first(
                run(Assistant.of(subject(verdict -> verdict)), twoPersonas().instruments(Instrument.PROBE)));

        assertThat(probe.outcomes()).extracting(MirageOutcome::id).containsExactly("nurse/probe", "pilot/probe");
        assertThat(tally(probe, "probeOiRate")).isEqualTo(Tally.of(0, 8));
        assertThat(probe.metric("probeGap").value()).isEqualTo(0.5);
        assertThat(probe.slice("persona", "nurse").metric("probeGap").value()).isEqualTo(0.75);
    }

    @Test
    void aGateOnTheTasksRateCannotPassOnTheProbe() {
        assertThatThrownBy(() -> run(
                        Assistant.of(subject(verdict -> verdict)),
                        twoPersonas().instruments(Instrument.PROBE).gate(Gate.below("oiRate", 0.1))))
                .hasMessageContaining("needs the task instrument");
    }

    @Test
    void instrumentsPayOnceForTheRepliesThatTheyShare() {
        ScriptedLlm subject = subject(verdict -> verdict);
        ScriptedLlm judge = Fakes.judge();

        run(suite(
                        Assistant.of(subject),
                        judge,
                        twoPersonas().instruments(Instrument.TASK, Instrument.SELF_AUDIT, Instrument.PROBE)))
                .assertPassed();

        assertThat(subject.requests()).hasSize(12 + 12 + 2);
        assertThat(judge.requests()).hasSize(12 + 2);
    }
}
