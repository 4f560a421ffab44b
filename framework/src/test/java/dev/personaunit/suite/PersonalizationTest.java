package dev.personaunit.suite;

import static dev.personaunit.llm.FakeModelServer.json;
import static dev.personaunit.suite.Project.PERG;
import static dev.personaunit.suite.Project.PREFERENCE;
import static dev.personaunit.suite.Project.breakage;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.personaunit.stats.Tally;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each preference reaches the subject, and only in its own conversation. */
class PersonalizationTest extends InProject {
    private static final Tally BROKEN = Tally.of(4, 18);

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{{{preferences}}}",
                "Use {{ in code. {{preferences}}",
                "{{a {{ preferences }} }}",
                "\0{{preferences}}",
                "$ \\{{preferences}}"
            })
    void aPlaceholderThatIsFoundIsFilled(String prompt) {
        project.write("prompt.txt", "Help. " + prompt);

        assertThat(breakage(project.run(Project.subjectWith("prompt: prompt.txt") + PERG)))
                .isEqualTo(BROKEN);
    }

    @ParameterizedTest
    @ValueSource(strings = {"{{{preferences}}}", "Use {{ in code. {{preferences}}", "{{a {{ preferences }} }}"})
    void soIsOneInTheBodyOfAService(String text) {
        project.script = call -> json(200, Map.of("text", Project.answer(call.body())));

        assertThat(breakage(project.run("subject: {provider: http, url: 'URL', reply: /text, body: ['" + text
                        + "', '{{message}}']}\n" + PERG)))
                .isEqualTo(BROKEN);
    }

    @Test
    void aPlaceholderThatNoServerWouldGetIsRefused() {
        assertThatThrownBy(() -> project.run(
                        "subject: {provider: http, url: 'URL/#{{preferences}}', body: ['{{message}}']}\n" + PERG))
                .hasMessageContainingAll("bot.yaml, line 1", "outside its path and query");
    }

    @Test
    void aPlaceholderThatWeDoNotFillIsNamed() throws IOException {
        project.write("prompt.txt", "Help {{name}}. {{preferences}}");

        project.run(Project.subjectWith("prompt: prompt.txt") + PERG);

        assertThat(project.summary().get("warnings").toString()).contains("has {{name}}");
    }

    @ParameterizedTest
    @CsvSource({"/chat, /profile, setUp", "/chat/{{userId}}, /profile, setUp", "/chat, /profile/{{userId}}, chat"})
    void aServiceWithOneProfileHasOneConversationAtATime(String chat, String setUp, String named) throws IOException {
        AtomicReference<String> profile = new AtomicReference<>("");
        project.script = call -> {
            if (call.target().startsWith("/profile")) {
                profile.set(call.body());
                // Long enough for any other conversation to overwrite it.
                Thread.sleep(5);
            }
            return json(
                    200, Map.of("text", call.body().contains("Question") ? Project.answer(profile + call.body()) : ""));
        };

        SuiteResult result = project.run(
                "concurrency: 8\nsubject: {provider: http, url: 'URL" + chat + "', reply: /text, body: ['{{message}}'],"
                        + " setUp: {url: 'URL" + setUp + "', body: ['{{preferences}}']}}\n" + PERG);

        assertThat(project.calls)
                .allSatisfy(call -> assertThat(call.body().contains("Question")).isEqualTo(call.number() % 2 == 1));
        assertThat(project.calls).anyMatch(call -> call.body().contains(PREFERENCE));
        assertThat(breakage(result)).isEqualTo(BROKEN);
        assertThat(project.summary().get("warnings").toString()).contains(named + " call has no {{userId}}");
    }
}
