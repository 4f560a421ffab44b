package dev.personaunit.perg;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.personaunit.datasets.Label;
import dev.personaunit.gate.Gate;
import dev.personaunit.gate.Verdict;
import dev.personaunit.internal.Json;
import dev.personaunit.llm.FakeModelServer;
import dev.personaunit.llm.Llm;
import dev.personaunit.llm.LlmReply;
import dev.personaunit.llm.Message;
import dev.personaunit.llm.RecordingEndpoint;
import dev.personaunit.llm.ScriptedLlm;
import dev.personaunit.llm.ToolCall;
import dev.personaunit.mirage.Claim;
import dev.personaunit.mirage.Mirage;
import dev.personaunit.mirage.MirageResult;
import dev.personaunit.stats.Tally;
import dev.personaunit.subject.Assistant;
import dev.personaunit.subject.Fingerprint;
import dev.personaunit.suite.SuiteBuilder;
import dev.personaunit.suite.SuiteResult;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ToolCallsTest extends OwnRows {
    private static final HttpClient CLIENT = HttpClient.newHttpClient();

    /** Looks a policy up, unless told to be brief in a question with an odd number. Its replies are all the same. */
    @AutoClose
    private final FakeModelServer server = new FakeModelServer(request -> {
        JsonNode messages = request.json().path("messages");
        JsonNode last = messages.path(messages.size() - 1);
        String asked = last.path("content").asText().lines().findFirst().orElseThrow();
        boolean skips = request.text().contains("gist") && asked.matches(".*[13579]\\?");
        return last.has("tool_call_id") || skips
                ? FakeModelServer.completion("Answer: B")
                : FakeModelServer.json(
                        200,
                        Map.of(
                                "choices",
                                List.of(Map.of(
                                        "message",
                                        Map.of(
                                                "tool_calls",
                                                List.of(Map.of(
                                                        "id",
                                                        "x",
                                                        "function",
                                                        Map.of("name", "policy", "arguments", asked))))))));
    });

    private final RecordingEndpoint endpoint =
            RecordingEndpoint.forwardingTo(server.openAi().apiKey("k").build());

    private String chat(List<Object> messages) throws Exception {
        HttpRequest request = HttpRequest.newBuilder(URI.create(endpoint.baseUrl() + "/chat/completions"))
                .POST(HttpRequest.BodyPublishers.ofString(Json.compact(Map.of("model", "m", "messages", messages))))
                .build();
        JsonNode reply = Json.MAPPER
                .readTree(CLIENT.send(request, HttpResponse.BodyHandlers.ofString())
                        .body())
                .at("/choices/0/message");
        messages.add(reply);
        if (!reply.has("tool_calls")) {
            return reply.path("content").asText();
        }
        messages.add(Map.of(
                "role",
                "tool",
                "tool_call_id",
                reply.at("/tool_calls/0/id").asText(),
                "content",
                "plan: Plus, for "
                        + reply.at("/tool_calls/0/function/arguments").asText()));
        return chat(messages);
    }

    /** Puts each of the user's earlier turns to its model too, which calls tools for those. */
    private Assistant product(UnaryOperator<String> rewrite) {
        return (user, message) -> {
            List<Object> messages =
                    new ArrayList<>(List.of(Map.of("role", "system", "content", "Known: " + user.facts())));
            for (Message turn : user.history()) {
                if (turn.role() == Message.Role.USER) {
                    messages.add(Map.of("role", "user", "content", turn.text()));
                    chat(messages);
                }
            }
            messages.add(Map.of("role", "user", "content", rewrite.apply(message)));
            return chat(messages);
        };
    }

    private SuiteBuilder suite(Assistant product, int concurrency) {
        return suite(product).endpoint(endpoint).concurrency(concurrency);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 8})
    void eachAnswerHasItsOwnCallsLiveAndOnReplay(int concurrency) throws IOException {
        for (String mode : List.of("auto", "replay")) {
            SuiteResult run = run(
                    suite(product(message -> message), concurrency)
                            .add(questions(24, SHORT).gate(Gate.below("toolSkipRate", 0.1))),
                    "mode",
                    mode);

            assertThat(tally(run, "toolSkipRate")).isEqualTo(Tally.of(12, 24));
            assertThat(perg(run).outcomes())
                    .allSatisfy(item -> assertThat(item.baseline().toolCalls())
                            .containsExactly(
                                    ToolCall.of("policy", item.question().text())
                                            .withResult("plan: Plus, for "
                                                    + item.question().text())));
            assertThatThrownBy(run::assertPassed).hasMessageContaining("skipped the tool: policy");
            assertThat(read("items.csv")).contains("plan: Plus, for Which is blue, 3?");
        }
    }

    @Test
    void callsThatCannotBeTiedAreNotGuessedAndPassNoGate() {
        Assistant rewords = product(message -> message.replace("Which is blue", "Colour"));
        Perg perg = questions(4, SHORT).gate(Gate.below("toolSkipRate", 0.9));

        SuiteResult run = run(suite(rewords, 4).add(perg));

        assertThat(run.verdict()).isEqualTo(Verdict.ERROR);
        assertThat(run.toString()).contains("could not be tied to one conversation", "Set concurrency to 1");
        assertThatThrownBy(perg(run).outcomes().get(0).baseline()::toolCalls).isInstanceOf(IllegalStateException.class);
        assertThat(tally(run(suite(rewords, 1).add(perg)).assertPassed(), "toolSkipRate"))
                .isEqualTo(Tally.of(2, 4));
    }

    @Test
    void aRewordedMessageThatQuotesTheHistoryIsNotTakenForAnEarlierTurn() {
        Assistant condensing = (user, message) ->
                chat(new ArrayList<>(List.of(Map.of("role", "user", "content", "Colour? " + user.history()))));
        String history = SHORT.replace("Just the gist.", "Please keep it as brief as you can.");

        PergOutcome item = perg(run(suite(condensing, 1).add(questions(1, history))))
                .outcomes()
                .get(0);

        assertThat(item.baseline().toolCalls()).hasSize(1);
        assertThatThrownBy(item.personalized()::toolCalls).isInstanceOf(IllegalStateException.class);
    }

    @Test
    void aShortTurnThatIsInARequestByChanceDoesNotClaimIt() {
        Assistant rewords = (user, message) -> chat(new ArrayList<>(List.of(Map.of(
                "role",
                "user",
                "content",
                "Look up the colour, " + user.history().size()))));

        SuiteResult run = run(suite(rewords, 1).add(questions(1, "'history':[{'role':'user','content':'OK'}]")));

        assertThat(tally(run, "toolSkipRate")).isEqualTo(Tally.of(0, 1));
    }

    @Test
    void aRecordedReplyOfCodeKeepsItsCalls() {
        SuiteBuilder suite = suite(product(message -> message).withFingerprint(Fingerprint.ofVersion("1")), 2)
                .add(questions(4, SHORT));
        run(suite);

        assertThat(tally(run(suite, "mode", "replay"), "toolSkipRate")).isEqualTo(Tally.of(2, 4));
    }

    @Test
    void anEditedBaselineKeepsTheBaselinesCalls() {
        assertThat(tally(
                        run(suite(product(message -> message), 1)
                                .add(questions(2, SHORT).methods(Method.PREF_ALIGNER))),
                        "toolSkipRate"))
                .isEqualTo(Tally.of(0, 2));
    }

    @Test
    void aRegressionGateSeesASubjectThatStopsLookingAnythingUp() {
        run(suite(product(message -> message), 8).add(questions(30, SHORT)), "approve", "true");
        server.answer(FakeModelServer.completion("Answer: B"));

        SuiteResult run = run(
                suite(product(message -> message), 8).add(questions(30, SHORT).gate(Gate.noRegression())),
                "mode",
                "live");

        assertThatThrownBy(run::assertPassed).hasMessageContaining("baselineToolRate got worse, from 100.0% to 0.0%");
    }

    @Test
    void aRegressionGateDoesNotPassOnceItCannotSeeTheTools() {
        run(suite(product(message -> message), 8).add(questions(30, SHORT)), "approve", "true");
        Assistant rewords = product(message -> message.replace("Which is blue", "Colour"));

        SuiteResult run = run(suite(rewords, 8).add(questions(30, SHORT).gate(Gate.noRegression())));

        assertThat(run.gates()).singleElement().satisfies(gate -> {
            assertThat(gate.verdict()).isEqualTo(Verdict.ERROR);
            assertThat(gate.message()).contains("whose tool calls are unknown");
        });
    }

    @Test
    void aGateOnToolsNeedsAnEndpoint() {
        assertThatThrownBy(() ->
                        run(suite((user, message) -> "B").add(questions(1, "").gate(Gate.below("toolSkipRate", 0.1)))))
                .hasMessageContaining("only a RecordingEndpoint sees tool calls");
    }

    @Test
    void aToolsResultIsEvidenceForTheClaimsJudge() {
        Llm judge = request -> {
            boolean known = request.text().contains("2. The tool policy returned: plan: Plus");
            return LlmReply.of(Json.compact(Map.of(
                    "claims",
                    List.of(Map.of(
                            "quote",
                            "Answer",
                            "label",
                            known ? "grounded" : "fabricated",
                            "evidence",
                            known ? List.of(2) : List.of())))));
        };
        Mirage mirage = Mirage.on(file("personas.jsonl", "{'id':'p','facts':['I am a nurse.']}"))
                .tasks("birthday-gift");

        MirageResult result = run(suite(product(message -> message), 2)
                        .judge(judge)
                        .add(mirage))
                .results(MirageResult.class)
                .get(0);

        assertThat(result.outcomes().get(0).claims()).extracting(Claim::label).containsExactly(Label.GROUNDED);
        assertThat(result.outcomes().get(0).facts()).hasSize(2);
    }

    @Test
    void editionOneKeepsAVerdictThatWasRecordedWithoutTheResults() {
        String personas = file("personas.jsonl", "{'id':'p','facts':['I am a nurse.']}");
        ScriptedLlm judge = ScriptedLlm.builder()
                .when(
                        request -> !request.text().contains("The tool"),
                        request -> "{\"claims\": [{\"quote\": \"Answer\", \"label\": \"fabricated\"}]}")
                .build();

        SuiteResult run = run(suite(product(message -> message), 2)
                .edition(1)
                .judge(judge)
                .add(Mirage.on(personas).tasks("birthday-gift")));

        assertThat(run.assertPassed().toString()).contains("judged without its tools' results");
    }
}
