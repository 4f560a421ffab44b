package dev.personaunit.maven;

import static dev.personaunit.maven.Project.CROSSED;
import static dev.personaunit.maven.Project.HELD;
import static dev.personaunit.maven.Project.perg;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** The goals that users start by hand before a POM knows of us. */
class GoalsIT extends RealBuilds {
    private static final Pattern ADVICE = Pattern.compile("Add to ([<>a-z]+):\\R\\R((?: {4}.*\\R)+)");

    @Test
    void runNeedsNoPomAndItsExitCodeIsTheVerdict() throws Exception {
        Project project = project("no-pom")
                .suiteFile("held", perg(HELD))
                .suiteFile("crossed", perg(CROSSED))
                .suiteFile("spent", "maxCalls: 5\n" + perg(HELD));

        project.mvn(Run.goal("run"), "-Dpersonaunit.suite=" + Project.SUITES + "held.yaml")
                .passed();
        assertThat(model.calls()).isEqualTo(Model.CALLS);
        assertThat(project.output("held").resolve("report.html")).isNotEmptyFile();

        assertThat(project.mvn(Run.goal("run")).failureOf("standalone-pom", "run"))
                .contains("Suite crossed: failed", "Suite spent: incomplete")
                .doesNotContain("Suite held");

        project.mvn(Run.goal("run"), "-Dpersonaunit.suite=crossed", "-Dpersonaunit.items=q0", "-Dpersonaunit.mode=live")
                .passed();
        assertThat(model.calls()).isEqualTo(2);
        assertThat(project.asked("crossed")).containsExactly("q0", "q0");
    }

    @Test
    @EnabledOnOs(value = OS.LINUX, disabledReason = "Elsewhere the locale does not decide how files are named.")
    @EnabledIfSystemProperty(named = "sun.jnu.encoding", matches = "UTF-8")
    void aSuiteFileThatTheLocaleCannotSpellSaysWhyAndStopsNoOtherTest() throws Exception {
        Project all = project("locale");
        all.module("generated").pom(UserPom.usual()).suiteFile("größe", perg(HELD));
        Project byHand = all.module("by-hand")
                .pom(new UserPom().jupiter(UserPom.JUNIT).personaUnit().surefire(UserPom.SUREFIRE))
                .suiteFile("größe", perg(HELD))
                .javaSuite("BotTest", Project.gate(HELD))
                .suiteClass("FileTest", Project.SUITES + "größe.yaml");
        all.aggregate(Stream.of("generated", "by-hand"));

        Run build = Run.maven(all.folder(), Map.of("LC_ALL", "POSIX"), "test", "--fail-at-end");

        assertThat(build.failureOf("generated", "generate")).contains("LC_ALL=C.UTF-8");
        assertThat(byHand.report("FileTest").failureText()).contains("LC_ALL=C.UTF-8");
        assertThat(byHand.verdict("BotTest")).isEqualTo("passed");
    }

    @Test
    void initAndTheLinesThatItPrintsMakeABarePomGreen() throws Exception {
        Project project = project("new").write("pom.xml", UserPom.project("new", ""));
        Matcher advice =
                ADVICE.matcher(project.mvn(Run.goal("init")).passed().log().replace("[INFO] ", ""));
        StringBuilder pasted = new StringBuilder();
        while (advice.find()) {
            String open = advice.group(1);
            String close = open.equals("<build><plugins>") ? "</plugins></build>" : open.replace("<", "</");
            pasted.append(open).append(advice.group(2)).append(close);
        }

        Run verify = project.write("pom.xml", UserPom.project("new", pasted.toString()))
                .mvn("verify");

        assertThat(verify.passed().log()).contains("Suite assistant: passed");
        assertThat(project.report("assistant").names()).hasSize(5 + 2);
    }
}
