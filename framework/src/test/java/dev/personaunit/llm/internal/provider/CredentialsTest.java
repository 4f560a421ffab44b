package dev.personaunit.llm.internal.provider;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.personaunit.llm.internal.http.Url;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Signs requests to the providers' own addresses, and sends none. */
class CredentialsTest {

    private static Map<String, String> headers(Provider provider, Url baseUrl, Map<String, String> variables) {

        Address address = new Address(provider, "m", baseUrl, null, null);
        Credentials credentials = new Credentials(null, null, Map.of(), variables);
        return credentials
                .sign(address, address.resolve(credentials).orElseThrow(), Map.of())
                .headers();
    }

    @Test
    void theProvidersOwnServiceNeedsItsKey() {
        assertThatThrownBy(() -> headers(Provider.ANTHROPIC, null, Map.of())).hasMessageContaining("ANTHROPIC_API_KEY");
        assertThat(headers(Provider.OPENAI, null, Map.of("OPENAI_API_KEY", "k")))
                .containsEntry("Authorization", "Bearer k");
        assertThat(headers(Provider.OLLAMA, null, Map.of("OPENAI_API_KEY", "k")))
                .isEmpty();
    }

    @Test
    void googlesVariableBeatsGeminis() {
        assertThat(headers(Provider.GEMINI, null, Map.of("GEMINI_API_KEY", "a", "GOOGLE_API_KEY", "b")))
                .containsValue("b");
        assertThat(headers(Provider.GEMINI, null, Map.of("GEMINI_API_KEY", "a", "GOOGLE_API_KEY", "")))
                .containsValue("a");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "http://api.openai.com/v1",
                "https://api.openai.com.example/v1",
                "https://api.openai.com@other.example/v1"
            })
    void aLookalikeAddressGetsNoKey(String url) {
        assertThat(headers(Provider.OPENAI, Url.parse(url, "baseUrl"), Map.of("OPENAI_API_KEY", "k")))
                .isEmpty();
    }
}
