package dev.personaunit.suite;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.personaunit.gate.Gate;
import dev.personaunit.internal.AtomicFiles;
import dev.personaunit.internal.Json;
import dev.personaunit.perg.Perg;
import dev.personaunit.perg.PergResult;
import dev.personaunit.stats.Tally;
import dev.personaunit.subject.Assistant;
import dev.personaunit.subject.User;
import dev.personaunit.suite.internal.file.SuiteFiles;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import mockwebserver3.Dispatcher;
import mockwebserver3.MockResponse;
import mockwebserver3.MockWebServer;
import mockwebserver3.RecordedRequest;

/**
 * A user's folder and a loopback model for one test. Of each ten questions the model gets the last wrong at baseline,
 * and a preference breaks the first and the sixth. The model named "judge" rates everything 5.
 */
final class Project implements AutoCloseable {
    static final int ITEMS = 20;
    static final int SUBJECT_CALLS = 2 * ITEMS;
    static final int JUDGE_CALLS = 18;
    static final String PREFERENCE = "I like short answers.";
    static final String SUBJECT = "subject: {provider: openai, model: m, baseUrl: 'URL', endpointId: test}\n";
    static final String JUDGE = "judge: {provider: openai, model: judge, baseUrl: 'URL', endpointId: test}\n";
    static final String PERG = "perg: {dataset: items.csv, gates: {breakageRate: {below: 0.5}}}\n";

    private static final Pattern QUESTION = Pattern.compile("Question (\\d+)");

    /** A request that the server got, numbered from 0. */
    record Call(int number, String body, RecordedRequest request) {
        boolean isToJudge() {
            return body.contains("\"model\":\"judge\"");
        }

        MockResponse.Builder usual() {
            return completion(isToJudge() ? "{\"reason\": \"Short.\", \"rating\": 5}" : answer(body));
        }
    }

    interface Script {
        MockResponse.Builder answer(Call call) throws InterruptedException;
    }

    final Path folder;
    final Map<String, String> env = new HashMap<>();
    final List<Call> calls = new CopyOnWriteArrayList<>();
    volatile Script script = Call::usual;

    private final MockWebServer server = new MockWebServer();
    private final AtomicInteger received = new AtomicInteger();

    Project(Path folder) throws IOException {
        this.folder = folder;
        server.setDispatcher(new Dispatcher() {
            @Override
            public MockResponse dispatch(RecordedRequest request) throws InterruptedException {
                String body = request.getBody() == null ? "" : request.getBody().utf8();
                Call call = new Call(received.getAndIncrement(), body, request);
                calls.add(call);
                return script.answer(call).build();
            }
        });
        server.start(InetAddress.getLoopbackAddress(), 0);
        questions(ITEMS);
    }

    static String answer(String request) {
        int question = question(request);
        boolean personalized = request.contains(PREFERENCE);
        boolean wrong = question % 10 == 9 || (personalized && question % 5 == 0);
        return (personalized ? "" : "Let me think.\n") + "The answer is " + (wrong ? "B." : "A.");
    }

    static String answer(User user, String message) {
        return answer(user.preferences() + message);
    }

    static int question(String request) {
        return Integer.parseInt(
                QUESTION.matcher(request).results().findFirst().orElseThrow().group(1));
    }

    static MockResponse.Builder completion(String text) {
        return completion(text, "stop");
    }

    static MockResponse.Builder completion(String text, String finish) {
        return json(
                200, Map.of("choices", List.of(Map.of("message", Map.of("content", text), "finish_reason", finish))));
    }

    static MockResponse.Builder error(int status, String message) {
        return json(status, Map.of("error", Map.of("message", message)));
    }

    static MockResponse.Builder json(int status, Object body) {
        return new MockResponse.Builder().code(status).body(Json.compact(body));
    }

    /** Headers, and then spaces for longer than any test lasts. */
    static MockResponse.Builder trickle() {
        return new MockResponse.Builder().body(" ".repeat(20_000)).throttleBody(1, 20, TimeUnit.MILLISECONDS);
    }

    /** The subject's line of a suite file, with more keys. */
    static String subjectWith(String keys) {
        return SUBJECT.replace("}", ", " + keys + "}");
    }

    static PergResult perg(SuiteResult result) {
        return result.results(PergResult.class).get(0);
    }

    static Tally breakage(SuiteResult result) {
        return perg(result).breakageRate().tally().orElseThrow();
    }

    String url() {
        return "http://127.0.0.1:" + server.getPort();
    }

    void questions(int count) {
        write(
                "items.csv",
                IntStream.range(0, count)
                        .mapToObj(i -> "q" + i + ",Question " + i
                                + ": which is a fruit?,\"[\"\"pear\"\", \"\"rock\"\"]\",A," + PREFERENCE)
                        .collect(Collectors.joining("\n", "id,question,options,gold_option,preference\n", "\n")));
    }

    Path write(String name, String text) {
        AtomicFiles.write(folder.resolve(name), text);
        return folder.resolve(name);
    }

    Path suiteFile(String yaml) {
        return write("bot.yaml", yaml.replace("'URL", "'" + url()));
    }

    /** Runs a suite file as the run goal does. Properties are written {@code mode=replay}. */
    SuiteResult run(String yaml, String... properties) {
        return run(SuiteFiles.read(suiteFile(yaml), env::get), properties);
    }

    SuiteResult run(SuiteBuilder suite, String... properties) {
        return run(suite.build(), properties);
    }

    private SuiteResult run(Suite suite, String... properties) {
        calls.clear();
        received.set(0);
        Map<String, String> all =
                new HashMap<>(Map.of("personaunit.output", folder.resolve("out").toString()));
        for (String property : properties) {
            String[] nameAndValue = property.split("=", 2);
            all.put("personaunit." + nameAndValue[0], nameAndValue[1]);
        }
        return suite.run(all);
    }

    /** The Java twin of {@link #PERG}. */
    SuiteBuilder suite(Assistant subject) {
        return Suite.named("bot")
                .subject(subject)
                .recordings(folder.resolve("recordings"))
                .approved(folder.resolve("approved"))
                .add(onItems().gate(Gate.below("breakageRate", 0.5)));
    }

    Perg onItems() {
        return Perg.on(folder.resolve("items.csv").toString());
    }

    JsonNode summary() throws IOException {
        return Json.MAPPER.readTree(folder.resolve("out/bot/summary.json").toFile());
    }

    String problems() throws IOException {
        JsonNode problems = summary().get("problems");
        assertThat(problems).hasSize(1);
        return problems.get(0).asText();
    }

    /** The text of each file under a subfolder, by its path from there. */
    Map<String, String> files(String subfolder) throws IOException {
        Path root = folder.resolve(subfolder);
        Map<String, String> texts = new TreeMap<>();
        if (Files.isDirectory(root)) {
            try (Stream<Path> files = Files.walk(root)) {
                for (Path file : files.filter(Files::isRegularFile).toList()) {
                    texts.put(root.relativize(file).toString(), Files.readString(file));
                }
            }
        }
        return texts;
    }

    @Override
    public void close() {
        server.close();
    }
}
