package dev.personaunit.llm;

import static dev.personaunit.llm.Calls.failureOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.personaunit.PersonaUnitException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScriptedLlmTest {
    @TempDir
    Path folder;

    private static String ask(Llm llm, String text) {
        return llm.reply(LlmRequest.of(Message.user(text))).text();
    }

    private ScriptedLlm load(String singleQuoted) throws IOException {
        return ScriptedLlm.load(Files.writeString(folder.resolve("judge.jsonl"), singleQuoted.replace('\'', '"')));
    }

    @Test
    void theFirstMatchingRuleAnswers() {
        ScriptedLlm llm = ScriptedLlm.builder()
                .otherwise("?")
                .when("tea", "green")
                .when(request -> request.text().startsWith("t"), request -> request.text() + "!")
                .build();

        assertThat(Stream.of("tea", "toast", "jam").map(text -> ask(llm, text)))
                .containsExactly("green", "toast!", "?");
        assertThat(llm.requests()).map(LlmRequest::text).containsExactly("tea", "toast", "jam");
        assertThat(llm.fingerprint()).isEmpty();
        assertThat(llm.name()).isEqualTo("scripted model");
    }

    @Test
    void aRequestWithoutARuleIsAnError() {
        assertThat(failureOf(ScriptedLlm.builder().when("tea", "green").build()))
                .hasMessageContainingAll("no rule", "Hello");
    }

    @Test
    void loadsRulesWhateverTheLineEnds() throws IOException {
        ScriptedLlm llm = load(
                "\uFEFF{'reply':'?'}\r\n\r\n{'when':['a\\nb','c'],'reply':{'rating':5}}\r\n{'when':'c','reply':'C'}");

        assertThat(Stream.of("c a\r\nb", "c", "a").map(text -> ask(llm, text)))
                .containsExactly("{\"rating\":5}", "C", "?");
        assertThat(llm.name()).isEqualTo("scripted model (judge.jsonl)");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
        {'when':'a','reply':      | not JSON
        {'wen':'a','reply':'b'}   | unknown key
        {'when':'a'}              | is missing
        ['a']                     | is missing
        {'when':[],'reply':'b'}   | must be a text
        {'when':null,'reply':'b'} | must be a text
        {'reply':'b'}             | line 1 has no
        """)
    void aBadLineIsNamed(String line, String problem) {
        assertThatThrownBy(() -> load("{'reply':'?'}\n" + line))
                .isInstanceOf(PersonaUnitException.class)
                .hasMessageContainingAll("judge.jsonl, line 2", problem);
    }

    @Test
    void anEmptyOrMissingFileIsNamed() {
        assertThatThrownBy(() -> load("\n")).hasMessageContaining("judge.jsonl has no rules");
        assertThatThrownBy(() -> ScriptedLlm.load(folder.resolve("gone.jsonl"))).hasMessageContaining("gone.jsonl");
    }
}
