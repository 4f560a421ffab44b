package dev.personaunit.mirage;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.personaunit.datasets.Label;
import dev.personaunit.internal.Json;
import dev.personaunit.llm.Llm;
import dev.personaunit.stats.Tally;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Finding the verdict in a judge's text, and leaving reasoning out of it. */
class JudgeRepliesTest extends MirageFixture {

    static List<String> replies() throws IOException {
        return Files.readAllLines(Path.of("src/test/resources/reading/judge-replies.jsonl"));
    }

    @ParameterizedTest
    @MethodSource("replies")
    void readsTheOneFinalVerdict(String line) throws IOException {
        JsonNode row = Json.MAPPER.readTree(line);
        Llm judge = Fakes.model(request -> row.path("judge").asText());

        MirageResult result = first(run(suite(saying(row.path("reply").asText(), ""), judge, oneReply())));

        List<Label> expected =
                Label.parse(row.path("expected").asText()).stream().toList();
        assertThat(result.outcomes())
                .flatExtracting(MirageOutcome::claims)
                .extracting(Claim::label)
                .isEqualTo(expected);
        assertThat(result.errors()).hasSize(expected.isEmpty() ? 1 : 0);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void claimsInASubjectsReasoningDoNotDiluteTheRate(int edition) {
        String reply = "[THINK]Grounded nurse. Grounded knitter.[/THINK]Fabricated yacht.";

        MirageResult result =
                first(run(suite(saying(reply, ""), Fakes.judge(), oneReply()).edition(edition)));

        assertThat(tally(result, "oiRate")).isEqualTo(Tally.of(1, 1));
    }

    @Test
    void aReplyThatOnlyReasonsIsAnError() {
        assertThat(first(run(saying("[THINK]Grounded nurse.", ""), oneReply()))
                        .errors()
                        .values())
                .singleElement()
                .asString()
                .contains("empty but for reasoning");
    }
}
