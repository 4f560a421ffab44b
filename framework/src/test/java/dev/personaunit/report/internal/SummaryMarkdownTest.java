package dev.personaunit.report.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.personaunit.gate.Gate;
import dev.personaunit.gate.Verdict;
import dev.personaunit.llm.internal.ModelSettings;
import dev.personaunit.llm.internal.call.Usage;
import dev.personaunit.perg.Perg;
import dev.personaunit.perg.Setting;
import dev.personaunit.suite.internal.Benchmarks;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SummaryMarkdownTest {

    private Runs runs;

    @BeforeEach
    void makeRuns(@TempDir Path folder) {
        runs = new Runs(folder);
    }

    @Test
    void givesTheVerdictTheGatesTheChangesAndNewlyBrokenItemsFirst() throws IOException {
        runs.approve(runs.suite(Runs.breaking(n -> n < 4)).add(runs.questions(40)));

        runs.run(runs.suite(Runs.breaking(n -> n > 0 && n < 10))
                .add(runs.questions(40)
                        .gate(Gate.atLeast("baselineAccuracy", 0.5))
                        .gate(Gate.below("breakageRate", 0.2))));

        assertThat(runs.read("summary.md"))
                .startsWith("## ❌ PersonaUnit suite support: failed\n")
                .containsSubsequence(
                        "| ❌ failed | breakageRate | perg-relevant-zero-shot | 22.5% is not below 20% |",
                        "| ✅ passed | baselineAccuracy |",
                        "| breakageRate | 10.0% | 22.5% | 6 items | 1 item |",
                        "9 of 40; 95% interval",
                        "q4: Question 4",
                        "Calls: 80 sent, 0 replayed")
                .doesNotContain("q1: Question");
    }

    @Test
    void saysApproximateAfterAnEarlyStop() throws IOException {
        runs.run(runs.suite(Runs.breaking(n -> true))
                .earlyStop(true)
                .add(runs.questions(200).gate(Gate.below("breakageRate", 0.1))));

        assertThat(runs.read("summary.md")).contains("| breakageRate | 100.0% (approximate) |");
    }

    @Test
    void usersTextStaysText() throws IOException {
        runs.run(runs.suite(Runs.answering(n -> "</details>" + Runs.HOSTILE + "\nAnswer: C"))
                .add(runs.questions(3)));

        assertThat(MarkdownTest.html(runs.read("summary.md")))
                .contains("&lt;/script&gt;", "a|b")
                .containsOnlyOnce("</details>")
                .doesNotContain("<img", "<script", "<!--", "@octocat", "\u001B", "\u202E");
    }

    @Test
    void fitsACommentWhateverFails() throws IOException {
        String swelling = "@語".repeat(2_000);
        Perg perg = runs.questions(6).settings(Setting.RELEVANT, Setting.IRRELEVANT, Setting.MIXED);
        IntStream.range(0, 100).forEach(n -> perg.gate(Gate.atLeast("baselineAccuracy", n / 100.0)));
        RunReport real = runs.run(runs.suite(Runs.answering(n -> swelling + "\nAnswer: C"))
                .add(perg.gate(Gate.below("breakageRate", 0.1))));
        List<String> many = Collections.nCopies(500, swelling);

        Reports.write(
                new RunReport(
                        swelling,
                        Verdict.ERROR,
                        many,
                        many,
                        "",
                        List.of(),
                        ModelSettings.NONE,
                        null,
                        List.of(),
                        Usage.NONE,
                        Usage.NONE,
                        real.evaluations()),
                Benchmarks.files(List.of()),
                runs.output(),
                runs.output());

        assertThat(Files.size(runs.output().resolve("summary.md"))).isLessThan(61_536);
        assertThat(runs.read("summary.md"))
                .contains("❌ failed | breakageRate", "283 more in `report.html`.")
                .endsWith("`report.html`.\n");
    }
}
