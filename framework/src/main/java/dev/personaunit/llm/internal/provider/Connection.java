package dev.personaunit.llm.internal.provider;

import com.fasterxml.jackson.databind.JsonNode;
import dev.personaunit.llm.LlmException;
import dev.personaunit.llm.internal.Receipt;
import dev.personaunit.llm.internal.http.HttpCall;
import dev.personaunit.llm.internal.http.HttpOptions;
import dev.personaunit.llm.internal.http.Transport;
import dev.personaunit.llm.internal.http.Url;
import dev.personaunit.llm.internal.key.KeyFilter;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A model's server: its wire format, its key, its limits, and what it has been found to reject. */
final class Connection {
    private static final String NO_AZURE_URL = "An Azure model needs its resource's URL, such as"
            + " https://RESOURCE.openai.azure.com. Set baseUrl or the environment variable AZURE_OPENAI_ENDPOINT.";

    final Optional<Url> url;
    final WireFormat format;
    final Set<RejectedParameter> quirks = ConcurrentHashMap.newKeySet();
    private final Configuration model;
    private final Transport transport;
    private volatile Credentials.@Nullable Signed signed;

    Connection(Configuration model, HttpOptions http) {
        Address address = model.address();
        this.model = model;
        this.url = address.resolve(model.credentials());
        // With an endpointId, recordings replay on a machine that does not know the URL.
        if (url.isEmpty() && address.endpointId() == null) {
            throw new IllegalArgumentException(NO_AZURE_URL);
        }
        this.format = switch (address.provider()) {
            case OPENAI, AZURE ->
                new OpenAiFormat(
                        address.model(), url.filter(address::isOfficial).isPresent(), false);
            case OLLAMA -> new OpenAiFormat(address.model(), false, true);
            case ANTHROPIC -> new AnthropicFormat(address.model());
            case GEMINI -> new GeminiFormat();
        };
        this.transport = new Transport("Model " + address.model(), http);
    }

    /** The secrets are the body's own, beside those of the model's body fields. */
    <T> T post(
            String body,
            List<String> secrets,
            Receipt receipt,
            BiFunction<String, JsonNode, T> reader,
            Consumer<ApiError> onError) {
        List<String> hidden =
                new ArrayList<>(KeyFilter.secretsIn(model.bodyFields().json()));
        hidden.addAll(secrets);
        HttpCall call = new HttpCall("POST", target().reveal(), signed().headers(), body, hidden);
        return transport.send(call, new ProviderParser<>(format, signed().source(), receipt, reader, onError));
    }

    boolean canSend() {
        try {
            signed();
            return true;
        } catch (LlmException e) {
            return false;
        }
    }

    /** Worked out at the first call, so that replay needs no key. */
    private Credentials.Signed signed() {
        Credentials.Signed known = signed;
        if (known == null) {
            known = model.credentials().sign(model.address(), target(), format.headers());
            signed = known;
        }
        return known;
    }

    private Url target() {
        return url.orElseThrow(() -> LlmException.fatal(NO_AZURE_URL));
    }
}
