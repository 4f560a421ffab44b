package dev.personaunit.llm.internal.provider;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.personaunit.internal.Json;
import dev.personaunit.llm.Llm;
import dev.personaunit.llm.LlmException;
import dev.personaunit.llm.LlmReply;
import dev.personaunit.llm.LlmRequest;
import dev.personaunit.llm.internal.OpenAiPassthrough;
import dev.personaunit.llm.internal.Remote;
import dev.personaunit.llm.internal.http.Failure;
import dev.personaunit.llm.internal.http.HttpOptions;
import dev.personaunit.llm.internal.http.Transport;
import dev.personaunit.llm.internal.http.Url;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A provider's model: joins its wire format to a transport, and learns which parameters it refuses. */
public class ProviderLlm implements Llm, Remote {
    private static final String NO_AZURE_URL = "An Azure model needs its resource's URL, such as"
            + " https://RESOURCE.openai.azure.com. Set baseUrl or the environment variable AZURE_OPENAI_ENDPOINT.";

    private final Address address;
    private final Optional<Url> url;
    private final Credentials credentials;
    private final Parameters parameters;
    private final BodyFields bodyFields;
    private final WireFormat format;
    private final Transport transport;
    private final String fingerprint;
    private final Set<Quirk> quirks = ConcurrentHashMap.newKeySet();
    private volatile @Nullable Route route;

    private ProviderLlm(
            Address address, Credentials credentials, Parameters parameters, BodyFields bodyFields, HttpOptions http) {
        this.address = address;
        this.url = address.resolve(credentials.environment());
        // With an endpointId, recordings replay on a machine that does not know the URL.
        if (url.isEmpty() && address.endpointId() == null) {
            throw new IllegalArgumentException(NO_AZURE_URL);
        }
        this.credentials = credentials;
        this.parameters = parameters;
        this.bodyFields = bodyFields;
        this.format = switch (address.provider()) {
            case OPENAI, AZURE ->
                new OpenAiFormat(
                        address.model(), url.filter(address::isOfficial).isPresent());
            case OLLAMA -> new OpenAiFormat(address.model(), false);
            case ANTHROPIC -> new AnthropicFormat(address.model());
            case GEMINI -> new GeminiFormat();
        };
        this.transport = new Transport("Model " + address.model(), http);
        this.fingerprint = Fingerprint.of(address, url, parameters, bodyFields, credentials.userHeaders());
    }

    public static Llm of(
            Address address, Credentials credentials, Parameters parameters, BodyFields bodyFields, HttpOptions http) {
        return switch (address.provider()) {
            case OPENAI, AZURE, OLLAMA -> new Forwarding(address, credentials, parameters, bodyFields, http);
            case ANTHROPIC, GEMINI -> new ProviderLlm(address, credentials, parameters, bodyFields, http);
        };
    }

    @Override
    public LlmReply reply(LlmRequest request) {
        Optional<JsonNode> schema = request.jsonSchema().map(ProviderLlm::parseSchema);
        // Ends, since each further round has one more of the few quirks.
        while (true) {
            Parameters sent = Quirk.adapt(parameters, quirks, schema.isPresent());
            ObjectNode body =
                    format.request(request.messages(), sent, sent.structuredOutput() ? schema.orElse(null) : null);
            bodyFields.addTo(body);
            AtomicBoolean adapted = new AtomicBoolean();
            try {
                return post(Json.compact(body), (text, json) -> answer(format.reply(json)), error -> {
                    Optional<Quirk> quirk = Quirk.revealedBy(error, sent);
                    if (quirk.isPresent()) {
                        learn(quirk.get());
                        adapted.set(true);
                        throw Failure.ofCall(quirk.get().consequence);
                    }
                });
            } catch (LlmException e) {
                if (!adapted.get()) {
                    throw e;
                }
            }
        }
    }

    final <T> T post(String body, BiFunction<String, JsonNode, T> reader, Consumer<ApiError> onError) {
        Route known = route();
        return transport.send(
                known.call(body), new ProviderParser<>(format, known.keySource, known.mask, reader, onError));
    }

    @Override
    public boolean canSend() {
        try {
            route();
            return true;
        } catch (LlmException e) {
            return false;
        }
    }

    private Route route() {
        Route known = route;
        if (known == null) {
            Url target = url.orElseThrow(() -> LlmException.fatal(NO_AZURE_URL));
            known = new Route(target, credentials.sign(address, target, format.headers()), bodyFields.secrets());
            route = known;
        }
        return known;
    }

    private void learn(Quirk quirk) {
        if (quirks.add(quirk)) {
            System.getLogger("dev.personaunit")
                    .log(System.Logger.Level.INFO, "Model " + name() + " " + quirk.consequence + ".");
        }
    }

    private static LlmReply answer(LlmReply raw) {
        String text = InlineReasoning.strip(raw.text());
        if (text.isBlank() && raw.finish() == LlmReply.Finish.CUT_OFF) {
            throw Failure.ofCall("the reply was cut off before any answer, after " + raw.outputTokens()
                    + " tokens. Raise maxTokens: reasoning counts towards it.");
        }
        if (text.isBlank() && raw.finish() == LlmReply.Finish.COMPLETE) {
            throw Failure.ofCall(
                    raw.text().isBlank() ? "the reply is empty." : "the reply is empty but for reasoning.");
        }
        return LlmReply.of(text).withFinish(raw.finish()).withTokens(raw.inputTokens(), raw.outputTokens());
    }

    private static JsonNode parseSchema(String schema) {
        try {
            if (Json.MAPPER.readTree(schema) instanceof ObjectNode object) {
                return object;
            }
            throw new IllegalArgumentException("The request's JSON Schema must be a JSON object.");
        } catch (JsonProcessingException e) {
            throw new IllegalArgumentException("The request's JSON Schema is not JSON: " + e.getOriginalMessage(), e);
        }
    }

    @Override
    public Optional<String> fingerprint() {
        return Optional.of(fingerprint);
    }

    @Override
    public String name() {
        return address.model();
    }

    @Override
    public String toString() {
        return fingerprint;
    }

    private static final class Forwarding extends ProviderLlm implements OpenAiPassthrough {
        Forwarding(Address address, Credentials credentials, Parameters parameters, BodyFields body, HttpOptions http) {
            super(address, credentials, parameters, body, http);
        }

        @Override
        public String forward(String jsonBody) {
            return post(
                    jsonBody,
                    (text, json) -> {
                        OpenAiFormat.requireFinished(json);
                        return text;
                    },
                    error -> {});
        }
    }
}
