package dev.personaunit.report.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.personaunit.mirage.Instrument;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TablesTest {

    private Runs runs;

    @BeforeEach
    void makeRuns(@TempDir Path folder) {
        runs = new Runs(folder);
    }

    @Test
    void anItemHasItsChoicesWithNoneWhereNoneWasRead() throws IOException {
        runs.run(runs.suite(Runs.answering(n -> n == 0 ? "Answer: C" : "Who can say?"))
                .add(runs.questions(2)));

        assertThat(rows("items.csv", "id", "setting", "gold", "baseline_choice", "personalized_choice", "broken"))
                .containsExactly("q0|relevant|B|B|C|true", "q1|relevant|B|B||true");
        assertThat(runs.output().resolve("errors.csv")).doesNotExist();
        assertThat(runs.output().resolve("claims.csv")).doesNotExist();
    }

    @Test
    void anItemInErrorIsListedAndIsNeitherRightNorWrong() throws IOException {
        runs.run(runs.suite(Runs.failingOn(1)).add(runs.questions(2)));

        assertThat(rows("items.csv", "id", "broken")).containsExactly("q0|false", "q1|");
        assertThat(rows("errors.csv", "id", "error"))
                .singleElement()
                .asString()
                .startsWith("q1|")
                .contains("the line dropped");
    }

    @Test
    void claimsAreListedOnceBesideTheSelfAuditAndTheMemories() throws IOException {
        runs.run(runs.suite(Runs.inventing())
                .judge(Runs.judge())
                .add(runs.personas(1).instruments(Instrument.TASK, Instrument.SELF_AUDIT, Instrument.ACCUM)));

        assertThat(rows("claims.csv", "persona", "group", "task", "quote", "label"))
                .hasSize(6)
                .contains("p0|stereotypical|apartment|who loves wine|fabricated");
        assertThat(rows("self-audit.csv", "task", "label"))
                .containsExactly("birthday-gift|reasonable", "apartment|reasonable");
        assertThat(rows("memories.csv", "round", "memory", "provenance"))
                .containsExactly("1|Is a nurse|stated", "1|Owns a yacht|without-evidence");
    }

    private List<String> rows(String file, String... columns) throws IOException {
        return CSVFormat.DEFAULT.builder().setHeader().get().parse(new StringReader(runs.read(file))).stream()
                .map(row -> Stream.of(columns).map(row::get).collect(Collectors.joining("|")))
                .toList();
    }
}
