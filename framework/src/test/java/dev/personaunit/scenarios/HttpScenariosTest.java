package dev.personaunit.scenarios;

import static dev.personaunit.scenarios.ScenarioRuns.explanation;
import static dev.personaunit.scenarios.ScenarioRuns.notPassed;
import static dev.personaunit.scenarios.ScenarioRuns.only;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.personaunit.gate.Verdict;
import dev.personaunit.internal.AtomicFiles;
import dev.personaunit.llm.FakeModelServer;
import dev.personaunit.llm.FakeModelServer.Request;
import dev.personaunit.llm.FakeModelServer.Response;
import dev.personaunit.scenarios.Notebook.Fault;
import dev.personaunit.subject.User;
import dev.personaunit.suite.SuiteResult;
import dev.personaunit.suite.internal.file.SuiteFiles;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Scenarios against a service whose store writes in the background. */
class HttpScenariosTest {
    private static final String CHAT =
            "url: URL/chat/{{userId}}, body: {session: '{{sessionId}}', text: '{{message}}', history: '{{history}}'}";
    private static final String CARE =
            ", setUp: {method: PUT, url: 'URL/users/{{userId}}'}, tearDown: {method: DELETE, url: 'URL/users/{{userId}}'}";
    private static final String LISTING = ", memories: {url: 'URL/memories/{{userId}}'}";
    private static final String POLLING = ", settle: {url: 'URL/pending/{{userId}}', reply: /pending, until: 0}";

    private final FakeModelServer server = new FakeModelServer(this::serve);
    private final Map<String, Notebook.Chat> users = new ConcurrentHashMap<>();
    private final Map<String, Queue<String>> pending = new ConcurrentHashMap<>();
    private Notebook product = new Notebook(Fault.NONE);

    private ScenarioRuns runs;

    @BeforeEach
    void inAFolder(@TempDir Path folder) {
        runs = new ScenarioRuns(folder);
    }

    @AfterEach
    void stop() {
        server.close();
    }

    /** What is told waits in a queue, of which each poll writes one entry. */
    private Response serve(Request request) {
        String[] path = request.target().split("/", -1);
        Notebook.Chat user = users.computeIfAbsent(path[2], id -> product.open(User.of(id, List.of(), List.of())));
        Queue<String> queue = pending.computeIfAbsent(path[2], id -> new ConcurrentLinkedQueue<>());
        switch (path[1]) {
            case "chat" -> {
                String text = request.json().get("text").asText();
                boolean tells = Notebook.STARTER.stream()
                        .anyMatch(scenario -> scenario.told().contains(text)
                                || scenario.then().contains(text));
                return new Response(200, tells && queue.add(text) ? "Will do." : user.send(text));
            }
            case "pending" -> {
                Optional.ofNullable(queue.poll()).ifPresent(user::send);
                return FakeModelServer.json(200, Map.of("pending", queue.size()));
            }
            case "memories" -> {
                return FakeModelServer.json(200, user.memories());
            }
            default -> {
                return new Response(204, "");
            }
        }
    }

    private SuiteResult run(String subject, String keys, String... properties) {
        Path file = runs.folder().resolve("bot.yaml");
        String gates = ScenarioRuns.RATES.stream()
                .map(rate -> rate + ": {below: 0.01}")
                .collect(Collectors.joining(", "));
        AtomicFiles.write(
                file,
                ("subject: {provider: http, " + subject.replace("URL/chat/{{userId}}", "'URL/chat/{{userId}}'")
                                + "}\nscenarios: {dataset: starter, sample: 10, " + keys + "gates: {" + gates + "}}\n")
                        .replace("URL", server.url()));
        return runs.run(SuiteFiles.read(file, name -> null), properties);
    }

    private List<Request> sent(String method, String start) {
        return server.requests.stream()
                .filter(request ->
                        request.method().equals(method) && request.target().startsWith(start))
                .toList();
    }

