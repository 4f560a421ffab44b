package dev.personaunit.maven;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** From a red build to the line at fault, by the command that the failure prints. */
class BlameIT extends RealBuilds {
    private static final String OLD = "You are a grocer.\n{{preferences}}\n";
    private static final String NEW = OLD + "Greet warmly.\n" + Model.HARMFUL + "\nUse metric units.\n";

    /** The product reads its prompt from the file that a property names. */
    private static final String PRODUCT = """
            static final dev.personaunit.llm.RecordingEndpoint ENDPOINT =
                    dev.personaunit.llm.RecordingEndpoint.forwardingTo(Llm.openAi("m").baseUrl("%s").build());
            @Subject dev.personaunit.subject.Assistant bot = (user, message) -> Llm.openAi("sound").baseUrl(ENDPOINT.baseUrl()).build()
                    .reply(dev.personaunit.llm.LlmRequest.of(
                            dev.personaunit.llm.Message.system(java.nio.file.Files.readString(java.nio.file.Path.of(System.getProperty("prompt")))
                                    .replace("{{preferences}}", String.join(" ", user.preferences()))),
                            dev.personaunit.llm.Message.user(message)))
                    .text();

            @PergTest(dataset = "src/test/personaunit/items.csv")
            void holds(dev.personaunit.perg.PergResult result) {
                dev.personaunit.assertions.RobustnessAssertions.assertNoRegression(result);
            }
            """;

    @Test
    void aSuiteFileAndAJavaProductAreEachBlamed() throws Exception {
        String prompt = Project.SUITES + "prompt.txt";
        Project project = project("blame")
                .pom(UserPom.usual())
                .write(Project.SUITES + "items.csv", Model.questions())
                .write(
                        Project.SUITES + "bot.yaml",
                        "subject: {provider: openai, model: sound, baseUrl: '" + model.url()
                                + "', prompt: prompt.txt}\n"
                                + "perg: {dataset: items.csv, gates: {noRegression: true}}\n")
                .write(
                        "src/test/java/com/example/BotTest.java",
                        "package com.example; import dev.personaunit.junit.*; import dev.personaunit.llm.Llm;\n"
                                + "@RobustnessSuite class BotTest {\n" + PRODUCT.formatted(model.url()) + "}")
                .write(prompt, OLD);
        project.mvn("test", "-Dpersonaunit.approve=true", "-Dprompt=" + prompt).passed();
        assertThat(project.mvn("personaunit:blame").failureOf("blame", "blame")).contains("There is nothing to blame");
        project.write(prompt, NEW).mvn("verify", "-Dprompt=" + prompt).failed();

        for (String suite : BOTH) {
            String[] printed = Run.blameIn(project.report(suite).failureText());
            Run blame = project.mvn(Stream.concat(Stream.of(printed), Stream.of("-Dprompt=" + prompt))
                            .toArray(String[]::new))
                    .passed();

            assertThat(blame.log()).contains("3 lines of the prompt changed", "+ " + Model.HARMFUL);
            assertThat(project.output(suite).resolve("suggested-prompt.txt"))
                    .content()
                    .contains("Greet warmly.")
                    .doesNotContain(Model.HARMFUL);
            assertThat(project.verdict(suite)).isEqualTo("failed");
        }
        assertThat(project.folder().resolve(prompt)).hasContent(NEW);

        // Without the property the product fails, and the goal must not pass on the last blame's file.
        assertThat(project.mvn("personaunit:blame", "-Dpersonaunit.suite=BotTest")
                        .failureOf("blame", "blame"))
                .contains("could not blame its last run");
    }
}
