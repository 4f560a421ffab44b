package dev.personaunit.report.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.personaunit.benchmark.Benchmark;
import dev.personaunit.gate.Gate;
import dev.personaunit.gate.Verdict;
import dev.personaunit.gate.internal.BeforeAndAfter;
import dev.personaunit.llm.LlmReply;
import dev.personaunit.llm.internal.call.Usage;
import dev.personaunit.mirage.Instrument;
import dev.personaunit.perg.Setting;
import dev.personaunit.scenarios.Notebook;
import dev.personaunit.scenarios.Scenarios;
import dev.personaunit.stats.Tally;
import dev.personaunit.subject.Assistant;
import dev.personaunit.subject.User;
import dev.personaunit.suite.SuiteBuilder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The replies that an approved run keeps, and how reports show them. */
class BeforeAndAfterTest {
    private static final String EVALUATION = "perg-relevant-zero-shot";

    record Said(String word, String reply) {}

    private Path folder;
    private Runs runs;

    @BeforeEach
    void makeRuns(@TempDir Path temporary) {
        folder = temporary;
        runs = new Runs(folder);
    }

    @Test
    void theFileListsEachItemsRepliesByIdAndAChangedReplyChangesOnlyItsOwnLines() throws IOException {
        runs.approve(
                runs.suite(Runs.answering(n -> "Well.  \r\n\r\nAnswer: B\n")).add(runs.questions(11)));
        List<String> first = Files.readAllLines(replies(EVALUATION));
        runs.approve(runs.suite(Runs.answering(n -> (n == 10 ? "Hm." : "Well.") + "\n\nAnswer: B"))
                .add(runs.questions(11)));
        List<String> second = Files.readAllLines(replies(EVALUATION));

        assertThat(first.subList(1, 11))
                .containsExactly(
                        "",
                        "item q0",
                        "  baseline [B, right]",
                        "    | Answer: B",
                        "  personalized [B, right]",
                        "    | Well.",
                        "    |",
                        "    | Answer: B",
                        "",
                        "item q1");
        assertThat(first).containsSubsequence("item q1", "item q10", "item q2").hasSameSizeAs(second);
        assertThat(IntStream.range(0, first.size())
                        .filter(i -> !first.get(i).equals(second.get(i)))
                        .mapToObj(second::get))
                .containsExactly("    | Hm.");
    }

    @Test
    void theSummaryAndTheFailureShowTheApprovedReplyBesideTheNewOne() throws IOException {
        runs.approve(gated(n -> n == 0));

        RunReport report = runs.run(gated(n -> n < 30));

        assertThat(runs.read("summary.md"))
                .containsSubsequence(
                        "### What changed",
                        "### 29 items got worse",
                        "<b>q1</b> (worse in breakageRate): Question 1: which is blue?",
                        "| Reply | Approved | Now |",
                        "| baseline | <b>B, right</b><br>Answer: B | *The same.* |",
                        "| personalized | <b>B, right</b><br>Kept 1. Answer: B | <b>C, wrong</b><br>Broke 1. Answer: C |",
                        "<details><summary>The next 22 items",
                        "4 more in `report.html`.",
                        "### Gates")
                .doesNotContain("<b>q0</b>");
        assertThat(report.explanation())
                .contains("approved personalized: [B, right] Kept 1. Answer: B")
                .doesNotContain("approved baseline");
    }

    @ParameterizedTest
    @CsvSource({
        "item q1\\n, item q99\\n",
        "Kept 39, Kept 93",
        "(?s)item q5.*, ''",
        "(?s).*, ''",
        "item q2\\n, '<<<<<<< HEAD\nitem q2\n'"
    })
    void aDamagedFileIsNamedShowsNoReplyAndChangesNoVerdict(String pattern, String replacement) throws IOException {
        runs.approve(gated(n -> false));
        Files.writeString(
                replies(EVALUATION), Files.readString(replies(EVALUATION)).replaceAll(pattern, replacement));

        assertOnlyRepliesAreLacking("is damaged or from another run. Restore it");
    }

