package dev.personaunit.junit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectClass;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectUniqueId;

import dev.personaunit.gate.Gate;
import dev.personaunit.internal.AtomicFiles;
import dev.personaunit.internal.Folders;
import dev.personaunit.internal.Json;
import dev.personaunit.llm.Llm;
import dev.personaunit.llm.LlmReply;
import dev.personaunit.perg.Perg;
import dev.personaunit.perg.PergResult;
import dev.personaunit.subject.Assistant;
import dev.personaunit.suite.Suite;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** Classes that are several suites. */
@SuppressWarnings({"UnusedMethod", "UnusedVariable"})
class SuiteNamesTest {
    private final String basedir = System.getProperty("basedir", "");

    @TempDir
    Path module;

    @BeforeEach
    void enterTheModule() {
        System.setProperty("basedir", module.toString());
        JavaSuites.CALLS.set(0);
    }

    @AfterEach
    void leaveIt() {
        System.setProperty("basedir", basedir);
    }

    /** A preference breaks every answer of the model named "broken". */
    static Llm model(String name) {
        Llm model = request -> {
            JavaSuites.CALLS.incrementAndGet();
            boolean personalized = request.messages().stream()
                    .anyMatch(message -> message.text().contains("I like"));
            return LlmReply.of(name.equals("broken") && personalized ? "The answer is B." : "The answer is A.");
        };
        return model.withFingerprint(name);
    }

    @RobustnessSuite
    abstract static class Gated {
        @PergTest(dataset = JavaSuites.ITEMS)
        void gate(PergResult result) {
            JavaSuites.check(Gate.below("breakageRate", 0.1), result);
        }
    }

    @ParameterizedClass
    @ValueSource(strings = {"good", "broken"})
    static class Models extends Gated {
        @Parameter
        String name;

        @Subject
        Llm bot() {
            return model(name);
        }
    }

    @ParameterizedClass(name = "{0}")
    @ValueSource(strings = {"good", "llama3:8b", "unready", "skipped", "llama3/8b"})
    static class Labelled extends Gated {
        @Parameter
        String name;

        @Subject
        Llm bot() {
            return model(name);
        }

        @BeforeParameterizedClassInvocation
        static void start(String name) {
            assertThat(name).isNotEqualTo("unready");
        }

        @BeforeEach
        void assume() {
            assumeTrue(!name.equals("skipped"));
        }
    }

    @RobustnessSuite
    @ParameterizedClass
    @ValueSource(strings = {"broken", "good"})
    static class Around {
        @Parameter
        String name;

        @Subject
        Llm bot() {
            return model(name);
        }

        @Nested
        class Inner extends Gated {}
    }

    @RobustnessSuite
    abstract static class Contract {
        @Nested
        class Inner extends Gated {}
    }

    static class Broken extends Contract {
        @Subject
        Llm bot = model("broken");
    }

    static class Good extends Contract {
        @Subject
        Llm bot = model("good");
    }

    @RobustnessSuite
    abstract static class Kept {
        @Nested
        class Inner extends Gated {}
    }

    static class SoleHeir extends Kept {
        @Subject
        Llm bot = model("good");
    }

    @RobustnessSuite
    @ParameterizedClass
    @ValueSource(strings = {"good", "other"})
    static class Guarded {
        @Parameter
        String name;

        @Subject
        Llm bot() {
            return model(name);
        }

        @PergTest(dataset = "starter", sample = 40)
        void gate(PergResult result) {
            JavaSuites.check(Gate.noRegression(), result);
        }
    }

    @Test
    void eachParameterIsASuiteThatARetryAndARerunCanFind() throws IOException {
        Launched first = run(Models.class);
        Map<String, String> verdicts = Map.of("Models[1]", "passed", "Models[2]", "failed");
        assertThat(verdicts()).isEqualTo(verdicts);

        String failed = first.failed.keySet().iterator().next().getUniqueId();
        assertThat(Launched.run(module.resolve("out"), List.of(selectUniqueId(failed))).failed)
                .hasSize(1);
        assertThat(verdicts()).isEqualTo(verdicts);

        Launched rerun =
                run(Models.class, "suite=SuiteNamesTest.Models[2]", "items=q1", "failOn=breakageRate", "mode=live");
        assertThat(rerun.failure()).contains("Still at fault: q1");
        assertThat(verdicts()).isEqualTo(verdicts);
        assertThat(JavaSuites.CALLS).hasValue(8 + 8 + 2);
    }

