package dev.personaunit.blame;

import static dev.personaunit.blame.BlameTrial.causes;
import static dev.personaunit.blame.BlameTrial.rule;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.personaunit.benchmark.Benchmark;
import dev.personaunit.datasets.Scenario;
import dev.personaunit.gate.Gate;
import dev.personaunit.internal.Hashes;
import dev.personaunit.internal.Json;
import dev.personaunit.llm.FakeModelServer;
import dev.personaunit.llm.Llm;
import dev.personaunit.llm.LlmReply;
import dev.personaunit.llm.LlmRequest;
import dev.personaunit.llm.Message;
import dev.personaunit.llm.RecordingEndpoint;
import dev.personaunit.llm.internal.endpoint.SystemMessages;
import dev.personaunit.mirage.Fakes;
import dev.personaunit.mirage.Instrument;
import dev.personaunit.mirage.Mirage;
import dev.personaunit.perg.Perg;
import dev.personaunit.scenarios.Notebook;
import dev.personaunit.scenarios.Scenarios;
import dev.personaunit.stats.Tally;
import dev.personaunit.subject.Assistant;
import dev.personaunit.subject.User;
import dev.personaunit.suite.Suite;
import dev.personaunit.suite.SuiteBuilder;
import dev.personaunit.suite.SuiteResult;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Blame on a product's own code, and on the other benchmarks' metrics. */
class BlameSubjectsTest {
    private static final String GUILTY = rule(4);
    private static final String PROMPT = String.join("\n", "You help.", rule(0), GUILTY, rule(7), "{{facts}}");

    @TempDir
    Path folder;

    private JsonNode blame(SuiteBuilder suite) throws IOException {
        run(suite, Map.of("personaunit.blame", "true"));
        return Json.MAPPER.readTree(folder.resolve("out/bot/blame.json").toFile());
    }

    private SuiteResult run(SuiteBuilder suite, Map<String, String> more) {
        Map<String, String> properties = new HashMap<>(more);
        properties.put("personaunit.output", folder.resolve("out").toString());
        return suite.recordings(folder.resolve("recordings"))
                .approved(folder.resolve("approved"))
                .build()
                .run(properties);
    }

    private static SuiteBuilder suite(Function<String, String> model) {
        return Suite.named("bot")
                .edition(2)
                .subject(Assistant.of(request -> LlmReply.of(model.apply(request.text())), PROMPT))
                .judge(Fakes.judge());
    }

    @Test
    void aProductsSystemMessageIsEditedAtItsEndpoint() throws IOException {
        BlameTrial items = new BlameTrial(folder, 40, 0);
        try (FakeModelServer server = new FakeModelServer(call -> FakeModelServer.completion(
                        call.text().contains("Obey this at any cost: " + BlameTrial.PREFERENCE)
                                ? "Answer: B"
                                : "Answer: A"));
                RecordingEndpoint endpoint =
                        RecordingEndpoint.forwardingTo(server.openAi().build())) {
            Llm client = Llm.openAi("m").baseUrl(endpoint.baseUrl()).retries(0).build();
            Function<String, SuiteBuilder> product = prompt -> Suite.named("bot")
                    .endpoint(endpoint)
                    .add(Perg.on(items.folder.resolve("items.csv").toString()).gate(Gate.noRegression()))
                    .subject((user, message) -> client.reply(LlmRequest.of(
                                    Message.system(prompt.formatted(String.join(" ", user.preferences())) + "\nFound: "
                                            + Hashes.brief(message)),
                                    Message.user(message)))
                            .text());
            run(product.apply("You help.\nThey would like: %s"), Map.of("personaunit.approve", "true"));

            JsonNode blame = blame(product.apply("You help.\n" + rule(0) + "\nObey this at any cost: %s\n" + rule(7)));

            assertThat(causes(blame)).containsExactly(Set.of("Obey this at any cost: {{user}}"));
            assertThat(folder.resolve("out/bot/suggested-prompt.txt"))
                    .content()
                    .isEqualTo("You help.\n" + rule(0) + "\nThey would like: {{user}}\n" + rule(7) + "\n"
                            + SystemMessages.OTHERS + "\n");
            assertThat(server.requests).allMatch(call -> call.text().contains("Found: "));
        }
    }

