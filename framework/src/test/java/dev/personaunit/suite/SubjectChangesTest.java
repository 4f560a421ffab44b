package dev.personaunit.suite;

import static dev.personaunit.suite.Project.PERG;
import static dev.personaunit.suite.Project.subjectWith;
import static org.assertj.core.api.Assertions.assertThat;

import dev.personaunit.gate.Verdict;
import dev.personaunit.llm.Llm;
import dev.personaunit.llm.LlmBuilder;
import dev.personaunit.llm.LlmRequest;
import dev.personaunit.llm.Message;
import dev.personaunit.llm.RecordingEndpoint;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The subject's model and parameters, as approved runs keep them and reports compare them. */
class SubjectChangesTest extends InProject {
    private static final String KEY = "canary-7731-0123456789";

    private RecordingEndpoint endpoint;

    @BeforeEach
    void start() {
        project.questions(6);
        endpoint = RecordingEndpoint.forwardingTo(
                Llm.openAi("m").baseUrl(project.url()).build());
    }

    @AfterEach
    void stop() {
        endpoint.close();
    }

    @Test
    void aModelsChangesAreListed() throws IOException {
        project.run(subjectWith("maxTokens: 100, body: {top_p: 0.9}") + PERG, "approve=true");

        project.run(subjectWith("temperature: 0.7, body: {top_p: 0.9}").replace("model: m", "model: mini") + PERG);

        assertThat(summary()).contains("""
                | Setting | Approved | Now |
                |---|---|---|
                | model | m | mini |
                | maxTokens | 100 | not set |
                | temperature | 0.0 | 0.7 |

                - Nothing changed in the prompt or dataset.
                """);
    }

    @Test
    void noSecretAndNoHostIsKept() throws IOException {
        project.env.put("SEARCH_KEY", KEY);
        String subject = subjectWith("headers: {X-Api-Key: " + KEY + ", X-Tenant: canary}, body: {api_key: " + KEY
                        + ", note: '" + "x".repeat(45) + "${env:SEARCH_KEY}" + "y".repeat(200)
                        + "', db_host: db.corp.test,"
                        + " search: {endpoint: search.corp.test, see: 'https://wiki.corp.test/a', top: 3}}")
                .replace(", endpointId: test", "");

        project.run(subject + PERG, "approve=true");
        project.run(subject + PERG, "shard=1/1");

        assertThat(project.files("approved").get("bot.json")).contains("\\\"top\\\":3", "x-tenant=#");
        for (Map<String, String> files : List.of(project.files("approved"), project.files("out"))) {
            assertThat(files)
                    .allSatisfy((name, text) ->
                            assertThat(text).as(name).doesNotContain("canary", "corp.test", project.url()));
        }
    }

    @Test
    void aProductsChangesAreReadFromItsRequestsEvenIfTheyMissTheirRecordings() throws IOException {
        project.run(product("big", "Be kind.", (model, question) -> model.bodyField("api_key", KEY)), "approve=true");

        SuiteResult result =
                project.run(product("small", "Be blunt.", (model, question) -> model.temperature(1)), "mode=replay");

        assertThat(result.verdict()).isEqualTo(Verdict.ERROR);
        assertThat(summary())
                .contains("- Be kind.\n+ Be blunt.", "| model | big | small |", "| temperature | 0.0 | 1.0 |");
        assertThat(project.files("approved").get("bot.json")).doesNotContain("canary", "127.0.0.1", "localhost");
    }

    @Test
    void shardsOfAProductAddUpToWhatOneRunSees() throws IOException {
        BiFunction<LlmBuilder, Integer, LlmBuilder> varying =
                (model, question) -> model.seed(question).maxTokens(question == 0 ? 50 : 99);
        project.run(product("m", "Be kind.", varying), "approve=true");
        String shards = project.folder.resolve("shards").toString();
        for (String shard : List.of("1/3", "2/3", "3/3")) {
            project.run(product("m", "Be kind.", varying), "shard=" + shard, "output=" + shards);
        }

        project.run(product("m", "Be kind.", varying), "inputs=" + shards);

        assertThat(project.files("approved").get("bot.json")).contains("\"50, 99\"", "\"seed\" : \"(varies)\"");
        assertThat(summary()).contains("Nothing changed in the prompt, model, parameters or dataset.");

        project.run(product("m", "Be kind.", varying), "items=q0");
        assertThat(summary()).contains("this run made only some of them");
    }

    @Test
    void aProductThatLeavesItsEndpointIsNotSaidToHaveLostItsModel() throws IOException {
        project.run(product("m", "Be kind.", (model, question) -> model), "approve=true");

        project.run(project.suite(Project::answer));

        assertThat(summary())
                .contains("The prompt cannot be seen in this run", "parameters cannot be seen in this run")
                .doesNotContain("| Setting |");
    }

    private SuiteBuilder product(String name, String prompt, BiFunction<LlmBuilder, Integer, LlmBuilder> parameters) {
        return project.suite((user, message) -> parameters
                        .apply(Llm.openAi(name).baseUrl(endpoint.baseUrl()).retries(0), Project.question(message))
                        .build()
                        .reply(LlmRequest.of(Message.system(prompt), Message.user(user.preferences() + message)))
                        .text())
                .endpoint(endpoint);
    }

    private String summary() throws IOException {
        return project.files("out/bot").get("summary.md");
    }
}
