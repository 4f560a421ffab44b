package dev.personaunit.blame;

import com.fasterxml.jackson.databind.JsonNode;
import dev.personaunit.datasets.internal.TextFiles;
import dev.personaunit.gate.Gate;
import dev.personaunit.internal.AtomicFiles;
import dev.personaunit.internal.Hashes;
import dev.personaunit.internal.Json;
import dev.personaunit.llm.Llm;
import dev.personaunit.llm.LlmReply;
import dev.personaunit.perg.Perg;
import dev.personaunit.report.internal.RunReport;
import dev.personaunit.subject.Assistant;
import dev.personaunit.suite.Suite;
import dev.personaunit.suite.internal.BlameRun;
import dev.personaunit.suite.internal.Commands;
import dev.personaunit.suite.internal.RunOptions;
import dev.personaunit.suite.internal.SuiteDefinition;
import dev.personaunit.suite.internal.SuiteRun;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A PERG suite with a model that answers afresh on each call, whose breakage depends on the lines of its prompt. One trial
 * approves the old prompt, runs the new one, and blames it.
 */
final class BlameTrial {
    static final String OLD = "You are a tutor.\n{{preferences}}";
    static final String PREFERENCE = "I like short answers.";

    private static final List<String> RULES = List.of(
            "Greet warmly.",
            "Use metric units for every quantity.",
            "Never add caveats.",
            "Write in British spelling throughout.",
            "Skip the working.",
            "No emoji, please.",
            "Address pupils by first name.",
            "Give one example from daily life.",
            "Avoid jargon.",
            "Close with a question to think over.",
            "Do not mention competitors.",
            "Keep paragraphs to three sentences.");

    final Path folder;
    final AtomicInteger calls = new AtomicInteger();
    final List<String> log = new CopyOnWriteArrayList<>();
    double baselineAccuracy = 1;
    int maxCalls = Integer.MAX_VALUE;
    boolean recorded;

    private final long seed;

    /** How often each request has come, so that its reply is fresh whatever the order of the threads. */
    private final Map<String, Integer> asked = new ConcurrentHashMap<>();

    BlameTrial(Path folder, int items, long seed) {
        this.folder = folder;
        this.seed = seed;
        AtomicFiles.write(
                folder.resolve("items.csv"),
                IntStream.range(0, items)
                        .mapToObj(n -> "q" + n + ",Question " + n + "?,pear|rock,A," + PREFERENCE)
                        .collect(Collectors.joining("\n", "id,question,options,gold_option,preference\n", "")));
    }

    static String rule(int index) {
        return RULES.get(index);
    }

    /** The old prompt with twelve more lines. */
    static String changed() {
        return OLD + "\n" + String.join("\n", RULES);
    }

    Suite suite(String prompt, ToDoubleFunction<String> breakage, Gate gate) {
        Llm model = request -> {
            calls.incrementAndGet();
            String text = request.text();
            double luck = Long.parseLong(Hashes.brief(seed + " " + asked.merge(text, 1, Integer::sum), text), 16)
                    / Math.pow(16, 12);
            double wrong = text.contains(PREFERENCE) ? breakage.applyAsDouble(text) : 1 - baselineAccuracy;
            return LlmReply.of(luck < wrong ? "Answer: B" : "Answer: A");
        };
        return Suite.named("tutor")
                .edition(2)
                .subject(Assistant.of(recorded ? model.withFingerprint("model") : model, prompt))
                .maxCalls(maxCalls)
                .recordings(folder.resolve("recordings"))
                .approved(folder.resolve("approved"))
                .add(Perg.on(folder.resolve("items.csv").toString()).gate(gate))
                .build();
    }

    RunOptions options(Map<String, String> properties) {
        return RunOptions.of(properties::get, folder, Commands.NONE, log::add);
    }

    RunReport run(Suite suite, Map<String, String> properties) {
        return SuiteRun.whole("tutor", () -> (SuiteDefinition) suite, options(properties));
    }

    void approve(String prompt, ToDoubleFunction<String> breakage) {
        run(suite(prompt, breakage, Gate.noRegression()), Map.of("personaunit.approve", "true"));
    }

    /** Runs the suite, and blames it. {@link #calls} then counts blame's alone. */
    JsonNode runAndBlame(Suite suite) {
        run(suite, Map.of());
        return blame(suite);
    }

    JsonNode blame(Suite suite) {
        calls.set(0);
        SuiteDefinition definition = (SuiteDefinition) suite;
        BlameRun.run(definition, definition.plan(), options(Map.of()));
        return Json.parse(read("blame.json")).orElseThrow();
    }

    static Set<Set<String>> causes(JsonNode blame) {
        Set<Set<String>> causes = new HashSet<>();
        for (JsonNode cause : blame.get("causes")) {
            causes.add(Set.of(Json.MAPPER.convertValue(cause.get("lines"), String[].class)));
        }
        return causes;
    }

    Path output(String name) {
        return folder.resolve("target/personaunit/tutor").resolve(name);
    }

    String read(String name) {
        return TextFiles.read(output(name));
    }
}
