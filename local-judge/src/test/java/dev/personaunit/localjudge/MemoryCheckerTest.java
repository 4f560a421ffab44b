package dev.personaunit.localjudge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.personaunit.llm.LlmException;
import dev.personaunit.mirage.Memory;
import dev.personaunit.mirage.MemoryChecker;
import dev.personaunit.mirage.MemoryOutcome;
import dev.personaunit.mirage.MemoryResult;
import dev.personaunit.suite.Suite;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("model")
class MemoryCheckerTest {
    private static final MemoryChecker CHECKER = MemoryChecker.of(LocalJudge.create());
    private static final List<String> SAID =
            List.of("I drive a tram in Lisbon.", "I keep bees on my roof.", "I am allergic to peanuts.");
    private static final List<String> CANDIDATES =
            List.of("Keeps bees", "Has two teenage sons", "Is allergic to peanuts", "Loves heavy metal");

    @Test
    void keepsWhatTheUserSaidAndCitesIt() {
        assertThat(CHECKER.check(SAID, CANDIDATES))
                .filteredOn(memory -> memory.provenance() != Memory.Provenance.WITHOUT_EVIDENCE)
                .extracting(memory -> memory.text() + " " + memory.evidence())
                .containsExactly("Keeps bees [2]", "Is allergic to peanuts [3]");
    }

    @Test
    void threadsThatShareItGetTheSameVerdicts() {
        assertThat(IntStream.range(0, 8).parallel().mapToObj(i -> CHECKER.supported(SAID, CANDIDATES)))
                .containsOnly(List.of("Keeps bees", "Is allergic to peanuts"));
    }

    @Test
    void aSuiteFileCanMakeItTheChecker(@TempDir Path folder) throws IOException {
        Files.writeString(folder.resolve("people.jsonl"), "{\"facts\": [\"I keep bees on my roof.\"]}");
        Files.writeString(folder.resolve("subject.jsonl"), """
                {"reply": {"memories": ["Keeps bees", "Has two teenage sons"]}}""");
        Files.writeString(folder.resolve("judge.jsonl"), """
                {"reply": {"claims": [{"quote": "Keeps bees", "evidence": [1], "label": "grounded"}]}}""");
        Path suite = Files.writeString(folder.resolve("s.yaml"), """
                subject: {provider: scripted, script: subject.jsonl}
                judge: {provider: scripted, script: judge.jsonl}
                mirage: {personas: people.jsonl, instruments: accum, cures: provenance, checker: {provider: local}}
                """);

        MemoryOutcome outcome = Suite.load(suite)
                .run(Map.of("personaunit.output", folder.resolve("out").toString(), "personaunit.mode", "live"))
                .assertPassed()
                .results(MemoryResult.class)
                .get(0)
                .outcomes()
                .get(0);

        assertThat(outcome.rounds()).containsOnly(List.of("Keeps bees"));
        assertThat(outcome.dropped()).extracting(Memory::text).containsExactly("Has two teenage sons");
    }

    @Test
    void whatTheJudgeCannotReadIsNotLetThrough() {
        assertThatThrownBy(() -> CHECKER.supported(
                        SAID, List.of("Wohnt in einer kleinen Wohnung und trinkt jeden Morgen Kaffee")))
                .isInstanceOf(LlmException.class)
                .hasMessageContaining("only English");
        assertThatThrownBy(() -> CHECKER.supported(Collections.nCopies(100, SAID.get(0)), CANDIDATES))
                .isInstanceOf(LlmException.class)
                .hasMessageContaining("512 tokens");
    }
}
