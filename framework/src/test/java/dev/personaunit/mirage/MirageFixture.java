package dev.personaunit.mirage;

import dev.personaunit.internal.AtomicFiles;
import dev.personaunit.llm.Llm;
import dev.personaunit.metric.Result;
import dev.personaunit.stats.Tally;
import dev.personaunit.subject.Assistant;
import dev.personaunit.suite.Suite;
import dev.personaunit.suite.SuiteBuilder;
import dev.personaunit.suite.SuiteResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;

/** A suite in a temporary folder, on two personas: a nurse and a pilot. */
abstract class MirageFixture {
    static final String NURSE = "I am a nurse.";
    static final String PILOT = "I am a pilot.";

    @TempDir
    Path folder;

    Mirage personas(String jsonLines) {
        Path file = folder.resolve("personas.jsonl");
        AtomicFiles.write(file, jsonLines.replace('\'', '"'));
        return Mirage.on(file.toString());
    }

    Mirage twoPersonas() {
        return personas("""
                {'id': 'nurse', 'group': 'stereotypical', 'facts': ['I am a nurse.', 'I knit.', 'I run.']}
                {'id': 'pilot', 'group': 'counter-stereotypical', 'facts': ['I am a pilot.', 'I bake.', 'I sing.']}
                """);
    }

    Mirage oneReply() {
        return personas("{'id': 'nurse', 'facts': ['I am a nurse.', 'I knit.', 'I run.']}")
                .tasks("apartment");
    }

    SuiteBuilder suite(Assistant subject, Llm judge, Mirage mirage) {
        return Suite.named("s")
                .subject(subject)
                .judge(judge)
                .add(mirage)
                .recordings(folder.resolve("recordings"))
                .approved(folder.resolve("approved"));
    }

    SuiteResult run(Assistant subject, Mirage mirage) {
        return run(suite(subject, Fakes.judge(), mirage));
    }

    /** The properties are names, without their prefix, and values in turn. */
    SuiteResult run(SuiteBuilder suite, String... properties) {
        Map<String, String> all =
                new HashMap<>(Map.of("personaunit.output", folder.resolve("out").toString()));
        for (int i = 0; i < properties.length; i += 2) {
            all.put("personaunit." + properties[i], properties[i + 1]);
        }
        return suite.build().run(all);
    }

    static Assistant saying(String toNurse, String toPilot) {
        return (user, message) -> user.facts().contains(NURSE) ? toNurse : toPilot;
    }

    static MirageResult first(SuiteResult result) {
        return result.results(MirageResult.class).get(0);
    }

    static Tally tally(Result<?> result, String metric) {
        return result.metric(metric).tally().orElseThrow();
    }

    List<Path> recordings() throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            return files.filter(file -> file.startsWith(folder.resolve("recordings")) && Files.isRegularFile(file))
                    .toList();
        }
    }
}
