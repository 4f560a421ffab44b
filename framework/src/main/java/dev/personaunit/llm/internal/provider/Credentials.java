package dev.personaunit.llm.internal.provider;

import dev.personaunit.llm.LlmException;
import dev.personaunit.llm.internal.http.HttpCall;
import dev.personaunit.llm.internal.http.Secrets;
import dev.personaunit.llm.internal.http.Url;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The key and the user's headers, which may hold other keys. Nothing is read until a request is sent. */
public final class Credentials {
    private final @Nullable String key;
    private final @Nullable String keyVariable;
    private final Map<String, String> headers;
    private final Map<String, String> environment;

    /** A request's headers, and a sentence on where its key came from, for when the server refuses it. */
    record Signed(Map<String, String> headers, String source) {
        @Override
        public String toString() {
            return source;
        }
    }

    public Credentials(
            @Nullable String key,
            @Nullable String keyVariable,
            Map<String, String> headers,
            Map<String, String> environment) {
        this.key = key;
        this.keyVariable = keyVariable;
        this.headers = Map.copyOf(headers);
        this.environment = environment;
    }

    Map<String, String> userHeaders() {
        return headers;
    }

    /** An empty environment variable counts as unset. */
    Optional<String> variable(String name) {
        return Optional.ofNullable(environment.get(name)).map(String::strip).filter(value -> !value.isEmpty());
    }

    Signed sign(Address address, Url url, Map<String, String> formatHeaders) {
        Provider provider = address.provider();
        Map<String, String> all = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        all.putAll(formatHeaders);
        all.putAll(headers);
        if (key != null) {
            return withKey(all, provider, key, "apiKey");
        }
        boolean ownSignIn = all.containsKey(provider.keyHeader) || all.containsKey("Authorization");
        List<String> variables = keyVariable != null
                ? List.of(keyVariable)
                : !ownSignIn && mayHaveDefaultKey(address, url) ? provider.keyVariables() : List.of();
        for (String variable : variables) {
            Optional<String> value = variable(variable);
            if (value.isPresent()) {
                return withKey(all, provider, value.get(), "the environment variable " + variable);
            }
        }
        boolean otherKey = !url.userInfo().isEmpty()
                || Stream.concat(headers.entrySet().stream(), url.parameters().stream())
                        .anyMatch(Secrets::isCredential);
        if (keyVariable != null || (!variables.isEmpty() && address.isOfficial(url) && !otherKey)) {
            throw LlmException.fatal("Model " + address.model() + " needs an API key, but the environment variable "
                    + String.join(" or ", variables) + " is not set. Set it, or name another with apiKeyEnv.");
        }
        return new Signed(
                all,
                otherKey
                        ? "The key came from the headers or the URL."
                        : "No key was sent: name its environment variable with apiKeyEnv.");
    }

    /** The key to a provider's account goes nowhere that the account's owner did not set up for it. */
    private boolean mayHaveDefaultKey(Address address, Url url) {
        return address.isOfficial(url)
                || address.fromVariable(this).filter(url::hasOriginOf).isPresent();
    }

    private static Signed withKey(Map<String, String> headers, Provider provider, String key, String source) {
        try {
            HttpCall.checkHeader(provider.keyHeader, key);
        } catch (IllegalArgumentException e) {
            throw LlmException.fatal(
                    "The key in " + source + " holds a line break or a character outside ASCII. Copy it again.");
        }
        headers.put(provider.keyHeader, provider.keyHeader.equals("Authorization") ? "Bearer " + key : key);
        return new Signed(headers, "The key came from " + source + ".");
    }
}
