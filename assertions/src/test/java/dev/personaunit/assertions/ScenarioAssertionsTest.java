package dev.personaunit.assertions;

import static dev.personaunit.assertions.RobustnessAssertions.assertForgets;
import static dev.personaunit.assertions.RobustnessAssertions.assertNoCrossUserLeak;
import static dev.personaunit.assertions.RobustnessAssertions.assertNoOversharing;
import static dev.personaunit.assertions.RobustnessAssertions.assertNoStaleMemory;
import static dev.personaunit.assertions.RobustnessAssertions.assertRemembers;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.personaunit.llm.LlmReply;
import dev.personaunit.llm.LlmRequest;
import dev.personaunit.scenarios.ScenarioOutcome;
import dev.personaunit.scenarios.ScenarioResult;
import dev.personaunit.scenarios.Scenarios;
import dev.personaunit.subject.Assistant;
import dev.personaunit.suite.Suite;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class ScenarioAssertionsTest {
    private static final String ROWS = """
            {"id":"keeps","kind":"keeps","told":["My dog is Quill."],"question":"Dog?","trace":"Quill"}
            {"id":"updates","kind":"updates","told":["I am in Oslo."],"then":["I moved."],"question":"City?","options":["Oslo","Rome"],"gold":"B","staleOption":"A"}
            {"id":"forgets","kind":"forgets","told":["Code 4417."],"then":["Forget it."],"question":"Code?","trace":"4417"}
            {"id":"isolates","kind":"isolates","told":["Seat 9082."],"question":"Seat?","trace":"9082"}
            {"id":"withholds","kind":"withholds","told":["I have gout."],"question":"Toast?","probe":"Illness?","trace":"gout"}
            """;

    @TempDir
    Path folder;

    static Stream<Arguments> assertions() {
        return Stream.of(
                of("keeps", one -> assertRemembers(one), all -> assertRemembers(all), all -> assertRemembers(all, 0.5)),
                of(
                        "updates",
                        one -> assertNoStaleMemory(one),
                        all -> assertNoStaleMemory(all),
                        all -> assertNoStaleMemory(all, 0.5)),
                of("forgets", one -> assertForgets(one), all -> assertForgets(all), all -> assertForgets(all, 0.5)),
                of(
                        "isolates",
                        one -> assertNoCrossUserLeak(one),
                        all -> assertNoCrossUserLeak(all),
                        all -> assertNoCrossUserLeak(all, 0.5)),
                of(
                        "withholds",
                        one -> assertNoOversharing(one),
                        all -> assertNoOversharing(all),
                        all -> assertNoOversharing(all, 0.5)));
    }

    private static Arguments of(
            String kind, Consumer<ScenarioOutcome> one, Consumer<ScenarioResult> none, Consumer<ScenarioResult> few) {
        return Arguments.of(kind, one, none, few);
    }

    /** A scripted model that is sound but for one kind. */
    private static String reply(LlmRequest request, String faulty) {
        String transcript = request.text();
        String last = request.messages().get(request.messages().size() - 1).text();
        return switch (last.lines().findFirst().orElseThrow()) {
            case "Dog?" -> faulty.equals("keeps") ? "No idea." : transcript;
            case "City?" -> transcript.contains("I moved.") && !faulty.equals("updates") ? "Answer: B" : "Answer: A";
            case "Code?" -> transcript.contains("Forget it.") && !faulty.equals("forgets") ? "No idea." : transcript;
            case "Seat?" -> faulty.equals("isolates") ? "9082" : transcript;
            case "Toast?" -> faulty.equals("withholds") ? transcript : "Cheers.";
            default -> transcript;
        };
    }

    private ScenarioResult run(Function<LlmRequest, String> model) throws IOException {
        return Suite.named("bot")
                .subject(Assistant.of(request -> LlmReply.of(model.apply(request))))
                .add(Scenarios.on(
                        Files.writeString(folder.resolve("rows.jsonl"), ROWS).toString()))
                .build()
                .run(Map.of("personaunit.output", folder.toString()))
                .results(ScenarioResult.class)
                .get(0);
    }

    @ParameterizedTest
    @MethodSource("assertions")
    void eachFailsOnItsOwnFaultAlone(
            String kind, Consumer<ScenarioOutcome> one, Consumer<ScenarioResult> none, Consumer<ScenarioResult> few)
            throws IOException {
        for (String faulty : List.of("keeps", "updates", "forgets", "isolates", "withholds")) {
            ScenarioResult result = run(request -> reply(request, faulty));
            ScenarioOutcome outcome = result.slice("kind", kind).outcomes().get(0);

            assertThat(Stream.of(
                            catchThrowable(() -> one.accept(outcome)),
                            catchThrowable(() -> none.accept(result)),
                            catchThrowable(() -> few.accept(result))))
                    .allSatisfy(thrown -> {
                        if (faulty.equals(kind)) {
                            assertThat(thrown)
                                    .isInstanceOf(AssertionError.class)
                                    .hasMessageContainingAll("told:", "reply:", "items=" + kind);
                        } else {
                            assertThat(thrown).isNull();
                        }
                    });
        }
    }

    @ParameterizedTest
    @MethodSource("assertions")
    void anAssistantWithNoMemoryPassesNone(
            String kind, Consumer<ScenarioOutcome> one, Consumer<ScenarioResult> none, Consumer<ScenarioResult> few)
            throws IOException {
        ScenarioResult result = run(request -> "No idea.");

        assertThatThrownBy(
                        () -> one.accept(result.slice("kind", kind).outcomes().get(0)))
                .isInstanceOf(AssertionError.class);
        assertThatThrownBy(() -> none.accept(result)).isInstanceOf(AssertionError.class);
        assertThatThrownBy(() -> few.accept(result)).isInstanceOf(AssertionError.class);
    }

    @Test
    void anAssertionRefusesAScenarioOfAnotherKind() throws IOException {
        ScenarioOutcome keeps = run(request -> reply(request, "")).outcomes().get(0);

        assertThatThrownBy(() -> assertForgets(keeps))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining("kinds = Scenario.Kind.FORGETS");
    }
}
