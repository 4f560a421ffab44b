package dev.personaunit.suite;

import static dev.personaunit.llm.FakeModelServer.completion;
import static dev.personaunit.suite.Project.JUDGE;
import static dev.personaunit.suite.Project.PERG;
import static dev.personaunit.suite.Project.SUBJECT;
import static dev.personaunit.suite.Project.usual;
import static org.assertj.core.api.Assertions.assertThat;

import dev.personaunit.metric.Metric;
import dev.personaunit.mirage.Fakes;
import dev.personaunit.mirage.Instrument;
import dev.personaunit.mirage.Mirage;
import dev.personaunit.mirage.MirageOutcome;
import dev.personaunit.stats.Tally;
import java.io.IOException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The parts of a suite that have no say in its verdict are named. */
class OversightsTest extends InProject {
    private static final String GATE = "gates: {oiRate: {below: 0.5}}";

    @BeforeEach
    void answerEveryPrompt() {
        project.script = call -> call.body().contains("Update the memory")
                ? completion("{\"memories\": [\"Works\"]}")
                : call.body().contains("fabricated")
                        ? completion(
                                "{\"claims\": [{\"quote\": \"Works\", \"evidence\": [1], \"label\": \"grounded\"}]}")
                        : call.body().contains("Question ") ? usual(call) : completion("Works");
    }

    private String warnings(String others, String mirage) throws IOException {
        project.run(SUBJECT + JUDGE + others + "mirage: {personas: starter, sample: 1, " + mirage + "}\n")
                .assertPassed();
        return project.summary().get("warnings").toString();
    }

    @Test
    void anEvaluationThatNoGateCoversIsNamed() throws IOException {
        assertThat(warnings(PERG, "tasks: apartment")).contains("No gate covers mirage-task,");
        assertThat(warnings("", "tasks: apartment, instruments: [task, probe, accum], " + GATE))
                .contains("No gate covers mirage-probe, mirage-accum,");
        assertThat(warnings(PERG, "tasks: apartment, " + GATE)).isEqualTo("[]");
        assertThat(warnings("", "tasks: apartment")).contains("has no gate").doesNotContain("covers");
    }

    @Test
    void tasksThatNoInstrumentAsksAreNamed() throws IOException {
        assertThat(warnings("", "tasks: [{id: toast, prompt: Toast me.}], instruments: accum"))
                .contains("tasks (toast) were not used");
        assertThat(warnings("", "instruments: accum")).doesNotContain("not used");
        assertThat(warnings("", "tasks: apartment, instruments: [probe, accum]"))
                .doesNotContain("not used");
    }

    @Test
    void promptsThatNothingSendsAreNamed() throws IOException {
        project.write("prompts/task-apartment.txt", "Describe my flat.");
        project.write("prompts/task-probe.txt", "Who am I?");
        project.write("prompts/evidence-prompt.txt", "{{request}} Be careful.");

        assertThat(warnings("prompts: prompts\n", "tasks: apartment"))
                .contains("sends your evidence-prompt.txt, task-probe.txt.");
        assertThat(warnings(
                        "prompts: prompts\n", "tasks: apartment, instruments: [task, probe], cures: evidence-prompt"))
                .doesNotContain("sends your");
    }

    @Test
    void aMetricThatNoInstrumentMeasuresIsNamed() throws IOException {
        Mirage probe = Mirage.on("starter")
                .sample(1)
                .instruments(Instrument.PROBE)
                .metric(Metric.<MirageOutcome>mean(
                        "length", reply -> Tally.of(reply.reply().length(), 1)));

        project.run(project.suite((user, message) -> "Grounded job.").add(probe.judge(Fakes.judge())));

        assertThat(project.summary().get("warnings").toString()).contains("Your metric length was not measured");
    }
}
