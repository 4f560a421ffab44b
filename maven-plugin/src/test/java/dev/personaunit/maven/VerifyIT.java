package dev.personaunit.maven;

import static dev.personaunit.maven.Project.CROSSED;
import static dev.personaunit.maven.Project.HELD;
import static dev.personaunit.maven.Project.gate;
import static dev.personaunit.maven.Project.perg;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The everyday path: {@code mvn verify} in a project that has our one dependency and one plugin. */
class VerifyIT extends RealBuilds {
    @Test
    void passesUntilAGateIsCrossedAndThenTellsHowToRerunOneItem() throws Exception {
        Project project = project("gates").pom(UserPom.usual()).bothKinds(HELD);
        assertThat(project.mvn("verify").passed().log()).contains("Suite bot: passed", "Suite BotTest: passed");
        for (String suite : BOTH) {
            assertThat(project.asked(suite)).hasSize(Model.CALLS);
            assertThat(project.breakage(suite)).isEqualTo(USUAL_BREAKAGE);
        }

        // The passing reports are still there, and Surefire passes when a filter leaves it nothing.
        assertThat(project.mvn("verify", "-Dgroups=no-such-tag").failureOf("gates", "check"))
                .contains("Suite bot: did not run in this build, and an earlier run does not count")
                .contains("Suite BotTest: did not run in this build, and an earlier run does not count");

        project.bothKinds(CROSSED).mvn("verify").failureOf("gates", "test");
        assertThat(model.calls()).as("calls, when all are recorded").isZero();
        Map<String, String[]> reruns = new HashMap<>();
        for (String suite : BOTH) {
            assertThat(project.verdict(suite)).isEqualTo("failed");
            assertThat(project.report(suite).failed()).hasSize(1);
            reruns.put(suite, Run.rerunIn(project.report(suite).failureText()));
        }

        // Without recordings, each call that a rerun needs reaches the model.
        Files.move(
                project.folder().resolve(Project.SUITES + "recordings"),
                project.folder().resolve("old-recordings"));
        for (String suite : BOTH) {
            Run rerun = project.mvn(reruns.get(suite)).failed();
            assertThat(model.calls()).isEqualTo(2);
            assertThat(project.asked(suite)).containsExactly("q0", "q0");
            assertThat(project.report(suite).failureText()).contains("Still at fault: q0");
            assertThat(project.breakage(suite)).as(rerun.log()).isEqualTo("1 of 1");
        }
    }

    @Test
    void anApprovedRunPassesUntilTheModelGetsWorse() throws Exception {
        try (Model changing = new Model()) {
            Project project = new Project(project("regression").folder(), changing)
                    .pom(UserPom.usual())
                    .suiteFile("bot", "perg: {dataset: items.csv, gates: {noRegression: true}}\n")
                    .javaSuite("BotTest", """
                            @PergTest(dataset = ITEMS)
                            void getsNoWorse(PergResult result) { assertNoRegression(result); }
                            """);
            project.mvn("verify").failureOf("regression", "test");
            for (String suite : BOTH) {
                assertThat(project.report(suite).failureText()).contains("personaunit:approve");
            }

            project.mvn("personaunit:approve", "verify").passed();
            for (String suite : BOTH) {
                assertThat(project.folder().resolve(Project.SUITES + "approved/" + suite + ".json"))
                        .isNotEmptyFile();
                assertThat(project.verdict(suite)).isEqualTo("passed");
            }

            changing.breakFirst(Model.ITEMS - 2);
            project.mvn("verify", "-Dpersonaunit.mode=refresh").failureOf("regression", "test");
            for (String suite : BOTH) {
                assertThat(project.verdict(suite)).isEqualTo("failed");
                assertThat(project.report(suite).failureText()).containsIgnoringCase("newly broken");
            }
        }
    }

    @Test
    void shardsMergeWithoutACallAndOnlyThenCrossTheirGates() throws Exception {
        Project project = project("shards")
                .pom(UserPom.usual())
                .bothKinds(CROSSED)
                .suiteFile("held", perg(HELD))
                .javaSuite("HeldTest", gate(HELD));
        List<String> asked = new ArrayList<>();
        for (int shard = 1; shard <= 2; shard++) {
            project.mvn("test", "-Dpersonaunit.shard=" + shard + "/2", "-Dpersonaunit.output=shards/" + shard)
                    .passed();
            for (String suite : BOTH) {
                assertThat(project.asked(suite)).isNotEmpty();
                asked.addAll(project.asked(suite));
            }
        }
        assertThat(asked).hasSize(BOTH.size() * Model.CALLS);

        assertThat(project.mvn("personaunit:check", "-Dpersonaunit.inputs=shards")
                        .failureOf("shards", "check"))
                .contains("Suite bot: failed", "Suite HeldTest: did not run", "mvn verify")
                .doesNotContain("Suite held");
        assertThat(model.calls()).isZero();
        assertThat(project.breakage("bot")).isEqualTo(USUAL_BREAKAGE);
        assertThat(project.verdict("held")).isEqualTo("passed");

        // Live, so that recordings cannot stand in for the shards.
        assertThat(project.mvn(
                                "verify",
                                "-Dpersonaunit.inputs=shards",
                                "-Dpersonaunit.mode=live",
                                "-Dmaven.test.failure.ignore")
                        .failureOf("shards", "check"))
                .contains("Suite bot: failed", "Suite BotTest: failed")
                .doesNotContain("Suite held", "Suite HeldTest");
        assertThat(model.calls()).isZero();
        assertThat(project.breakage("BotTest")).isEqualTo(USUAL_BREAKAGE);
        assertThat(project.report("BotTest").failed()).hasSize(1);
        assertThat(project.verdict("HeldTest")).isEqualTo("passed");
    }
}
