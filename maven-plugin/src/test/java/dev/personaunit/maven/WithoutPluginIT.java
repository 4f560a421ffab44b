package dev.personaunit.maven;

import static dev.personaunit.maven.Project.HELD;
import static dev.personaunit.maven.Project.gate;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Launchers that know nothing of our plugin. */
class WithoutPluginIT extends RealBuilds {
    private static final String PERG =
            "perg: {dataset: items.csv, gates: {noRegression: true, breakageRate: {below: " + HELD + "}}}\n";

    @Test
    void theConsoleLauncherRunsBothKindsApprovesAndFailsAGate() throws Exception {
        Project project = project("console")
                .pom(new UserPom()
                        .jupiter(UserPom.JUNIT)
                        .testsWith("org.junit.platform:junit-platform-console:1.14.5")
                        .personaUnit()
                        .surefire(UserPom.SUREFIRE))
                .suiteFile("bot", PERG)
                .javaSuite("BotTest", gate(HELD) + """
                        @PergTest(dataset = ITEMS)
                        void getsNoWorse(PergResult result) { assertNoRegression(result); }
                        """)
                .write("src/test/java/com/example/FileTest.java", """
                        package com.example;

                        @dev.personaunit.junit.SuiteFile("src/test/personaunit/bot.yaml")
                        class FileTest {}
                        """);
        // Surefire without the plugin fails both, for want of an approved run.
        project.mvn("test").failureOf("console", "test");
        assertThat(project.report("FileTest").failed()).hasSize(1);
        assertThat(project.report("BotTest").failed()).hasSize(1);
        String classPath = project.report("BotTest").classPath();

        launch(project, classPath, "-Dpersonaunit.approve=true", "--scan-class-path")
                .passed();
        for (String suite : BOTH) {
            assertThat(project.folder().resolve(Project.SUITES + "approved/" + suite + ".json"))
                    .isNotEmptyFile();
        }

        String[] selectors = {"--select-file=" + Project.SUITES + "bot.yaml", "--select-class=com.example.BotTest"};
        launch(project, classPath, "-Dpersonaunit.mode=replay", selectors).passed();
        for (String suite : BOTH) {
            assertThat(project.verdict(suite)).isEqualTo("passed");
        }

        model.breakFirst(Model.ITEMS - 2);
        Run worse = launch(project, classPath, "-Dpersonaunit.mode=live", selectors);
        assertThat(worse.failed().log()).contains(" 4 tests failed");
        for (String suite : BOTH) {
            assertThat(project.verdict(suite)).isEqualTo("failed");
            assertThat(project.output(suite).resolve("report.html")).content().contains("The answer is B.");
        }
    }

    private static Run launch(Project project, String classPath, String property, String... selectors)
            throws Exception {
        List<String> command = new ArrayList<>(List.of(
                Run.JAVA.resolve("bin/java").toString(),
                Run.QUICK_JVM,
                property,
                "-cp",
                classPath,
                "org.junit.platform.console.ConsoleLauncher",
                "execute",
                "--fail-if-no-tests"));
        command.addAll(List.of(selectors));
        return Run.of(project.folder(), command, Map.of());
    }
}
