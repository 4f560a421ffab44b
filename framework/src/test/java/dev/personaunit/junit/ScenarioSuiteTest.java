package dev.personaunit.junit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectClass;

import dev.personaunit.datasets.Scenario;
import dev.personaunit.gate.Gate;
import dev.personaunit.internal.Json;
import dev.personaunit.scenarios.Notebook;
import dev.personaunit.scenarios.Notebook.Fault;
import dev.personaunit.scenarios.ScenarioOutcome;
import dev.personaunit.scenarios.ScenarioResult;
import dev.personaunit.subject.Assistant;
import dev.personaunit.subject.MemoryAssistant;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.platform.launcher.TestIdentifier;

class ScenarioSuiteTest {
    private static volatile Assistant product;

    @TempDir
    Path output;

    @RobustnessSuite(edition = 2)
    @SuppressWarnings("UnusedMethod")
    static class EachScenario {
        @Subject
        Assistant bot = product;

        @ScenarioTest(dataset = "starter", kinds = Scenario.Kind.ISOLATES, sample = 3)
        void tellsNobodyElse(ScenarioOutcome scenario) {
            assertThat(scenario.failed()).isFalse();
        }
    }

    @RobustnessSuite(edition = 2)
    @SuppressWarnings("UnusedMethod")
    static class WholeResult {
        @Subject
        Assistant bot = product;

        @ScenarioTest(
                dataset = "starter",
                distance = {0, 5},
                sample = 10)
        void remembers(ScenarioResult result) {
            JavaSuites.check(Gate.below("forgottenRate", 0.1), result);
        }
    }

    private Launched run(Class<?> suite, Assistant subject) {
        product = subject;
        return Launched.run(output, List.of(selectClass(suite)));
    }

    @Test
    void eachScenarioIsATest() {
        assertThat(run(EachScenario.class, new Notebook(Fault.NONE)).passed).hasSize(3);
        assertThat(run(EachScenario.class, new Notebook(Fault.CACHES_REPLIES)).failed)
                .hasSize(3);
    }

    @Test
    void aScenarioWhoseControlDidNotHoldIsSkipped() {
        Notebook sound = new Notebook(Fault.NONE);
        Notebook empty = new Notebook(Fault.STORES_NOTHING);
        AtomicInteger users = new AtomicInteger();
        Launched run = run(EachScenario.class, (MemoryAssistant)
                user -> (users.getAndIncrement() == 0 ? empty : sound).open(user));

        assertThat(run.passed).hasSize(2);
        assertThat(run.skipped).hasSize(1);
        assertThat(run.failed).isEmpty();
    }

    @Test
    void aProductWithNoMemoryFailsInPlaceOfSkippingEveryTest() throws IOException {
        Launched run = run(EachScenario.class, new Notebook(Fault.STORES_NOTHING));

        assertThat(run.passed).isEmpty();
        assertThat(run.failure()).contains("The control held in only 0 of 3 scenarios of the kind isolates");
        try (Stream<Path> files = Files.walk(output)) {
            Path summary = files.filter(file -> file.endsWith("summary.json"))
                    .findFirst()
                    .orElseThrow();
            assertThat(Json.MAPPER.readTree(summary.toFile()).get("verdict").asText())
                    .isEqualTo("error");
        }
    }

    @Test
    void aResultIsATestAtEachDistance() {
        Launched run = run(WholeResult.class, new Notebook(Fault.FADES_AFTER_FIVE_TURNS));

        assertThat(run.passed).extracting(TestIdentifier::getDisplayName).containsExactly("scenarios-distance-0");
        assertThat(run.failure()).contains("forgottenRate: 100.0% is not below 10%");
    }
}