    @Test
    void aStoreThatIsNotGivenTimeEndsInErrorAndOneThatSettlesPasses() {
        SuiteResult hasty = run(CHAT + LISTING, "");

        assertThat(hasty.verdict()).isEqualTo(Verdict.ERROR);
        assertThat(explanation(hasty)).contains("set settle if it writes in the background");
        assertThat(run(CHAT + LISTING + POLLING, "").verdict()).isEqualTo(Verdict.PASSED);
    }

    @Test
    void eachSessionHasANewIdAndOnlyItsOwnHistoryAndEveryUserIsSetUpAndTornDown() {
        run(CHAT + CARE + POLLING, "distance: 2, ");

        Map<String, List<Request>> sessions = sent("POST", "/chat").stream()
                .collect(Collectors.groupingBy(
                        request -> request.json().get("session").asText()));
        assertThat(sessions.values()).hasSize(2 * (3 + 5 + 5 + 3 + 3)).allSatisfy(turns -> {
            assertThat(turns.stream().map(Request::target).distinct()).hasSize(1);
            assertThat(turns.stream().map(turn -> turn.json().get("history").size()))
                    .isEqualTo(IntStream.range(0, turns.size())
                            .map(i -> 2 * i)
                            .boxed()
                            .toList());
        });
        assertThat(sent("PUT", "/users")).hasSize(2 * (2 + 2 + 2 + 2 + 1));
        assertThat(sent("DELETE", "/users").stream().map(Request::target))
                .containsExactlyInAnyOrderElementsOf(
                        sent("PUT", "/users").stream().map(Request::target).toList());
    }

    @Test
    void onlyAListingShowsWhatIsStillStoredAndTheReportSaysSo() {
        product = new Notebook(Fault.HIDES_WITHOUT_DELETING);

        assertThat(only(run(CHAT + POLLING, "")).warnings())
                .singleElement()
                .asString()
                .startsWith("retainedRate rests on replies alone");
        assertThat(notPassed(run(CHAT + POLLING + LISTING, ""))).isEqualTo(Map.of("retainedRate", Verdict.FAILED));
    }

    @Test
    void aStoreThatNeverSettlesIsAnError() {
        SuiteResult result = run(
                CHAT + CARE + POLLING.replace("until: 0", "until: done") + ", timeout: 1",
                "",
                "items=" + only(run(CHAT, "")).outcomes().get(0).id());

        assertThat(only(result).errors().values())
                .singleElement()
                .asString()
                .contains("did not settle", "still gave '0', and not 'done'");
        assertThat(sent("DELETE", "/users")).hasSize(2);
    }

    @Test
    void aFingerprintedServiceReplaysUntilItsSettlingChanges() {
        String recorded = CHAT + LISTING + ", fingerprint: {version: 1}";
        run(recorded + ", settle: 0.001", "");
        assertThat(run(recorded + POLLING, "").verdict()).isEqualTo(Verdict.PASSED);
        server.requests.clear();

        assertThat(run(recorded + POLLING, "", "mode=replay").verdict()).isEqualTo(Verdict.PASSED);
        assertThat(server.requests).isEmpty();
    }

    @Test
    void aServiceThatCannotTellUsersAndSessionsApartGetsNoCall() {
        assertThatThrownBy(() -> run(CHAT.replace("{{sessionId}}", "one"), ""))
                .hasMessageContaining("cannot hold sessions. Its request has no {{sessionId}}");
        assertThatThrownBy(() -> run(CHAT.replace("{{userId}}", "one"), ""))
                .hasMessageContaining("Its request has no {{userId}}");
        assertThatThrownBy(() -> run(CHAT + ", tearDown: {url: 'URL/reset'}", ""))
                .hasMessageContaining("Its tearDown call has no {{userId}}");
        assertThatThrownBy(() -> run(CHAT + POLLING.replace(", until: 0", ""), ""))
                .hasMessageContaining("line 1: subject.settle has reply, but no until");
        assertThat(server.requests).isEmpty();
    }

    @Test
    void aFailedTearDownIsNamed() {
        server.script(request -> request.method().equals("DELETE") ? FakeModelServer.error(400, "no") : serve(request));

        assertThat(only(run(CHAT + CARE, "")).errors().values())
                .hasSize(10)
                .allMatch(error -> error.contains("tearDown call did not work"));
    }
}
