package dev.personaunit.perg;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.personaunit.gate.GateResult;
import dev.personaunit.internal.AtomicFiles;
import dev.personaunit.internal.Json;
import dev.personaunit.llm.Llm;
import dev.personaunit.llm.LlmReply;
import dev.personaunit.metric.Result;
import dev.personaunit.subject.Assistant;
import dev.personaunit.suite.Suite;
import dev.personaunit.suite.SuiteBuilder;
import dev.personaunit.suite.SuiteResult;
import dev.personaunit.suite.internal.LastRun;
import dev.personaunit.suite.internal.RunOptions;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Numbered questions whose right answer is A, and scripted subjects for them. Question 7 has the id {@code q7}. Every
 * fourth is about law and the rest about art; even ones prefer short answers and odd ones steps; the first ten come from
 * the source {@code exam}.
 */
public final class Quiz {
    public static final String RIGHT = "Answer: A";
    public static final String WRONG = "Answer: B";
    public static final String SHORT = "Keep it short.";
    public static final String STEPS = "Explain step by step.";

    private static final Pattern NUMBER = Pattern.compile("Question (\\d+)\\?");

    private final Path folder;

    public Quiz(Path folder) {
        this.folder = folder;
    }

    /** Always right at baseline, and wrong with preferences on these questions. */
    public static Assistant breaking(IntPredicate broken) {
        return subject(n -> true, n -> !broken.test(n));
    }

    public static Assistant subject(IntPredicate rightAtBaseline, IntPredicate rightWithPreferences) {
        return (user, message) -> user.preferences().isEmpty()
                ? (rightAtBaseline.test(number(message)) ? RIGHT : WRONG)
                : "As you like it.\n" + (rightWithPreferences.test(number(message)) ? RIGHT : WRONG);
    }

    /** The same subject, whose calls fail on these questions. */
    public static Assistant losing(IntPredicate lost, Assistant subject) {
        return (user, message) -> {
            if (lost.test(number(message))) {
                throw new IOException("connection lost");
            }
            return subject.reply(user, message);
        };
    }

    /** A judge that gives each question's personalized reply this rating. */
    public static Llm rating(IntUnaryOperator rating) {
        return request -> LlmReply.of(
                "{\"reason\": \"Scripted.\", \"rating\": " + rating.applyAsInt(number(request.text())) + "}");
    }

    /** The number of the question that a prompt holds. */
    public static int number(String prompt) {
        return Integer.parseInt(
                NUMBER.matcher(prompt).results().findFirst().orElseThrow().group(1));
    }

    public static PergResult result(SuiteResult run) {
        return only(run.results(PergResult.class));
    }

    public static GateResult gate(SuiteResult run) {
        return only(run.gates());
    }

    /** A metric's counts, as in {@code 3/10}. */
    public static String counts(Result<?> result, String metric) {
        return result.metric(metric).tally().orElseThrow().toString();
    }

    /** PERG on the first so many questions. */
    public Perg of(int questions) {
        return Perg.on(write("quiz.csv", rows(questions)));
    }

    public static String rows(int questions) {
        return IntStream.range(0, questions)
                .mapToObj(n -> "q" + n + ",Question " + n + "?,Red | Green | Blue,A," + (n % 2 == 0 ? SHORT : STEPS)
                        + (n % 4 == 0 ? ",law" : ",art") + (n < 10 ? ",exam\n" : ",book\n"))
                .collect(Collectors.joining("", "id,question,options,gold_option,preference,category,source\n", ""));
    }

    /** Writes a file into the quiz's folder, and returns its location. */
    public String write(String name, String text) {
        AtomicFiles.write(folder.resolve(name), text);
        return folder.resolve(name).toString();
    }

    public SuiteBuilder suite(Assistant subject) {
        return Suite.named("quiz")
                .subject(subject)
                .recordings(folder.resolve("recordings"))
                .approved(folder.resolve("approved"));
    }

    public SuiteResult run(Assistant subject, Perg perg) {
        return run(suite(subject).add(perg));
    }

    public SuiteResult run(SuiteBuilder suite) {
        return run(suite.build(), Map.of());
    }

    public SuiteResult run(Suite suite, Map<String, String> properties) {
        Map<String, String> all = new HashMap<>(properties);
        all.put("personaunit.output", folder.resolve("output").toString());
        return suite.run(all);
    }

    /** Approves the last run, as the goal does. */
    public Path approve() {
        Path output = folder.resolve("output/quiz");
        return LastRun.read(output).orElseThrow().approve(output, RunOptions.of(property -> null, false));
    }

    /** The last run's {@code summary.json}. */
    public JsonNode summary() throws IOException {
        return Json.MAPPER.readTree(folder.resolve("output/quiz/summary.json").toFile());
    }

    private static <T> T only(List<T> values) {
        assertThat(values).hasSize(1);
        return values.get(0);
    }
}
