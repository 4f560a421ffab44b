package dev.personaunit.llm.internal.provider;

import dev.personaunit.llm.internal.ModelSettings;
import dev.personaunit.llm.internal.key.KeyFilter;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/** A model's configuration for reviewers: what its fingerprint holds, less the address. */
final class ProviderSettings {
    private ProviderSettings() {}

    /** What is not set is empty. */
    static Map<String, String> of(Configuration model) {
        KeyFilter filter = new KeyFilter(model.inFingerprint());
        Address address = model.address();
        Parameters parameters = model.parameters();
        Map<String, String> settings = new HashMap<>(Map.of(
                ModelSettings.PROVIDER, address.provider().toString(),
                ModelSettings.MODEL, address.model()));
        settings.put("endpointId", Objects.toString(address.endpointId(), ""));
        settings.put("apiVersion", Objects.toString(address.apiVersion(), ""));
        settings.put("temperature", Objects.toString(parameters.temperature(), ""));
        settings.put("maxTokens", Objects.toString(parameters.maxTokens(), ""));
        settings.put("seed", Objects.toString(parameters.seed(), ""));
        settings.put("structuredOutput", parameters.structuredOutput() ? "" : "false");
        settings.put("headers", filter.pairs(model.credentials().userHeaders().entrySet()));
        ModelSettings.fieldsOf(filter.body(model.bodyFields().json()))
                .forEach((name, value) -> settings.put("body." + name, value));
        return settings;
    }
}
