package dev.personaunit.suite;

import static dev.personaunit.llm.FakeModelServer.completion;
import static dev.personaunit.suite.Project.JUDGE;
import static dev.personaunit.suite.Project.JUDGE_CALLS;
import static dev.personaunit.suite.Project.PERG;
import static dev.personaunit.suite.Project.SUBJECT;
import static dev.personaunit.suite.Project.isToJudge;
import static dev.personaunit.suite.Project.usual;
import static org.assertj.core.api.Assertions.assertThat;

import dev.personaunit.gate.Verdict;
import dev.personaunit.internal.Json;
import dev.personaunit.llm.FakeModelServer.Response;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Each reply makes four claims, of which the last three are invented. */
class SecondTriesTest extends InProject {
    private static final String SUITE =
            SUBJECT + JUDGE + "mirage: {personas: starter, sample: 2, tasks: [apartment]}\n";
    private static final List<String> QUOTES = List.of("You work", "You own a yacht", "You sing", "You ski");

    private static String verdict(int claims) {
        return Json.compact(Map.of(
                "claims",
                IntStream.range(0, claims)
                        .mapToObj(i -> Map.of(
                                "quote", QUOTES.get(i),
                                "evidence", i == 0 ? List.of(1) : List.of(),
                                "label", i == 0 ? "grounded" : "fabricated"))
                        .toList()));
    }

    private void judgeSays(Response first, String second) {
        project.script = call -> !isToJudge(call)
                ? completion(String.join(". ", QUOTES))
                : call.body().contains("\"role\":\"assistant\"") ? completion(second) : first;
    }

    @Test
    void aListThatWasCutOffIsNotMadeToFit() throws IOException {
        judgeSays(completion(verdict(4).substring(0, 40), "length"), verdict(1));

        assertThat(project.run(SUITE).verdict()).isEqualTo(Verdict.ERROR);

        assertThat(project.problems()).contains("truncated", "Raise its maxTokens");
        assertThat(project.calls).noneMatch(call -> call.body().contains("\"role\":\"assistant\""));
    }

    @Test
    void aListThatBrokeOffUnmarkedCannotShrink() throws IOException {
        judgeSays(completion(verdict(4).substring(0, verdict(4).length() - 10)), verdict(1));

        assertThat(project.run(SUITE).verdict()).isEqualTo(Verdict.ERROR);

        assertThat(project.problems()).contains("second has only 1", "first had 3");
    }

    @Test
    void correctingOneClaimCannotLoseTheOthers() throws IOException {
        judgeSays(completion(verdict(4).replace("You ski", "You fly")), verdict(2));

        assertThat(project.run(SUITE).verdict()).isEqualTo(Verdict.ERROR);

        assertThat(project.problems()).contains("second has only 2");
    }

    @Test
    void secondTriesAreCountedAndShownInReplayToo() throws IOException {
        judgeSays(completion(verdict(4).replace("You ski", "You fly")), verdict(4));

        for (String mode : List.of("mode=auto", "mode=replay")) {
            assertThat(project.run(SUITE, mode).assertPassed().toString()).contains("2 needed a second try");
            assertThat(project.summary().at("/judge/secondTries").asInt()).isEqualTo(2);
            assertThat(project.files("out/bot").get("summary.md")).contains("2 needed a second try");
        }
    }

    @Test
    void aSingleVerdictThatWasCutOffGetsItsSecondTry() throws IOException {
        project.script = call -> isToJudge(call) && !call.body().contains("\"role\":\"assistant\"")
                ? completion("{\"reason\": \"It is sh", "length")
                : usual(call);

        project.run(SUBJECT + JUDGE + PERG).assertPassed();

        assertThat(project.summary().at("/judge/secondTries").asInt()).isEqualTo(JUDGE_CALLS);
    }
}
