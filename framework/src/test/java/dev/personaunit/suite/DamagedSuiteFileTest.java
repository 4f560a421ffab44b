package dev.personaunit.suite;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.personaunit.PersonaUnitException;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DamagedSuiteFileTest extends InProject {
    private static final String SOUND = """
            edition: 2
            seed: 1
            subject: {provider: http, url: "http://127.0.0.1:1/", body: {a: "{{message}}", b: 1.5}, timeout: 3, fingerprint: {version: "1"}}
            judge: {provider: openai, model: "m", maxTokens: 9, temperature: 0.5}
            recordings: "kept"
            perg: {dataset: "items.csv", sample: 5, gates: {breakageRate: {below: 0.5}}}
            """;

    private static final List<String> DAMAGE = List.of(
            "\\U99999999",
            "\\UFFFFFFFF",
            "\\U0011FFFF",
            "\\uD800",
            "\\xZ",
            "\\0",
            "\\",
            "\"",
            "'",
            "!!int ",
            "!x%ZZ ",
            "&a ",
            "*a ",
            "<<: ",
            "? ",
            "%YAML 99999999999.1\n",
            "\n---\n",
            "|99",
            "e999999999999",
            "99999999999999999999",
            "${env:",
            "\t",
            "{",
            "]",
            "-",
            ".nan");

    @ParameterizedTest
    @ValueSource(strings = {"\\U99999999", "\\UFFFFFFFF", "\\U0011FFFF"})
    void anEscapeOfNoCharacterIsNamedByItsLine(String escape) {
        Path file = project.suiteFile(SOUND.replace("\"m\"", "\"" + escape + "\""));

        assertThatThrownBy(() -> Suite.load(file))
                .isInstanceOf(PersonaUnitException.class)
                .hasMessageContaining("bot.yaml, line 4: not valid YAML");
    }

    @Test
    void noDamageEndsInARawException() {
        assertThat(Suite.load(project.suiteFile(SOUND))).isNotNull();
        Random random = new Random(0);
        for (int i = 0; i < 3000; i++) {
            String text = new StringBuilder(SOUND)
                    .insert(random.nextInt(SOUND.length()), DAMAGE.get(random.nextInt(DAMAGE.size())))
                    .toString();

            Throwable thrown = catchThrowable(() -> Suite.load(project.suiteFile(text)));

            if (thrown != null) {
                assertThat(thrown)
                        .as(text)
                        .isInstanceOf(PersonaUnitException.class)
                        .hasMessageContaining("bot.yaml");
            }
        }
    }
}
