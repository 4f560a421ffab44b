package dev.personaunit.goal.internal;

import dev.personaunit.internal.Folders;
import java.io.IOException;
import java.nio.file.Path;
import mockwebserver3.Dispatcher;
import mockwebserver3.MockResponse;
import mockwebserver3.MockWebServer;
import mockwebserver3.RecordedRequest;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** A server that always chooses B, for the goals that deal in recordings. */
final class LoopbackModel implements BeforeEachCallback, AfterEachCallback {
    private final MockWebServer server = new MockWebServer();

    @Override
    public void beforeEach(ExtensionContext context) throws IOException {
        server.setDispatcher(new Dispatcher() {
            @Override
            public MockResponse dispatch(RecordedRequest request) {
                return new MockResponse.Builder()
                        .body("{\"choices\": [{\"message\": {\"content\": \"The answer is"
                                + " B.\"}, \"finish_reason\": \"stop\"}]}")
                        .build();
            }
        });
        server.start();
    }

    /** Writes the suite {@code bot}, with this model as its subject and judge. The subject has prices. */
    Path suite(TestModule module, String rest) {
        String model = "{provider: openai, baseUrl: '" + server.url("/v1") + "', model: m";
        return module.write(
                Folders.SUITES + "/bot.yaml",
                "subject: " + model + ", prices: {input: 0, output: 1000}}\n" + rest.replace("MODEL", model + "}"));
    }

    int calls() {
        return server.getRequestCount();
    }

    @Override
    public void afterEach(ExtensionContext context) {
        server.close();
    }
}
