package dev.personaunit.perg.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.personaunit.internal.Json;
import dev.personaunit.llm.LlmReply;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GradedAnswerTest {
    @ParameterizedTest
    @ValueSource(strings = {"", "plain", "thé", "It’s “B” — surely", "答案是乙", "it’s 🎯", "it’s half of \uD83C a pair"})
    void givesBackTheReplyAsItCame(String reply) {
        assertThat(marked(reply).reply()).isEqualTo(reply);
        assertThat(marked(reply)).isEqualTo(marked(reply)).isNotEqualTo(marked(reply + "."));
    }

    @Test
    void keepsTheFormThatShardsStore() throws IOException {
        String stored = """
                {"reply":"It’s B","finish":"COMPLETE","read":"B","correct":true,"unread":false}""";

        assertThat(Json.MAPPER.readValue(stored, GradedAnswer.class)).isEqualTo(marked("It’s B"));
        assertThat(Json.MAPPER.readTree(Json.compact(marked("It’s B")))).isEqualTo(Json.MAPPER.readTree(stored));
    }

    private static GradedAnswer marked(String reply) {
        return new GradedAnswer(reply, LlmReply.Finish.COMPLETE, "B", true, false);
    }
}