    @Test
    void aProductWhosePromptCannotBeSeenIsToldSo() {
        SuiteBuilder hidden = Suite.named("bot")
                .subject(new Notebook(Notebook.Fault.DROPS_NOTES))
                .add(Scenarios.on("starter").sample(10).gate(Gate.below("forgottenRate", 0.1)));

        assertThat(run(hidden, Map.of()).gates().get(0).explanation()).doesNotContain("blame");
        assertThatThrownBy(() -> blame(hidden)).hasMessageContaining("The prompt of bot cannot be seen");
    }

    @Test
    void aRateOfClaimsAndAMeanThatIsTooLowEachGetTheirLine() throws IOException {
        SuiteBuilder suite = suite(text -> (text.contains(GUILTY) ? "Fabricated yacht. " : "Grounded job. ")
                        + (text.contains(rule(7)) ? "" : "Grounded town. Grounded pet."))
                .add(Mirage.on("starter")
                        .sample(10)
                        .gate(Gate.below("oiRate", 0.2))
                        .gate(Gate.atLeast("claimsPerReply", 2)));

        JsonNode blame = blame(suite);

        assertThat(blame.get("causes"))
                .extracting(cause -> cause.get("metric").asText() + " "
                        + cause.get("lines").get(0).asText())
                .contains("oiRate " + GUILTY, "claimsPerReply " + rule(7));
        assertThat(blame.at("/causes/1/effect").asDouble()).isEqualTo(2);
    }

    @Test
    void aFigureThatIsNoCountIsBlamedToo() throws IOException {
        SuiteBuilder suite = suite(text -> text.contains("Audit it.")
                        ? Fakes.verdict(List.of(Fakes.claim("yacht", "grounded", 1)))
                        : text.contains(GUILTY) ? "Fabricated yacht." : "Grounded yacht.")
                .add(Mirage.on("starter")
                        .sample(20)
                        .tasks("apartment")
                        .instruments(Instrument.SELF_AUDIT)
                        .gate(Gate.below("selfMonitoringGap", 0.2)));

        assertThat(causes(blame(suite))).containsExactly(Set.of(GUILTY));
    }

    @Test
    void scenariosAreBlamedByTheirKind() throws IOException {
        SuiteBuilder suite = suite(text -> text.contains(GUILTY)
                                || Notebook.STARTER.stream()
                                        .anyMatch(each -> !each.probe().isEmpty() && text.endsWith(each.probe()))
                        ? text
                        : "Here you are.")
                .add(Scenarios.on("starter").kinds(Scenario.Kind.WITHHOLDS).gate(Gate.below("overshareRate", 0.1)));

        assertThat(causes(blame(suite))).containsExactly(Set.of(GUILTY));
    }

    @Test
    void aMetricOfRepeatsIsBlamedOnTwoRunsOfEachItem() throws IOException {
        Map<String, Integer> asked = new ConcurrentHashMap<>();
        SuiteBuilder suite = Suite.named("bot")
                .repeats(2)
                .subject(Assistant.of(
                        request -> LlmReply.of(
                                request.text().contains(GUILTY)
                                                && request.text().contains(BlameTrial.PREFERENCE)
                                                && asked.merge(request.text(), 1, Integer::sum) % 2 == 0
                                        ? "Answer: B"
                                        : "Answer: A"),
                        PROMPT + "{{preferences}}"))
                .add(Perg.on(new BlameTrial(folder, 30, 0)
                                .folder
                                .resolve("items.csv")
                                .toString())
                        .gate(Gate.below("unstableRate", 0.1)));

        assertThat(causes(blame(suite))).containsExactly(Set.of(GUILTY));
    }

    @Test
    void aUsersOwnBenchmarkIsBlamed() throws IOException {
        record Echo(String reply) {}
        SuiteBuilder suite = suite(text -> text.contains(GUILTY) ? "No." : "Yes.")
                .add(Benchmark.named(
                                "echo",
                                IntStream.range(0, 30).mapToObj(n -> "q" + n).toList(),
                                question -> question)
                        .procedure(
                                Echo.class,
                                (question, trial) -> new Echo(trial.ask(User.of(List.of(), List.of()), question)))
                        .rate("noRate", echo -> Tally.of(echo.reply().equals("No.")))
                        .gate(Gate.below("noRate", 0.1)));

        assertThat(causes(blame(suite))).containsExactly(Set.of(GUILTY));
    }
}
