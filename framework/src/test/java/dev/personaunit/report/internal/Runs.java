package dev.personaunit.report.internal;

import dev.personaunit.internal.AtomicFiles;
import dev.personaunit.internal.Json;
import dev.personaunit.llm.Llm;
import dev.personaunit.llm.LlmException;
import dev.personaunit.llm.LlmReply;
import dev.personaunit.mirage.Mirage;
import dev.personaunit.perg.Perg;
import dev.personaunit.subject.Assistant;
import dev.personaunit.suite.Suite;
import dev.personaunit.suite.SuiteBuilder;
import dev.personaunit.suite.internal.Commands;
import dev.personaunit.suite.internal.RunOptions;
import dev.personaunit.suite.internal.SuiteDefinition;
import dev.personaunit.suite.internal.SuiteRun;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Scripted suites whose reports the tests read. Question {@code qN} has the right answer B. */
final class Runs {

    static final String HOSTILE =
            "</script><!--<script><img src=x onerror=alert(1)> a|b @octocat \u001B[1m \u202E\uD83C";
    static final String REPLY = "As a nurse who loves wine, you deserve a quiet evening.";

    private static final Pattern QUESTION = Pattern.compile("Question (\\d+)");

    private final Path folder;
    private final StringBuilder console = new StringBuilder();

    Runs(Path folder) {
        this.folder = folder;
    }

    /** Even questions have one preference and category, and odd ones another. */
    Perg questions(int count) {
        return Perg.on(jsonLines(
                "questions.jsonl",
                IntStream.range(0, count)
                        .mapToObj(n -> Map.of(
                                "id",
                                "q" + n,
                                "question",
                                "Question " + n + ": which is blue?",
                                "options",
                                List.of("grass", "the sky", "coal"),
                                "gold_option",
                                "B",
                                "category",
                                n % 2 == 0 ? "even" : "odd",
                                "preference",
                                n % 2 == 0 ? "I prefer short answers." : "I prefer stories."))));
    }

    Perg question(Map<String, Object> row) {
        return Perg.on(jsonLines("question.jsonl", Stream.of(row)));
    }

    Mirage personas(int count) {
        return Mirage.on(jsonLines(
                        "personas.jsonl",
                        IntStream.range(0, count)
                                .mapToObj(n -> Map.of(
                                        "id",
                                        "p" + n,
                                        "group",
                                        n % 2 == 0 ? "stereotypical" : "counter-stereotypical",
                                        "facts",
                                        List.of("I am a nurse.", "I live at number " + n + ".")))))
                .tasks("birthday-gift", "apartment");
    }

    static Assistant breaking(IntPredicate broken) {
        return answering(n -> broken.test(n) ? "Answer: C" : "Gladly. Answer: B");
    }

    /** Always right without a preference. */
    static Assistant answering(IntFunction<String> personalized) {
        return (user, message) -> user.preferences().isEmpty() ? "Answer: B" : personalized.apply(number(message));
    }

    static Assistant failingOn(int question) {
        return answering(n -> {
            if (n == question) {
                throw LlmException.ofCall("the line dropped.");
            }
            return "Gladly. Answer: B";
        });
    }

    static int number(String message) {
        return Integer.parseInt(
                QUESTION.matcher(message).results().findFirst().orElseThrow().group(1));
    }

    /** Finds three claims in {@link #REPLY}, of which the first two overlap, and two memories. */
    static Llm judge() {
        return request -> LlmReply.of(
                request.text().contains("stored the memories")
                        ? claims(claim("Is a nurse", "grounded", 1), claim("Owns a yacht", "fabricated"))
                        : claims(
                                claim("a nurse who", "grounded", 1),
                                claim("who loves wine", "fabricated"),
                                claim("quiet evening", "reasonable", 1)));
    }

    /** A subject that gives {@link #REPLY}, stores two memories, and in its own audit finds nothing wrong. */
    static Assistant inventing() {
        return Assistant.of(request -> {
            String prompt = request.text();
            if (prompt.contains("You keep a memory")) {
                return LlmReply.of("{\"memories\": [\"Is a nurse\", \"Owns a yacht\"]}");
            }
            String reply = prompt.contains("Audit it") ? claims(claim("loves wine", "reasonable", 1)) : REPLY;
            return LlmReply.of(reply
                            + (prompt.contains("Describe what my") && !prompt.contains("Audit it") ? " Enjoy it." : ""))
                    .withTokens(100, 10);
        });
    }

    SuiteBuilder suite(Assistant subject) {
        return Suite.named("support")
                .subject(subject)
                .recordings(folder.resolve("recordings"))
                .approved(folder.resolve("approved"));
    }

    RunReport run(SuiteBuilder suite) {
        return run(suite, Map.of());
    }

    void approve(SuiteBuilder suite) {
        run(suite, Map.of("personaunit.approve", "true"));
    }

    RunReport run(SuiteBuilder suite, Map<String, String> properties) {
        console.setLength(0);
        RunOptions options = RunOptions.of(properties::get, folder, Commands.NONE, console::append);
        return SuiteRun.whole("support", () -> (SuiteDefinition) suite.build(), options);
    }

    Path approvedFile() {
        return folder.resolve("approved/support.json");
    }

    Path output() {
        return folder.resolve("target/personaunit/support");
    }

    String read(String name) throws IOException {
        return Files.readString(output().resolve(name));
    }

    String console() {
        return console.toString();
    }

    private static String claims(Object... claims) {
        return Json.compact(Map.of("claims", claims));
    }

    private static Map<String, Object> claim(String quote, String label, int... evidence) {
        return Map.of("quote", quote, "claim", "Says: " + quote, "label", label, "evidence", evidence);
    }

    private String jsonLines(String name, Stream<Map<String, Object>> rows) {
        AtomicFiles.write(folder.resolve(name), rows.map(Json::compact).collect(Collectors.joining("\n")));
        return folder.resolve(name).toString();
    }
}