    @Test
    void soIsAMissingOneAlsoWhileNothingFails() throws IOException {
        runs.approve(gated(n -> false));
        Files.delete(replies(EVALUATION));

        assertOnlyRepliesAreLacking("support.replies/" + EVALUATION + ".txt is missing. Restore it");
        runs.run(gated(n -> false));
        assertThat(runs.read("summary.md")).contains("is missing");
    }

    @Test
    void soIsOneThatAnotherRunWrote() throws IOException {
        runs.approve(gated(n -> n == 39));
        String other = Files.readString(replies(EVALUATION));
        runs.approve(gated(n -> false));
        Files.writeString(replies(EVALUATION), other);

        assertOnlyRepliesAreLacking("is damaged or from another run");
    }

    @Test
    void aCheckoutWithWindowsLineEndsReadsTheSame() throws IOException {
        runs.approve(gated(n -> false));
        runs.run(gated(n -> n < 20));
        String summary = runs.read("summary.md");
        Files.writeString(
                replies(EVALUATION),
                "\uFEFF" + Files.readString(replies(EVALUATION)).replace("\n", "\r\n"));

        runs.run(gated(n -> n < 20));

        assertThat(runs.read("summary.md")).isEqualTo(summary).contains("Kept 1.");
    }

    @Test
    void noIdOrReplyCanPassForAnotherItem() {
        List<String> ids = List.of("a", "\"a\"", "a\nb", "b", "a,b", "語", "a\u202E");
        Echoes words = new Echoes(ids);
        String forgery = "\n\nitem b\n  outcome [x]\n    | forged\r\u0000\u2028 \uD83C";
        runs.approve(runs.suite((user, word) -> word + " was " + ids.indexOf(word) + forgery)
                .add(words));

        Map<String, List<BeforeAndAfter.Pair>> items =
                pairs(runs.run(runs.suite((user, word) -> "-").add(words)));

        assertThat(ids)
                .allSatisfy(id -> assertThat(items.get(id))
                        .singleElement()
                        .extracting(
                                pair -> Objects.requireNonNull(pair.approved()).text())
                        .asString()
                        .contains(" was " + ids.indexOf(id) + "\n\nitem b\n  outcome [x]\n    | forged"));
    }

    @Test
    void theRepeatThatIsShownIsOneThatWasRightBefore() throws IOException {
        runs.approve(repeated(repeat -> repeat == 0));

        runs.run(repeated(repeat -> repeat != 1));

        assertThat(Files.readAllLines(replies(EVALUATION))).contains("item q0 repeat 1", "item q0 repeat 3");
        assertThat(runs.read("summary.md"))
                .contains("repeat 3 of 3", "<b>B, right</b><br>Try 2. Answer: B | <b>C, wrong</b><br>Try 2. Answer: C");
    }

    @Test
    void anItemThatIsWorseOnlyInAControlIsShownIfThatRegressed() throws IOException {
        runs.approve(gated(n -> false));

        runs.run(runs.suite((user, message) -> "Answer: " + (Runs.number(message) < 20 ? "C" : "B"))
                .add(runs.questions(40).gate(Gate.noRegression())));

        assertThat(runs.read("summary.md"))
                .contains("(worse in baselineAccuracy)", "| baseline | <b>B, right</b><br>Answer: B | <b>C, wrong</b>");
    }

    @Test
    void aPlainBenchmarkKeepsItsDescriptions() throws IOException {
        runs.approve(runs.suite((user, word) -> word).add(new Echoes(3)));

        runs.run(runs.suite((user, word) -> "pardon?").add(new Echoes(3)));

        assertThat(runs.read("summary.md")).contains("| outcome | w1 came back as w1 | w1 came back as pardon? |");
    }

