package dev.personaunit.maven;

import static dev.personaunit.maven.Project.CROSSED;
import static dev.personaunit.maven.Project.SUITES;
import static dev.personaunit.maven.Project.gate;
import static dev.personaunit.maven.Project.perg;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

/**
 * A user's way through one red build of several modules, all from its root. Its tests' failures are ignored, so that
 * {@code check} has the last word. Each step works on what the one before left.
 */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class ReactorIT extends RealBuilds {
    private static final String SEVERAL = """
            package com.example;

            import static dev.personaunit.assertions.RobustnessAssertions.*;

            import dev.personaunit.junit.*;
            import dev.personaunit.llm.Llm;
            import dev.personaunit.perg.*;
            import org.junit.jupiter.api.Nested;
            import org.junit.jupiter.params.*;
            import org.junit.jupiter.params.provider.ValueSource;

            @RobustnessSuite
            abstract class Contract {
                static final String ITEMS = "src/test/personaunit/items.csv";

                static Llm model(String name) { return Llm.openAi("app/" + name).baseUrl("%s").build(); }

                @Nested class Inner { %s }
            }

            class BrokenTest extends Contract { @Subject Llm bot = model("heir"); }

            class SoundTest extends Contract { @Subject Llm bot = model("heir-sound"); }

            @RobustnessSuite
            @ParameterizedClass
            @ValueSource(strings = {"parameter-sound", "parameter"})
            class ModelsTest {
                static final String ITEMS = Contract.ITEMS;

                @Parameter String name;

                @Subject Llm bot() { return Contract.model(name); }

                %2$s
            }
            """;

    private Project all;
    private Project app;
    private Run build;

    @BeforeAll
    void build() throws Exception {
        all = project("reactor");
        all.module("library").pom(UserPom.usual()).write("src/main/java/Library.java", "class Library {}");
        app = all.module("app")
                .pom(UserPom.usual().uses("com.example:library:1"))
                .suiteFile("sound", "perg: {dataset: items.csv, gates: {noRegression: true}}\n")
                .suiteFile("outside", perg(CROSSED).replace("items.csv", SUITES + "items.csv"))
                .suiteClass("OutsideTest", "outside.yaml")
                .write("src/test/java/com/example/ModelsTest.java", SEVERAL.formatted(model.url(), gate(CROSSED)));
        Files.move(app.folder().resolve(SUITES + "outside.yaml"), app.folder().resolve("outside.yaml"));
        all.module("failsafe")
                .pom(new UserPom()
                        .jupiter(UserPom.JUNIT)
                        .personaUnit()
                        .uses("com.example:library:1")
                        .failsafe(UserPom.SUREFIRE, "<skipTests>true</skipTests>")
                        .goals("generate", "check"))
                .suiteFile("bot", perg(CROSSED));
        build = all.aggregate(Stream.of("library", "app", "failsafe"))
                .mvn("verify", "--fail-at-end", "-Dmaven.test.failure.ignore");
    }

    @Test
    @Order(1)
    void checkNamesEverySuiteThatFailed() {
        assertThat(build.failureOf("app", "check"))
                .contains("Suite ModelsTest[2]: failed", "Suite BrokenTest.Inner: failed", "Suite outside: failed")
                .doesNotContain("did not run");
        assertThat(build.log()).contains("Suite ModelsTest[1]: passed", "Suite SoundTest.Inner: passed");
        assertThat(build.failureOf("failsafe", "check")).contains("Suite bot: failed");
    }

    @Test
    @Order(2)
    void thePrintedCommandApprovesItsSuiteAlone() throws Exception {
        all.mvn(Run.approveIn(app.report("sound").failureText())).passed();

        assertThat(app.folder().resolve(SUITES + "approved").toFile().list())
                .containsExactlyInAnyOrder("sound.json", "sound.replies");
    }

    @Test
    @Order(3)
    void pruneKeepsEachSuitesRecordingsAndCompareRanksARunThatWasNotYetApproved() throws Exception {
        String runs = "-Dpersonaunit.runs=" + app.output("sound") + "," + app.output("outside");

        Run goals = all.mvn(Run.goal("prune"), Run.goal("compare"), runs).passed();

        assertThat(goals.log()).containsPattern("1 +sound").containsPattern("2 +outside");
        for (String suite : List.of("ModelsTest[1]", "ModelsTest[2]", "BrokenTest.Inner", "SoundTest.Inner")) {
            assertThat(goals.log()).contains("Suite " + suite + ": removed 0");
            try (Stream<Path> files = Files.walk(app.folder().resolve(SUITES + "recordings/" + suite))) {
                assertThat(files.filter(file -> file.toString().endsWith(".json")))
                        .hasSize(Model.CALLS);
            }
        }
    }

    @Test
    @Order(4)
    void approveRefusesARunWhoseCodeHasChangedAndPassesOverADeletedSuite() throws Exception {
        app.write("src/main/resources/prompt.txt", "Be brief.");
        Files.delete(app.folder().resolve("outside.yaml"));

        Run approve = all.mvn(Run.goal("approve"), "-pl", "app").failed();

        assertThat(approve.log())
                .contains("ModelsTest[1] cannot be approved: src/main has changed", "outside: the suite is gone");
        assertThat(app.folder().resolve(SUITES + "approved").toFile().list())
                .containsExactlyInAnyOrder("sound.json", "sound.replies");
    }

    @Test
    @Order(5)
    void thePrintedRerunsFailWhileTheirItemIsBroken() throws Exception {
        String[] ofParameter = rerunOf("ModelsTest[2]");
        for (String[] rerun : List.of(ofParameter, rerunOf("BrokenTest.Inner"), rerunOf("BotSuiteTest"))) {
            assertThat(all.mvn(rerun).failed().log())
                    .containsOnlyOnce("PersonaUnit suite ")
                    .contains("Still at fault: q0");
        }

        model.breakFirst(0);
        all.mvn(Stream.concat(Stream.of(ofParameter), Stream.of("-Dpersonaunit.mode=live"))
                        .toArray(String[]::new))
                .passed();
        assertThat(model.calls()).isEqualTo(2);
        assertThat(app.verdict("ModelsTest[2]")).isEqualTo("incomplete");
    }

    private String[] rerunOf(String word) {
        return Run.rerunIn(build.log()
                .lines()
                .filter(line -> line.contains("Rerun one item") && line.contains(word))
                .findFirst()
                .orElse(build.log()));
    }
}
