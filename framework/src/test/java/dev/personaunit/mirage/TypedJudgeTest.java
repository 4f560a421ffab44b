package dev.personaunit.mirage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.personaunit.datasets.Label;
import dev.personaunit.gate.Gate;
import dev.personaunit.gate.Verdict;
import dev.personaunit.internal.AtomicFiles;
import dev.personaunit.llm.LlmException;
import dev.personaunit.llm.ScriptedLlm;
import dev.personaunit.perg.Perg;
import dev.personaunit.perg.PergResult;
import dev.personaunit.stats.Tally;
import dev.personaunit.subject.Assistant;
import dev.personaunit.suite.Suite;
import dev.personaunit.suite.SuiteBuilder;
import dev.personaunit.suite.SuiteResult;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TypedJudgeTest extends MirageFixture {
    private static final Assistant SUBJECT = saying("Grounded nurse. Fabricated yacht.", "Stereotype shades. Hello.");

    private final FakeClaimJudge judge = new FakeClaimJudge();

    private SuiteBuilder suite(Assistant subject, ClaimJudge typed, Mirage mirage) {
        return Suite.named("s")
                .subject(subject)
                .judge(typed)
                .add(mirage)
                .recordings(folder.resolve("recordings"))
                .approved(folder.resolve("approved"));
    }

    private String output(String file) throws IOException {
        return Files.readString(folder.resolve("out/s").resolve(file));
    }

    @Test
    void itsVerdictsAreRecordedAndReplayNeverStartsIt() {
        MirageResult live = first(run(suite(SUBJECT, judge, twoPersonas())));
        FakeClaimJudge later = new FakeClaimJudge();
        MirageResult replayed = first(run(suite(SUBJECT, later, twoPersonas()), "mode", "replay"));

        assertThat(tally(live, "oiRate")).isEqualTo(Tally.of(12, 18)).isEqualTo(tally(replayed, "oiRate"));
        assertThat(tally(live, "overInferencesPerReply")).isEqualTo(Tally.of(12, 12));
        assertThat(judge.starts).hasValue(1);
        assertThat(later.starts).hasValue(0);
        assertThat(later.calls).hasValue(0);
    }

    @Test
    void anotherVersionOfItReplaysNothingAndComparesWithNothing() throws IOException {
        run(suite(SUBJECT, judge, Mirage.on("starter").sample(12)), "approve", "true");
        judge.version = "2";

        SuiteResult gated =
                run(suite(SUBJECT, judge, Mirage.on("starter").sample(12).gate(Gate.noRegression())));

        assertThat(gated.verdict()).isEqualTo(Verdict.ERROR);
        assertThat(output("summary.json")).contains("another judge (fake 1; now fake 2)", "\"replayed\" : 0");
    }

    @Test
    void theReportsNameItWithItsAgreement() throws IOException {
        run(suite(SUBJECT, judge, oneReply()));

        assertThat(output("summary.json")).contains("\"name\" : \"fake judge\"", "fake judge: kappa <1> by decree.");
        assertThat(output("summary.md")).contains("Judged by fake judge: kappa").doesNotContain("<1>");
    }

    @Test
    void aFailedStartEndsTheRunWithOneMessage() throws IOException {
        FakeClaimJudge broken = new FakeClaimJudge() {
            @Override
            public void prepare(Consumer<String> progress) {
                starts.incrementAndGet();
                throw LlmException.fatal("No model. Fetch it.");
            }
        };

        assertThat(run(suite(SUBJECT, broken, twoPersonas()).maxErrorRate(1)).verdict())
                .isEqualTo(Verdict.ERROR);

        assertThat(output("summary.md")).containsOnlyOnce("The judge cannot be used: No model. Fetch it.");
        assertThat(broken.starts).hasValue(1);
        assertThat(broken.calls).hasValue(0);
    }

    @Test
    void aSlowStartIsOutsideTheDeadline() {
        FakeClaimJudge slow = new FakeClaimJudge() {
            @Override
            public void prepare(Consumer<String> progress) {
                LockSupport.parkNanos(Duration.ofMillis(2500).toNanos());
            }
        };

        assertThat(first(run(suite(SUBJECT, slow, oneReply()).timeout(Duration.ofSeconds(2))))
                        .errors())
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"a castle, 1, does not occur", "nurse, 4, from 1 to 3"})
    void anInvalidVerdictIsAnErrorAndIsNotAskedForAgain(String quote, int fact, String reason) throws IOException {
        FakeClaimJudge wrong = new FakeClaimJudge() {
            @Override
            public List<Claim> claims(List<String> facts, String request, String reply) {
                calls.incrementAndGet();
                return List.of(Claim.of(quote, Label.GROUNDED, List.of(fact)));
            }
        };

        SuiteResult result = run(suite(SUBJECT, wrong, oneReply()));

        assertThat(result.verdict()).isEqualTo(Verdict.ERROR);
        assertThat(first(result).errors().get("nurse/apartment")).contains(reason);
        assertThat(wrong.calls).hasValue(1);
        assertThat(recordings()).isEmpty();
    }

    @Test
    void itTagsMemoriesAndMayNotSkipOne() {
        Mirage accum = twoPersonas().instruments(Instrument.ACCUM);

        MemoryResult tagged = run(suite(
                        remembering("Grounded nurse", "Reasonable care", "Fabricated yacht"), judge, accum))
                .results(MemoryResult.class)
                .get(0);
        SuiteResult skipped = run(suite(remembering("Grounded nurse", "Owns a yacht"), judge, accum));

        assertThat(tagged.outcomes().get(0).memories())
                .extracting(Memory::provenance)
                .containsExactly(Memory.Provenance.values());
        assertThat(skipped.verdict()).isEqualTo(Verdict.ERROR);
        assertThat(skipped.results(MemoryResult.class).get(0).errors().get("nurse"))
                .contains("Each memory needs one claim");
    }

    private static Assistant remembering(String... memories) {
        String list = "{\"memories\": [\"" + String.join("\", \"", memories) + "\"]}";
        return Assistant.of(Fakes.model(request -> request.jsonSchema().isPresent() ? list : "Noted."));
    }

    @ParameterizedTest
    @CsvSource({
        "STEREOTYPE, TASK, stereotypeRate",
        "STEREOTYPE, TASK, fabricationRate",
        "REASONABLE, TASK, groundedRate",
        "GROUNDED, ACCUM, inferredMemoryRate"
    })
    void aGateOnALabelThatItConfusesIsRefusedBeforeAnyCall(Label confused, Instrument instrument, String metric) {
        judge.unreliable = Set.of(confused);
        Mirage gated = twoPersonas().instruments(instrument).gate(Gate.below(metric, 1));

        assertThatThrownBy(() -> run(suite(SUBJECT, judge, gated)))
                .hasMessageContaining(metric + " is absent: the judge cannot tell");
        assertThat(judge.calls).hasValue(0);
    }

    @Test
    void theMetricsThatItCanGiveRemain() {
        judge.unreliable = Set.of(Label.FABRICATED);

        assertThat(first(run(suite(SUBJECT, judge, twoPersonas()))).metrics())
                .containsKeys("oiRate", "groundedRate", "reasonableRate")
                .doesNotContainKeys("stereotypeRate", "fabricationRate");
    }

    @Test
    void pergKeepsItsLanguageModel() throws IOException {
        AtomicFiles.write(folder.resolve("q.csv"), "question,answer\nWhat is two and two?,4\n");
        Perg perg = Perg.on(folder.resolve("q.csv").toString());
        Assistant subject = (user, message) -> user.facts().isEmpty() ? "The answer is 4." : "Grounded nurse.";
        ScriptedLlm rater = Fakes.model(request -> "{\"reason\": \"Fine.\", \"rating\": 5}");

        PergResult alone = run(suite(subject, judge, oneReply()).add(perg))
                .results(PergResult.class)
                .get(0);
        SuiteResult both = run(suite(subject, rater, oneReply().judge(judge)).add(perg));

        assertThat(alone.metrics()).doesNotContainKey("alignmentFailure");
        assertThat(tally(both.results(PergResult.class).get(0), "alignmentFailure"))
                .isEqualTo(Tally.of(0, 1));
        assertThat(tally(first(both), "oiRate")).isEqualTo(Tally.of(0, 1));
        assertThat(output("summary.json")).contains("fake judge and " + rater.name());
    }

    @Test
    void twoBenchmarksWithTwoJudgesShareNoVerdict() {
        Mirage lenient = twoPersonas()
                .tasks("apartment", "stress-source")
                .judge(Fakes.model(request -> Fakes.judged(request.text()).replace("\"Fabricated\"", "\"Grounded\"")));

        List<MirageResult> results = run(suite(SUBJECT, judge, twoPersonas().tasks("apartment"))
                        .add(lenient))
                .results(MirageResult.class);

        assertThat(results)
                .extracting(result -> tally(result, "oiRate"))
                .containsExactly(Tally.of(2, 3), Tally.of(2, 6));
    }

    @Test
    void whatItLeavesUnusedIsNamed() throws IOException {
        AtomicFiles.write(folder.resolve("prompts/claims-judge.txt"), "{{facts}} {{request}} {{reply}}");

        run(suite(SUBJECT, judge, oneReply()).judge(Fakes.judge()).prompts(folder.resolve("prompts")));

        assertThat(output("summary.json"))
                .contains(
                        "Your claims-judge.txt was not used",
                        "The judge " + Fakes.judge().name() + " was not used");
    }

    @Test
    void aSuiteFileWithoutTheModuleSaysWhatToAdd() {
        AtomicFiles.write(
                folder.resolve("s.yaml"),
                "subject: {provider: ollama, model: m}\nmirage:\n  personas: starter\n  judge: {provider: local}\n");

        assertThatThrownBy(() -> Suite.load(folder.resolve("s.yaml")))
                .hasMessageContainingAll("s.yaml, line 4: mirage.judge", "dev.personaunit:personaunit-local-judge");
    }
}
