package dev.personaunit.report.internal;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.personaunit.gate.Gate;
import dev.personaunit.gate.Verdict;
import dev.personaunit.internal.Json;
import dev.personaunit.llm.Llm;
import dev.personaunit.llm.LlmReply;
import dev.personaunit.perg.Perg;
import dev.personaunit.perg.Setting;
import dev.personaunit.subject.Assistant;
import dev.personaunit.subject.Fingerprint;
import dev.personaunit.suite.SuiteBuilder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WhatChangedTest {
    private static final Llm MODEL = ((Llm) request -> LlmReply.of("Answer: B")).withFingerprint("tutor 1");
    private static final Assistant CODE = Runs.breaking(n -> false);

    private Path folder;
    private Runs runs;

    @BeforeEach
    void makeRuns(@TempDir Path temporary) {
        folder = temporary;
        runs = new Runs(folder);
    }

    @Test
    void theSummaryOpensWithThePromptsDiff() throws IOException {
        runs.approve(prompted("Be kind.\nBe brief.\n{{preferences}}"));

        runs.run(prompted("Be kind.\nGreet at length.\nThank the user.\n{{preferences}}"));

        assertThat(runs.read("summary.md")).startsWith("""
                ## ✅ PersonaUnit suite support: passed

                ### What changed

                The prompt has 2 lines added and 1 removed:

                ```diff
                  Be kind.
                - Be brief.
                + Greet at length.
                + Thank the user.
                  {{preferences}}
                ```

                - Nothing changed in the model, parameters or dataset.
                """);
        assertThat(changes().at("/prompt/1/kind").asText()).isEqualTo("removed");
    }

    @Test
    void saysSoWhenNothingChangedAndNothingBeforeARunIsApproved() throws IOException {
        runs.approve(prompted("Be kind.\r\n{{preferences}}\r\n"));
        assertThat(runs.read("summary.md")).doesNotContain("What changed");
        assertThat(changes().isMissingNode()).isTrue();

        runs.run(prompted("Be kind.\n{{preferences}}\n"));

        assertThat(runs.read("summary.md")).contains("- Nothing changed in the prompt, model, parameters or dataset.");
    }

    @Test
    void aPromptCannotLeaveItsFence() throws IOException {
        runs.approve(prompted("```\n{{preferences}}"));

        runs.run(prompted("```\n`````\n~~~\n# " + Runs.HOSTILE + "\n{{preferences}}"));

        assertThat(MarkdownTest.html(runs.read("summary.md")))
                .containsOnlyOnce("<pre>")
                .containsSubsequence("<pre>", "&lt;/script&gt;", "{{preferences}}", "</pre>", "<h3>Gates")
                .doesNotContain("<img", "<script", "<h1", "\u001B", "\u202E");
    }

    @Test
    void aWordThatChangedDeepInALongLineIsShown() throws IOException {
        String padding = "Mind your manners. ".repeat(200);
        runs.approve(prompted(padding + "Always cite. " + padding + "{{preferences}}"));

        runs.run(prompted(padding + "Never cite. " + padding + "{{preferences}}"));

        assertThat(runs.read("summary.md")).containsSubsequence("- [...]", "Always cite.", "+ [...]", "Never cite.");
    }

    @Test
    void aRewriteThatDoesNotFitStillShowsWhatIsNew() throws IOException {
        runs.approve(prompted("An old rule.\n".repeat(100) + "{{preferences}}"));

        runs.run(prompted("A new rule.\n".repeat(100) + "{{preferences}}"));

        assertThat(runs.read("summary.md"))
                .containsSubsequence(
                        "100 lines added and 100 removed",
                        "- An old rule.",
                        "@@ more removed lines @@",
                        "+ A new rule.",
                        "The rest is in `report.html`.");
    }

    @Test
    void claimsNothingOfCodeThatItCannotSeeInto() throws IOException {
        runs.approve(
                runs.suite(CODE.withFingerprint(Fingerprint.ofVersion("1"))).add(runs.questions(4)));

        runs.run(runs.suite(CODE.withFingerprint(Fingerprint.ofVersion("2"))).add(runs.questions(4)));

        assertThat(runs.read("summary.md"))
                .contains(
                        "| fingerprint | version 1 | version 2 |",
                        "- Nothing changed in the dataset.",
                        "- The prompt cannot be seen.",
                        "- The model and its parameters cannot be seen.");
    }

    @Test
    void anotherEditionIsAChange() throws IOException {
        runs.approve(prompted("{{preferences}}"));

        runs.run(prompted("{{preferences}}").edition(2));

        assertThat(runs.read("summary.md")).contains("| edition | 1 | 2 |");
    }

    @Test
    void namesTheDatasetAndTheItemsAddedRemovedAndEditedOnceForAllEvaluations() throws IOException {
        runs.approve(runs.suite(CODE).add(runs.questions(10).settings(Setting.RELEVANT, Setting.IRRELEVANT)));
        String edited = Files.readString(folder.resolve("questions.jsonl"))
                .replace("\"q3\"", "\"q30\"")
                .replace("Question 5: which", "Question 5: what");
        Path renamed = Files.writeString(folder.resolve("new.jsonl"), edited);

        runs.run(runs.suite(CODE).add(Perg.on(renamed.toString()).settings(Setting.RELEVANT, Setting.IRRELEVANT)));

        assertThat(runs.read("summary.md"))
                .containsOnlyOnce("- The dataset was questions.jsonl and is now new.jsonl: 1 item added (q30);"
                        + " 1 item removed (q3); 1 item edited (q5).")
                .doesNotContain("Nothing changed");
        assertThat(changes().at("/datasets/0/edited")).hasToString("[\"q5\"]");
    }

    @Test
    void anItemThatWasInErrorOrDoesNotRunIsNoChange() throws IOException {
        runs.approve(runs.suite(Runs.failingOn(3)).maxErrorRate(0.5).add(runs.questions(10)));

        runs.run(runs.suite(CODE).add(runs.questions(10)), Map.of("personaunit.items", "q3"));

        assertThat(changes().get("unchanged")).hasToString("[\"dataset\"]");
    }

    @Test
    void namesEvaluationsThatCameAndWent() throws IOException {
        runs.approve(runs.suite(CODE).add(runs.questions(4)));

        runs.run(runs.suite(CODE)
                .add(runs.questions(4).settings(Setting.IRRELEVANT).gate(Gate.below("breakageRate", 1))));

        assertThat(runs.read("summary.md"))
                .contains(
                        "Evaluations added: perg-irrelevant-zero-shot.",
                        "Evaluations removed: perg-relevant-zero-shot.");
    }

    @Test
    void anOlderApprovedRunStillDecidesAndIsToldWhatItLacks() throws IOException {
        runs.approve(runs.suite(CODE).add(runs.questions(40)));
        ObjectNode old = (ObjectNode) Json.MAPPER.readTree(runs.approvedFile().toFile());
        old.remove(List.of("prompt", "subject"));
        ((ObjectNode) old.at("/evaluations/0")).remove("replies");
        Files.writeString(runs.approvedFile(), old.toString());

        RunReport report = runs.run(
                runs.suite(Runs.breaking(n -> n < 20)).add(runs.questions(40).gate(Gate.noRegression())));

        assertThat(report.verdict()).isEqualTo(Verdict.FAILED);
        assertThat(runs.read("summary.md"))
                .contains("lacks the prompt, model, parameters and replies", "approve a run of the unchanged assistant")
                .containsOnlyOnce("earlier release")
                .doesNotContain("Gladly");
    }

    private SuiteBuilder prompted(String prompt) {
        return runs.suite(Assistant.of(MODEL, prompt)).add(runs.questions(4).gate(Gate.below("breakageRate", 0.5)));
    }

    private JsonNode changes() throws IOException {
        return Json.MAPPER.readTree(runs.read("summary.json")).path("changes");
    }
}
