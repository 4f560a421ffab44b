package dev.personaunit.goal.internal;

import static dev.personaunit.goal.internal.TestModule.ALL;
import static dev.personaunit.goal.internal.TestModule.POM;
import static dev.personaunit.goal.internal.TestModule.edit;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.personaunit.PersonaUnitException;
import dev.personaunit.internal.AtomicFiles;
import dev.personaunit.internal.Folders;
import dev.personaunit.suite.Suite;
import dev.personaunit.suite.internal.LastRun;
import dev.personaunit.suite.internal.RunOptions;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CheckGoalTest {
    private TestModule module;

    @BeforeEach
    void createModule(@TempDir Path folder) {
        module = new TestModule(folder);
    }

    private static final NamedSuite JAVA_SUITE = new NamedSuite("BotTest", "com.example.BotTest", null);

    private Instant buildStart = Instant.EPOCH;
    private Optional<Pom> pom = Optional.of(POM);
    private Set<String> excludes = Set.of();
    private Map<String, String> mavenProperties = Map.of();
    private List<NamedSuite> javaSuites = List.of();

    @Test
    void passesWhenEverySuitePassedInThisBuild() {
        module.scripted("one");
        module.scripted("two");
        module.run();
        check();
        assertThat(module.log()).contains("Suite one: passed.", "Suite two: passed.");
    }

    @Test
    void namesEverySuiteThatFailedOrDidNotRun() {
        module.failing("bad");
        assertThatThrownBy(module::run).isInstanceOf(PersonaUnitException.class);
        module.scripted("unrun");
        javaSuites = List.of(JAVA_SUITE);
        assertThatThrownBy(this::check)
                .hasMessageContainingAll(
                        "Suite bad: failed.",
                        "breakageRate",
                        "Suite unrun: did not run",
                        "Suite BotTest: did not run",
                        "-Dtest");
    }

    @Test
    void refusesASuiteFileInASubfolder() {
        Path folder = module.options().module().resolve(Folders.SUITES);
        AtomicFiles.write(folder.resolve("tidy/bot.yaml"), "subject: {provider: openai}");
        assertThatThrownBy(this::check).hasMessageContaining("bot.yaml is a suite file in a subfolder");
    }

    @Test
    void refusesAPassDatedInTheFuture() {
        module.scripted("bot");
        module.run();
        Path record = module.options().outputOf("bot").resolve(LastRun.FILE);
        AtomicFiles.write(record, Disk.read(record).replaceFirst("(\"startedAt\" : )", "$19"));
        assertThatThrownBy(this::check).hasMessageContaining("Suite bot: did not run");
    }

    @Test
    void refusesThePassOfAnEarlierBuild() {
        module.scripted("bot");
        module.run();
        buildStart = Instant.now().plusSeconds(1);
        assertThatThrownBy(this::check).hasMessageContaining("an earlier run does not count");
    }

    @Test
    void failsOnASuiteThatCouldNotStart() {
        edit(module.scripted("bot"), "perg:", "prg:");
        assertThatThrownBy(module::run).isInstanceOf(PersonaUnitException.class);
        assertThatThrownBy(this::check).hasMessageContainingAll("Suite bot: error.", "Did you mean 'perg'?");
    }

    @Test
    void tellsAShardJobNotToVerify() {
        module.scripted("bot");
        module.run("shard=1/2");
        assertThatThrownBy(() -> check("shard=1/2")).hasMessageContainingAll("incomplete", "mvn test or the goal run");
    }

    @Test
    void blamesThePomWhenItCannotRunSuites() {
        javaSuites = List.of(JAVA_SUITE);
        pom = Optional.of(TestModule.pom(TestModule.DEPENDENCIES, TestModule.plugin("2.12.4", Map.of(), "test")));
        assertThatThrownBy(this::check).hasMessageContaining("<artifactId>maven-surefire-plugin</artifactId>");
    }

    @Test
    void leavesOutExcludedSuites() {
        module.scripted("nightly");
        excludes = Set.of("nightly");
        check();
        assertThat(module.log()).contains("Suite nightly: excluded.");
    }

    @Test
    void failsOnASuiteThatFailedInThisBuildThoughItWasNotExpected() {
        Path file = module.failing("bot");
        assertThatThrownBy(module::run).isInstanceOf(PersonaUnitException.class);

        excludes = Set.of("bot");
        assertThatThrownBy(this::check).hasMessageContaining("Suite bot: failed.");

        excludes = Set.of();
        mavenProperties = Map.of("skipTests", "true");
        assertThatThrownBy(this::check).hasMessageContaining("Suite bot: failed.");

        mavenProperties = Map.of();
        AtomicFiles.delete(file);
        assertThatThrownBy(this::check).hasMessageContaining("Suite bot: failed.");

        buildStart = Instant.now().plusSeconds(1);
        check();
        assertThat(module.log()).contains("has no suite");
    }

    @Test
    void leavesAProgramsSuiteToItsTestUnlessTestsCannotFailTheBuild() {
        Path file = module.failing("bot");
        Suite.load(file)
                .run(Map.of("personaunit.output", module.options().output().toString()));
        AtomicFiles.delete(file);

        check();
        assertThat(module.log()).contains("failed, which is left to the code that ran it");

        mavenProperties = Map.of("maven.test.failure.ignore", "true");
        assertThatThrownBy(this::check).hasMessageContaining("Suite bot: failed.");

        excludes = Set.of("bot");
        check();
    }

    @Test
    void expectsTheSuitesWhenFailsafeRunsInPlaceOfSurefire() {
        module.scripted("bot");
        pom = Optional.of(TestModule.pom(
                TestModule.DEPENDENCIES,
                TestModule.plugin("3.2.5", Map.of("skip", "true"), "test"),
                TestModule.plugin("3.2.5", Map.of(), "integration-test", "verify")));
        assertThatThrownBy(this::check).hasMessageContaining("did not run");

        mavenProperties = Map.of("skipITs", "true");
        check();
        assertThat(module.log()).contains("tests are skipped");
    }

    @Test
    void refusesTwoSuitesWithOneName() {
        module.scripted("bottest");
        javaSuites = List.of(JAVA_SUITE);
        assertThatThrownBy(this::check).hasMessageContainingAll("Two suites", "bottest.yaml", "com.example.BotTest");
    }

    @Test
    void skipsAModuleWithoutSuitesButNotAFolderWithoutAPom() {
        check();
        assertThat(module.log()).contains("has no suite");
        pom = Optional.empty();
        assertThatThrownBy(this::check).hasMessageContaining("-Dpersonaunit.suite=FILE");
    }

    @ParameterizedTest
    @CsvSource({"skipTests, skipTests", "maven.test.skip, skip", "maven.test.skip.exec, skipExec"})
    void skipsExactlyWhenSurefireDoes(String property, String parameter) {
        module.scripted("bot");
        mavenProperties = Map.of(property, "true");
        check();
        assertThat(module.log()).contains("tests are skipped");

        pom = withSurefire(TestModule.plugin("3.2.5", Map.of(parameter, "false"), "test"));
        assertThatThrownBy(this::check).hasMessageContaining("did not run");

        mavenProperties = Map.of();
        pom = withSurefire(TestModule.plugin("3.2.5", Map.of(parameter, "true"), "test"));
        check();
        assertThat(module.log()).contains("tests are skipped");
    }

    @Test
    void checksWhenOnlyOneOfTwoExecutionsSkips() {
        module.scripted("bot");
        pom = withSurefire(new Pom.Plugin(
                "3.2.5",
                List.of(
                        new Pom.Execution(Set.of("test"), Map.of("skip", "true")),
                        new Pom.Execution(Set.of("test"), Map.of()))));
        assertThatThrownBy(this::check).hasMessageContaining("did not run");
    }

    @Test
    void mergesShardsAndDecidesTheirGatesEvenWhenTestsAreSkipped() {
        module.failing("bot");
        runShards(1, 2);
        mavenProperties = Map.of("skipTests", "true");
        assertThatThrownBy(() -> check("inputs=shards")).hasMessageContainingAll("Suite bot: failed.", "20.0%");
    }

    @Test
    void mergesANamedFileWithoutAPomOnceAllShardsAreThere() {
        Path file = module.scripted("bot");
        pom = Optional.empty();
        runShards(1);
        assertThatThrownBy(() -> check("inputs=shards")).hasMessageContaining("Shard 2/2 of bot is missing");
        runShards(2);
        buildStart = Instant.ofEpochMilli(
                LastRun.read(module.options().outputOf("bot")).orElseThrow().startedAt() + 1);
        check(module.alone("inputs=shards"), Optional.of(file.toString()));
        assertThat(module.log()).contains("Suite bot: passed.");
    }

    @Test
    void expectsASuiteThatIsKnownOnlyByItsShards() {
        Path file = module.scripted("BotTest");
        runShards(1, 2);
        AtomicFiles.delete(file);
        assertThatThrownBy(() -> check("inputs=shards"))
                .hasMessageContainingAll("Suite BotTest", "mvn verify", "-Dpersonaunit.inputs=");
    }

    @Test
    void failsOnInputsThatHoldNoShard() {
        module.write("shards/notes.txt", "");
        assertThatThrownBy(() -> check("inputs=shards")).hasMessageContaining("There is no shard");
        assertThatThrownBy(() -> check("inputs=typo")).hasMessageContaining("Cannot read shards");
    }

    @Test
    void leavesAnotherModulesShardsToIt() {
        module.scripted("bot");
        runShards(1, 2);
        TestModule other = new TestModule(module.folder.resolve("other"));
        for (String inputs : List.of("inputs=shards", "inputs=" + module.folder.resolve("shards"))) {
            RunOptions options = other.options(inputs);
            check(new Reactor(options, List.of(module.options(inputs), options), module.folder), ALL);
            assertThat(other.log()).contains("has no suite");
        }
    }

    @Test
    void refusesAWantedSuiteThatDoesNotExist() {
        module.scripted("bot");
        assertThatThrownBy(() -> check(module.alone(), Optional.of("bott")))
                .hasMessageContaining("Did you mean 'bot'?");
    }

    private void runShards(int... indexes) {
        for (int index : indexes) {
            module.run("shard=" + index + "/2", "output=shards/" + index);
        }
    }

    private static Optional<Pom> withSurefire(Pom.Plugin surefire) {
        return Optional.of(TestModule.pom(TestModule.DEPENDENCIES, surefire));
    }

    private void check(String... properties) {
        check(module.alone(properties), ALL);
    }

    private void check(Reactor reactor, Optional<String> wanted) {
        new CheckGoal(reactor, pom, buildStart, excludes).run(wanted, mavenProperties::get, () -> javaSuites);
    }
}
