package dev.personaunit.maven;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

/** The real local judge, as the goals find it. */
class LocalJudgeIT extends RealBuilds {
    private static final String SUITE = """
            edition: 2
            judge: {provider: local%s}
            mirage: {personas: sailor.jsonl, tasks: [birthday-gift], gates: {oiRate: {below: 0.5}}}
            """;

    private Project project(String name, String fact, String judgeKeys) throws Exception {
        return project(name)
                .write(Project.SUITES + "sailor.jsonl", "{\"facts\": [\"" + fact + "\"]}")
                .suiteFile("bot", SUITE.formatted(judgeKeys));
    }

    @Test
    void runAndCalibrateResolveItWithoutAPomAndReplayNeedsNoModel() throws Exception {
        Project project = project("no-pom", "I love sailing.", "");

        assertThat(project.mvn(Run.goal("run")).passed().log()).contains("Judged by the local judge");
        assertThat(project.mvn(Run.goal("calibrate"), "-Dpersonaunit.minBinaryKappa=0.4")
                        .passed()
                        .log())
                .contains("200 of 200 claims judged");

        project("no-pom", "I love sailing.", ", source: nowhere")
                .mvn(Run.goal("run"))
                .passed();
        assertThat(project("no-pom", "I am a baker.", ", source: nowhere")
                        .mvn(Run.goal("run"))
                        .failureOf("standalone-pom", "run"))
                .contains("config.json is missing");
    }

    @Test
    void testsWithoutTheDependencyFailAndSayWhatToAdd() throws Exception {
        Project project = project("no-dependency", "I love sailing.", "").pom(UserPom.usual());

        assertThat(project.mvn("verify").log())
                .contains("BUILD FAILURE", "Add the dependency dev.personaunit:personaunit-local-judge");
    }
}
