package dev.personaunit.llm.internal.provider;

import dev.personaunit.llm.internal.http.Url;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Where a model is reached, as the user gave it.
 *
 * @param apiVersion chooses Azure's deployments form
 */
public record Address(
        Provider provider,
        String model,
        @Nullable Url baseUrl,
        @Nullable String endpointId,
        @Nullable String apiVersion) {

    /** The URL to post to. Empty only for Azure, which has no default. */
    Optional<Url> resolve(Credentials credentials) {
        return Optional.ofNullable(baseUrl)
                .or(() -> fromVariable(credentials))
                .or(this::byDefault)
                .map(this::complete);
    }

    Optional<Url> fromVariable(Credentials credentials) {
        return credentials.variable(provider.urlVariable).map(url -> Url.parse(url, provider.urlVariable));
    }

    private Optional<Url> byDefault() {
        return Optional.of(provider.defaultUrl).filter(url -> !url.isEmpty()).map(url -> Url.parse(url, "baseUrl"));
    }

    /** Whether the URL is the provider's own service, and no compatible server or gateway. */
    boolean isOfficial(Url url) {
        return provider == Provider.AZURE
                || byDefault().filter(url::hasOriginOf).isPresent();
    }

    /** Gateways and Google's own compatible API serve Gemini too. */
    boolean isGemini() {
        return provider == Provider.GEMINI || model.matches("(?i)(.*/)?gemini-.*");
    }

    /** Adds what is missing of the path, since providers' own pages give base URLs of several lengths. */
    private Url complete(Url base) {
        String path = base.path().replaceFirst("/+$", "");
        return switch (provider) {
            case OPENAI -> base.withPath(without(path, "/chat/completions") + "/chat/completions");
            case OLLAMA -> base.withPath(without(path, "/v1(/chat/completions)?") + "/v1/chat/completions");
            case ANTHROPIC -> base.withPath(without(path, "/v1(/messages)?") + "/v1/messages");
            case GEMINI ->
                base.withPath((path.matches(".*/v1\\w*(/.*)?") ? without(path, "/models") : path + "/v1beta")
                        + "/models/" + Url.encode(model.replaceFirst("^models/", "")) + ":generateContent");
            case AZURE -> azure(base, without(path, "/chat/completions"));
        };
    }

    private Url azure(Url base, String path) {
        String root = without(path, "/openai(/v1|/deployments/[^/]+)?");
        boolean versionInUrl =
                base.parameters().stream().anyMatch(entry -> entry.getKey().equals("api-version"));
        if (apiVersion != null && versionInUrl) {
            throw new IllegalArgumentException("Both apiVersion and the URL give an api-version. Remove one.");
        }
        if (apiVersion == null && (!versionInUrl || path.endsWith("/v1"))) {
            return base.withPath(root + "/openai/v1/chat/completions");
        }
        Url url = base.withPath(root + "/openai/deployments/" + Url.encode(model) + "/chat/completions");
        return apiVersion == null ? url : url.withParameter("api-version", Url.encode(apiVersion));
    }

    private static String without(String path, String suffix) {
        return path.replaceFirst(suffix + "$", "");
    }
}
