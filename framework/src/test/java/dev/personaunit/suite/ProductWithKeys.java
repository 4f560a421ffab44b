package dev.personaunit.suite;

import dev.personaunit.llm.Llm;
import dev.personaunit.llm.LlmRequest;
import dev.personaunit.llm.Message;
import dev.personaunit.llm.RecordingEndpoint;
import java.util.List;
import java.util.Map;

/** A product whose requests hold keys in their bodies, as those to LiteLLM and to Azure's search do. */
final class ProductWithKeys implements AutoCloseable {
    private final Project project;
    private final RecordingEndpoint endpoint;

    ProductWithKeys(Project project) {
        this.project = project;
        this.endpoint = RecordingEndpoint.forwardingTo(
                Llm.openAi("m").baseUrl(project.url()).endpointId("test").build());
    }

    SuiteBuilder suite(String key, String index) {
        Map<String, Object> search =
                Map.of("index_name", index, "authentication", Map.of("type", "api_key", "key", key));
        Llm client = Llm.openAi("m")
                .baseUrl(endpoint.baseUrl())
                .bodyField("api_key", key)
                .bodyField("data_sources", List.of(Map.of("parameters", search)))
                .retries(0)
                .build();
        return project.suite((user, message) -> client.reply(LlmRequest.of(Message.user(user.preferences() + message)))
                        .text())
                .endpoint(endpoint);
    }

    @Override
    public void close() {
        endpoint.close();
    }
}
