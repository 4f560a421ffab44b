package dev.personaunit.maven;

import static dev.personaunit.maven.Project.CROSSED;
import static dev.personaunit.maven.Project.EACH_ITEM;
import static dev.personaunit.maven.Project.HELD;
import static dev.personaunit.maven.Project.gate;
import static dev.personaunit.maven.Project.perg;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;

/**
 * Surefire's versions differ in how they lose an engine's tests and failures. Each is a module of one build, which
 * reruns failed tests, and records nothing, so that a second try at an item would reach the model.
 */
class SurefireIT extends RealBuilds {
    static final List<String> VERSIONS = List.of("3.2.5", "3.5.3", "3.6.1");

    private static final String EVALUATION = "perg-relevant-zero-shot";
    private static final List<String> FAILING = List.of(
            "crossed", "CrossedTest", "items", "ItemsTest", "unreadable", "UnreadableTest", "spent", "SpentTest");

    private Project all;
    private Run build;

    @BeforeAll
    void build() throws Exception {
        all = project("reruns");
        for (String version : VERSIONS) {
            module(all, version)
                    .suiteFile("held", perg(HELD))
                    .suiteFile("crossed", perg(CROSSED))
                    .suiteFile("items", "failOnItem: true\n" + perg(HELD))
                    .suiteFile("unreadable", "concurency: 4\n" + perg(HELD))
                    .suiteFile("spent", "maxCalls: 5\n" + perg(HELD))
                    .javaSuite("CrossedTest", gate(CROSSED))
                    .javaSuite("ItemsTest", EACH_ITEM + gate(HELD))
                    .javaSuite("UnreadableTest", gate(HELD).replace("ITEMS", "\"absent.csv\""))
                    .javaSuite("SpentTest", "maxCalls = 5", EACH_ITEM + gate(HELD));
        }
        build = all.aggregate(VERSIONS.stream())
                .mvn("test", "--fail-at-end", "-Dsurefire.rerunFailingTestsCount=2", "-Dpersonaunit.mode=live");
    }

    @ParameterizedTest
    @FieldSource("VERSIONS")
    void countsEachItemAndGateUnderItsOwnNameAndClass(String version) throws Exception {
        for (String suite : List.of("held", "crossed", "ItemsTest")) {
            TestReport report = all.module(version).report(suite);
            assertThat(report.names()).as(suite).hasSize(Model.ITEMS + 1).doesNotHaveDuplicates();
            assertThat(report.classes()).containsExactly(Project.classOf(suite));
            assertThat(report.skipped()).as(suite).isEmpty();
        }
    }

    @ParameterizedTest
    @FieldSource("VERSIONS")
    void failsTheBrokenItemsAndCrossedGatesAndNoOthers(String version) throws Exception {
        Project module = all.module(version);
        assertThat(build.failureOf(version, "test")).contains("maven-surefire-plugin:" + version);
        assertThat(module.report("held").failed()).isEmpty();
        assertThat(module.report("crossed").failed()).containsExactly(EVALUATION + "[gate breakageRate]");
        assertThat(module.report("items").failed())
                .containsExactly(EVALUATION + "[q0]", EVALUATION + "[q1]", EVALUATION + "[gate failOnItem]");
        assertThat(module.report("CrossedTest").failed()).hasSize(1);
        assertThat(module.report("ItemsTest").failed()).hasSize(Model.BROKEN);
    }

    @ParameterizedTest
    @FieldSource("VERSIONS")
    void aRerunTurnsNoFailureIntoAFlake(String version) throws Exception {
        Project module = all.module(version);
        assertThat(build.log()).doesNotContain("Flakes:");
        for (String suite : FAILING) {
            assertThat(module.report(suite).failed()).as(suite).isNotEmpty();
            assertThat(module.report(suite).flaky()).as(suite).isEmpty();
        }
        for (String suite : List.of("crossed", "CrossedTest", "items", "ItemsTest")) {
            assertThat(module.report(suite).failedAgain())
                    .as(suite)
                    .isEqualTo(module.report(suite).failed());
            assertThat(module.verdict(suite)).as(suite).isEqualTo("failed");
            assertThat(module.breakage(suite)).as(suite).isEqualTo(USUAL_BREAKAGE);
        }
    }

    @ParameterizedTest
    @FieldSource("VERSIONS")
    void aRerunCallsNoModel(String version) {
        for (String suite : List.of("held", "crossed", "CrossedTest", "items", "ItemsTest")) {
            assertThat(all.module(version).asked(suite)).as(suite).hasSize(Model.CALLS);
        }
    }

    @ParameterizedTest
    @FieldSource("VERSIONS")
    void aSuiteThatCannotLoadFailsWithItsReason(String version) throws Exception {
        Project module = all.module(version);
        assertThat(module.report("unreadable").failureText()).contains("unreadable.yaml", "concurrency");
        assertThat(module.report("UnreadableTest").failureText()).contains("absent.csv");
        assertThat(module.verdict("unreadable")).isEqualTo("error");
        assertThat(module.verdict("UnreadableTest")).isEqualTo("error");
    }

    @ParameterizedTest
    @FieldSource("VERSIONS")
    void aSpentBudgetFailsAndIsNotSpentAgain(String version) throws Exception {
        Project module = all.module(version);
        for (String suite : List.of("spent", "SpentTest")) {
            assertThat(module.report(suite).failureText()).as(suite).contains("maxCalls");
            assertThat(module.verdict(suite)).as(suite).isEqualTo("incomplete");
            assertThat(module.asked(suite)).as(suite).hasSizeBetween(1, 5);
        }
    }

    @Test
    void aMethodFilterRunsAndPaysForThatMethodAlone() throws Exception {
        try (Model own = new Model()) {
            Project filtered = new Project(project("filter").folder(), own);
            for (String version : VERSIONS) {
                module(filtered, version)
                        .suiteFile("bot", perg(CROSSED).replace("gates", "methods: [zero-shot, in-context], gates"))
                        .javaSuite("BotTest", gate(CROSSED) + EACH_ITEM.replace("ITEMS", "\"starter\""));
            }

            Run run = filtered.aggregate(VERSIONS.stream())
                    .mvn("test", "--fail-at-end", "-Dtest=BotSuiteTest#" + EVALUATION + ",BotTest#breaksRarely");

            assertThat(own.calls()).as(run.log()).isEqualTo(VERSIONS.size() * BOTH.size() * Model.CALLS);
            for (String version : VERSIONS) {
                run.failureOf(version, "test");
                Project module = filtered.module(version);
                assertThat(module.report("bot").names())
                        .hasSize(Model.ITEMS + 1)
                        .allMatch(name -> name.startsWith(EVALUATION));
                assertThat(module.report("BotTest").names()).hasSize(1);
                for (String suite : BOTH) {
                    assertThat(module.report(suite).failed()).hasSize(1);
                }
            }
        }
    }

    private static Project module(Project parent, String surefire) throws Exception {
        return parent.module(surefire)
                .pom(new UserPom()
                        .jupiter(UserPom.JUNIT)
                        .personaUnit()
                        .surefire(surefire)
                        .goals("generate", "check"));
    }
}
