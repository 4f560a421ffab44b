package dev.personaunit.llm.internal.key;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SecrecyTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        CERTAIN  | Authorization x-api-key apiKey Ocp-Apim-Subscription-Key x-portkey-api-key Cookie X-Amz-Security-Token
        CERTAIN  | token hf_token azure_ad_token clientSecret connection_string db_password API_KEY_2 vertex_credentials
        POSSIBLE | x-prompt-key x-portkey-virtual-key x-session-id x-auth-user sig code aws_access_key_id
        CERTAIN  | db_pass DB_PASS smtpPass pw admin_pw
        POSSIBLE | tokens apiTokens pat github_pat sas sentry_dsn first_pass
        NONE     | max_completion_tokens x-budget-tokens stop_tokens path compat bypass
        NONE     | x-portkey-config x-max-tokens max_token eos_token author keywords tokenizer secretary passage model
        """)
    void readsANameAsWords(Secrecy expected, String names) {
        assertThat(names.split(" ", -1))
                .allSatisfy(name -> assertThat(Secrecy.ofName(name)).as(name).isEqualTo(expected));
    }
}