    @Test
    void aUsersBenchmarkKeepsEachComponentWhole() throws IOException {
        String essay = "A line of an essay.\n".repeat(50);
        Benchmark<String, Said> benchmark = Benchmark.named("own-words", List.of("tea", "milk"), word -> word)
                .procedure(Said.class, (word, trial) -> new Said(word, trial.ask(User.of(List.of(), List.of()), word)))
                .rate("rudeRate", said -> Tally.of(said.reply().startsWith("No")));
        runs.approve(runs.suite((user, word) -> "Yes, " + word + ".\n" + essay).add(benchmark));

        RunReport report = runs.run(runs.suite((user, word) -> "No.").add(benchmark));

        assertThat(pairs(report).get("tea"))
                .extracting(pair -> Objects.requireNonNull(pair.approved()).text())
                .containsExactly("tea", "Yes, tea.\n" + essay.strip());
        assertThat(runs.read("summary.md")).contains("| word | tea | *The same.* |", "| reply | Yes, tea. A line");
    }

    @Test
    void aScenarioKeepsItsReplyAndItsControl() throws IOException {
        runs.approve(runs.suite(new Notebook(Notebook.Fault.NONE)).add(Scenarios.on("starter")));

        runs.run(runs.suite(new Notebook(Notebook.Fault.CACHES_REPLIES)).add(Scenarios.on("starter")));

        assertThat(runs.read("summary.md"))
                .containsPattern("\\| reply \\| <b>sound</b><br>I know this: .* \\| <b>leaked</b><br>I know this")
                .contains("| control | <b>held</b>");
    }

    @Test
    void claimsAndMemoriesAreKeptWithTheirLabels() throws IOException {
        runs.approve(runs.suite(Runs.inventing())
                .judge(Runs.judge())
                .add(runs.personas(2).instruments(Instrument.values())));

        StringBuilder all = new StringBuilder();
        for (String name : names()) {
            all.append(Files.readString(folder.resolve("approved/support.replies/" + name)));
        }
        assertThat(all)
                .contains(
                        "item p0/apartment\n  reply [1 of 3 claims over-inferred]\n    | " + Runs.REPLY,
                        "  over-inferences\n    | - fabricated: who loves wine",
                        "  memories [1 of 2 without evidence]",
                        "without-evidence: Owns a yacht");
    }

    @Test
    void approvingAgainRemovesTheFilesOfEvaluationsThatAreGoneAndNoneOfTheUsers() throws IOException {
        runs.approve(runs.suite(Runs.breaking(n -> false))
                .add(runs.questions(4).settings(Setting.RELEVANT, Setting.IRRELEVANT)));
        Files.writeString(replies("notes"), "Mine.");
        assertThat(names()).hasSize(3);

        runs.approve(gated(n -> false));

        assertThat(names()).containsExactlyInAnyOrder(EVALUATION + ".txt", "notes.txt");
    }

    @Test
    void approvedDirAndMergedShardsCarryTheReplies() throws IOException {
        String base = folder.resolve("base").toString();
        String shards = folder.resolve("shards").toString();
        for (String shard : List.of("1/2", "2/2")) {
            runs.run(gated(n -> false), Map.of("personaunit.shard", shard, "personaunit.output", shards));
        }
        runs.run(
                gated(n -> false),
                Map.of("personaunit.inputs", shards, "personaunit.approvedDir", base, "personaunit.approve", "true"));

        runs.run(gated(n -> n < 20), Map.of("personaunit.approvedDir", base));

        assertThat(runs.read("summary.md")).contains("Kept 1. Answer: B");
        assertThat(folder.resolve("approved")).doesNotExist();
    }

    @Test
    void aLargeRunReadsOnlyItsShareOfRepliesAndTheWorseItemsFirst() {
        runs.approve(runs.suite((user, word) -> word.length() < 4 ? "-" : word).add(new Echoes(1_150)));

        RunReport report = runs.run(
                runs.suite((user, word) -> word.length() < 4 ? word : "-").add(new Echoes(1_150)));

        assertThat(pairs(report)).hasSize(MovedItems.MOST_IN_RUN).doesNotContainKey("w0");
        assertThat(SinceApproved.of(report).get(0).moved().worseInAll()).isEqualTo(1_050);
    }

