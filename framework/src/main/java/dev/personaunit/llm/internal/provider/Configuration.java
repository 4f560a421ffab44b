package dev.personaunit.llm.internal.provider;

import java.util.Map;

/**
 * All that the user said of a model, apart from its limits.
 *
 * @param temperatureIsOurs whether the user set none, so that an edition may choose
 * @param inFingerprint by name, whether a header, query parameter or body field is in the fingerprint
 */
public record Configuration(
        Address address,
        Credentials credentials,
        Parameters parameters,
        boolean temperatureIsOurs,
        BodyFields bodyFields,
        Map<String, Boolean> inFingerprint) {

    Configuration withoutTemperature() {
        Parameters rest = new Parameters(
                null,
                parameters.maxTokens(),
                parameters.seed(),
                parameters.structuredOutput(),
                parameters.otherCapName());
        return new Configuration(address, credentials, rest, false, bodyFields, inFingerprint);
    }
}
