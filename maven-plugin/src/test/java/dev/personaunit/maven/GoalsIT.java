package dev.personaunit.maven;

import static dev.personaunit.maven.Project.CROSSED;
import static dev.personaunit.maven.Project.HELD;
import static dev.personaunit.maven.Project.perg;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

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