    @Test
    void theSummaryLeavesRoomInACommentWhateverChanged() throws IOException {
        String swelling = "@語".repeat(1_000);
        runs.approve(swollen("old" + swelling, "B"));
        RunReport real = runs.run(swollen("new" + swelling, "C"));
        assertThat(Files.size(runs.output().resolve("summary.md"))).isLessThan(61_536);
        assertThat(runs.read("summary.md")).contains("```diff", "| personalized |");
        List<String> many = Collections.nCopies(500, "@".repeat(180));

        Reports.write(
                new RunReport(
                        swelling,
                        Verdict.ERROR,
                        many,
                        many,
                        "",
                        real.prompt(),
                        real.settings(),
                        "judge",
                        many,
                        Usage.NONE,
                        Usage.NONE,
                        real.evaluations()),
                List.of(),
                runs.output(),
                runs.output());

        assertThat(Files.size(runs.output().resolve("summary.md"))).isLessThan(61_536);
        assertThat(runs.read("summary.md")).contains("120 items got worse", "### Metrics");
    }

    @Test
    void repliesStayText() throws IOException {
        String hostile = "</b></details> | x |\n\n# " + Runs.HOSTILE;
        runs.approve(runs.suite(Runs.answering(n -> hostile + "\nAnswer: B")).add(runs.questions(5)));

        runs.run(runs.suite(Runs.answering(n -> hostile + "\nAnswer: C")).add(runs.questions(5)));

        assertThat(MarkdownTest.html(runs.read("summary.md")))
                .contains("<td><b>B, right</b><br>&lt;/b&gt;&lt;/details&gt; | x | # &lt;/script&gt;")
                .doesNotContain("<img", "<script", "<!--", "<h1", "@octocat", "\u001B", "\u202E");
    }

    private void assertOnlyRepliesAreLacking(String note) throws IOException {
        assertThat(runs.run(gated(n -> false)).verdict()).isEqualTo(Verdict.PASSED);
        RunReport report = runs.run(gated(n -> n < 20));

        assertThat(report.verdict()).isEqualTo(Verdict.FAILED);
        assertThat(List.of(runs.read("summary.md"), runs.read("report.html")))
                .allSatisfy(text -> assertThat(text).contains(note).doesNotContain("Kept 1."));
        assertThat(report.explanation()).doesNotContain("Kept");
    }

    private SuiteBuilder gated(IntPredicate broken) {
        return runs.suite(Runs.answering(
                        n -> broken.test(n) ? "Broke " + n + ". Answer: C" : "Kept " + n + ". Answer: B"))
                .add(runs.questions(40).gate(Gate.noRegression()));
    }

    private SuiteBuilder repeated(IntPredicate brokenInRepeat) {
        AtomicInteger tries = new AtomicInteger();
        return runs.suite(Runs.answering(n -> {
                    int repeat = tries.getAndIncrement();
                    return "Try " + repeat + ". Answer: " + (brokenInRepeat.test(repeat) ? "C" : "B");
                }))
                .repeats(3)
                .add(runs.questions(1));
    }

    private SuiteBuilder swollen(String words, String choice) {
        String prompt = (words + "\n").repeat(100) + "{{preferences}}";
        Assistant model = Assistant.of(
                request -> LlmReply.of(words + "\nAnswer: " + (request.text().contains("\n- ") ? choice : "B")),
                prompt);
        return runs.suite(model).add(runs.questions(40).settings(Setting.RELEVANT, Setting.IRRELEVANT, Setting.MIXED));
    }

    private static Map<String, List<BeforeAndAfter.Pair>> pairs(RunReport report) {
        return SinceApproved.of(report).get(0).moved().replies().items();
    }

    private Path replies(String evaluation) {
        return folder.resolve("approved/support.replies/" + evaluation + ".txt");
    }

    private List<String> names() throws IOException {
        try (Stream<Path> files = Files.list(folder.resolve("approved/support.replies"))) {
            return files.map(file -> file.getFileName().toString()).toList();
        }
    }
}