    @Test
    void aPlainDisplayNameLabelsAParameterAndNoneGoesUnreported() throws IOException {
        assertThat(run(Labelled.class).failed.values()).anyMatch(failure -> failure.contains("Two suites are named"));

        assertThat(verdicts())
                .isEqualTo(Map.of(
                        "Labelled[good]", "passed",
                        "Labelled[llama3-8b]", "error",
                        "Labelled[unready]", "incomplete",
                        "Labelled[skipped]", "incomplete"));
    }

    @Test
    void aNestedSuiteIsOneForEachParameterAndEachHeir() throws IOException {
        Stream.of(Around.class, Broken.class, Good.class, SoleHeir.class).forEach(this::run);

        assertThat(verdicts())
                .isEqualTo(Map.of(
                        "Around.Inner[1]", "failed",
                        "Around.Inner[2]", "passed",
                        "Broken.Inner", "failed",
                        "Good.Inner", "passed",
                        "Kept.Inner", "passed"));
    }

    @Test
    void heirsFindTheRecordingsThatTheyOnceShared() throws IOException {
        for (String name : List.of("good", "broken")) {
            storeAs("Contract.Inner", name, Perg.on(JavaSuites.ITEMS));
        }

        Stream.of(Good.class, Broken.class).forEach(heir -> run(heir, "mode=replay"));
        assertThat(verdicts()).isEqualTo(Map.of("Good.Inner", "passed", "Broken.Inner", "failed"));
        assertThat(stored("recordings/SuiteNamesTest.Good.Inner")).doesNotExist();
        assertThat(module.resolve("out/SuiteNamesTest.Good.Inner/run.json"))
                .content()
                .contains("notPrunable");

        run(Good.class);
        Files.move(stored("recordings/SuiteNamesTest.Contract.Inner"), module.resolve("deleted"));
        assertThat(run(Good.class, "mode=replay").passed).hasSize(1);
        assertThat(JavaSuites.CALLS).hasValue(0);
    }

    @Test
    void theFirstParameterFindsTheApprovedRunOfAnEarlierRelease() throws IOException {
        storeAs("Guarded", "good", Perg.on("starter").sample(40));
        Path former = stored("approved/SuiteNamesTest.Guarded.json");
        assertThat(run(Guarded.class).failed)
                .as("while it is a file of this release")
                .hasSize(2);

        String released = Files.readString(former).replaceFirst("\"conditions\" : \\{[^}]*},", "");
        AtomicFiles.write(former, released);
        run(Guarded.class);
        assertThat(verdicts()).isEqualTo(Map.of("Guarded[1]", "passed", "Guarded[2]", "error"));
        assertThat(module.resolve("out/SuiteNamesTest.Guarded[1]/summary.json"))
                .content()
                .contains("Approve one of its own");

        run(Guarded.class, "approve=true");
        assertThat(stored("approved/SuiteNamesTest.Guarded[1].json")).exists();
        assertThat(stored("approved/SuiteNamesTest.Guarded[1].replies")).isNotEmptyDirectory();
        assertThat(former).hasContent(released);
    }

    private void storeAs(String suite, String model, Perg perg) {
        Suite.named("SuiteNamesTest." + suite)
                .subject(Assistant.of(model(model)))
                .add(perg)
                .build()
                .run(Map.of("personaunit.approve", "true"));
        JavaSuites.CALLS.set(0);
    }

    private Path stored(String path) {
        return module.resolve(Folders.SUITES).resolve(path);
    }

    private Launched run(Class<?> suite, String... properties) {
        return Launched.run(module.resolve("out"), List.of(selectClass(suite)), properties);
    }

    private Map<String, String> verdicts() throws IOException {
        Map<String, String> verdicts = new TreeMap<>();
        try (Stream<Path> folders = Files.list(module.resolve("out"))) {
            for (Path folder : folders.toList()) {
                verdicts.put(
                        folder.getFileName().toString().replace("SuiteNamesTest.", ""),
                        Json.MAPPER
                                .readTree(folder.resolve("summary.json").toFile())
                                .get("verdict")
                                .asText());
            }
        }
        return verdicts;
    }
}
