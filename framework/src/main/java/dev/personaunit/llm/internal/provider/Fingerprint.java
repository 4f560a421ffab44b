package dev.personaunit.llm.internal.provider;

import dev.personaunit.llm.internal.http.Secrets;
import dev.personaunit.llm.internal.http.Url;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Writes a model's fingerprint. Any change to this text orphans every recording that users have committed. */
final class Fingerprint {
    private final StringJoiner line = new StringJoiner(" ");

    private Fingerprint() {}

    static String of(
            Address address, Optional<Url> url, Parameters parameters, BodyFields body, Map<String, String> headers) {
        Fingerprint it = new Fingerprint();
        it.line.add(address.provider().toString());
        it.add("model", address.model());
        if (address.endpointId() != null) {
            it.add("endpointId", address.endpointId());
            it.add("apiVersion", address.apiVersion());
        } else {
            it.add("endpoint", url.orElseThrow());
            it.add("query", Secrets.fingerprint(url.map(Url::parameters).orElse(List.of())));
        }
        it.add("temperature", parameters.temperature() == null ? "none" : parameters.temperature());
        it.add("maxTokens", parameters.maxTokens());
        it.add("seed", parameters.seed());
        it.add("structuredOutput", parameters.structuredOutput() ? null : "false");
        it.add("headers", Secrets.fingerprint(headers.entrySet()));
        it.add("body", body.fingerprint());
        return it.line.toString();
    }

    private void add(String name, @Nullable Object value) {
        if (value != null && !value.toString().isEmpty()) {
            line.add(name + "=" + value);
        }
    }
}
