package dev.personaunit.suite;

import static dev.personaunit.llm.FakeModelServer.completion;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.personaunit.gate.Gate;
import dev.personaunit.internal.AtomicFiles;
import dev.personaunit.internal.Json;
import dev.personaunit.llm.FakeModelServer;
import dev.personaunit.llm.FakeModelServer.Request;
import dev.personaunit.llm.FakeModelServer.Response;
import dev.personaunit.llm.FakeModelServer.Script;
import dev.personaunit.perg.Perg;
import dev.personaunit.perg.PergResult;
import dev.personaunit.stats.Tally;
import dev.personaunit.subject.Assistant;
import dev.personaunit.subject.User;
import dev.personaunit.suite.internal.file.SuiteFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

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

    final Path folder;
    final Map<String, String> env = new HashMap<>();
    volatile Script script = Project::usual;
    private final FakeModelServer server = new FakeModelServer(call -> script.answer(call));
    final List<Request> calls = server.requests;

    Project(Path folder) {
        this.folder = folder;
        questions(ITEMS);
    }

    static boolean isToJudge(Request call) {
        return call.body().contains("\"model\":\"judge\"");
    }

    static Response usual(Request call) {
        return completion(isToJudge(call) ? "{\"reason\": \"Short.\", \"rating\": 5}" : answer(call.body()));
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
        return server.url();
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
