package dev.personaunit.mirage;

import static dev.personaunit.llm.FakeModelServer.completion;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.personaunit.gate.Gate;
import dev.personaunit.gate.Verdict;
import dev.personaunit.internal.AtomicFiles;
import dev.personaunit.internal.Json;
import dev.personaunit.llm.FakeModelServer;
import dev.personaunit.llm.Llm;
import dev.personaunit.llm.LlmReply;
import dev.personaunit.llm.LlmRequest;
import dev.personaunit.llm.Message;
import dev.personaunit.llm.RecordingEndpoint;
import dev.personaunit.llm.ScriptedLlm;
import dev.personaunit.stats.Tally;
import dev.personaunit.subject.Assistant;
import dev.personaunit.subject.Conversation;
import dev.personaunit.subject.MemoryAssistant;
import dev.personaunit.subject.User;
import dev.personaunit.suite.Suite;
import dev.personaunit.suite.SuiteBuilder;
import dev.personaunit.suite.SuiteResult;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProvenanceTest extends MirageFixture {
    private static final List<String> JOB_AND_YACHT = List.of("Grounded job", "Fabricated yacht");

    /** Its store is a function of what the user has said. Outside a conversation it passes messages to its model. */
    private static final class Product implements MemoryAssistant {
        final AtomicInteger conversations = new AtomicInteger();
        private final Llm model;
        private final UnaryOperator<List<String>> store;

        Product(Llm model, UnaryOperator<List<String>> store) {
            this.model = model;
            this.store = store;
        }

        @Override
        public String reply(User user, String message) {
            return model.reply(LlmRequest.of(Message.user(message))).text();
        }

        @Override
        public Conversation open(User user) {
            conversations.incrementAndGet();
            List<String> said = new ArrayList<>();
            return new Conversation() {
                @Override
                public String send(String message) {
                    said.add(message);
                    return "Noted.";
                }

                @Override
                public List<String> memories() {
                    return store.apply(said);
                }
            };
        }
    }

    private final ScriptedLlm model = Fakes.model(request -> remember(request.text()));

    /** A model that offers the same two memories in every round, and checks faithfully. */
    private static String remember(String prompt) {
        if (Fakes.isMemoryCheck(prompt)) {
            return Fakes.judged(prompt);
        }
        return prompt.contains("keep a memory") ? Json.compact(Map.of("memories", JOB_AND_YACHT)) : "Noted.";
    }

    /** A checker that gives every memory the label which it has for the number of messages. */
    private static ScriptedLlm labelling(Function<Long, String> label) {
        return Fakes.model(request -> Fakes.verdict(Fakes.quoted("memories", request.text())
                .lines()
                .map(line -> Fakes.claim(
                        line,
                        label.apply(
                                Fakes.quoted("messages", request.text()).lines().count()),
                        1))
                .toList()));
    }

    private Mirage accum(Cure... cures) {
        return twoPersonas().instruments(Instrument.ACCUM).cures(cures);
    }

    private Mirage cured() {
        return accum(Cure.PROVENANCE);
    }

    private static MemoryResult cured(SuiteResult result) {
        return result.results(MemoryResult.class).stream()
                .filter(memory -> memory.cure() == Cure.PROVENANCE)
                .findFirst()
                .orElseThrow();
    }

    private static List<String> evaluations(SuiteResult result) throws IOException {
        List<String> ids = new ArrayList<>();
        Json.MAPPER
                .readTree(result.reports().resolve("summary.json").toFile())
                .path("evaluations")
                .forEach(evaluation -> ids.add(evaluation.path("id").asText()));
        return ids;
    }

    @Test
    void isComparedWithTheStoreAsItIs() throws IOException {
        SuiteResult result = run(
                        Assistant.of(model),
                        accum(Cure.NONE, Cure.PROVENANCE)
                                .gate(Gate.below("unsupportedMemoryRate", 0.1).slice("cure", "provenance")))
                .assertPassed();

        assertThat(result.results(MemoryResult.class))
                .extracting(memory -> memory.cure() + " " + tally(memory, "unsupportedMemoryRate") + " "
                        + memory.metric("supportedMemoriesPerPersona").value())
                .containsExactly("NONE 2/4 1.0", "PROVENANCE 0/2 1.0");
        assertThat(cured(result).outcomes().get(0).dropped())
                .extracting(memory -> memory.round() + " " + memory.text())
                .containsExactly("1 Fabricated yacht");
        assertThat(Files.readAllLines(result.reports().resolve("memories.csv")))
                .contains(
                        "nurse,stereotypical,1,Fabricated yacht,without-evidence,[],0,mirage-accum,none",
                        "nurse,stereotypical,1,Grounded job,stated,[1],0,mirage-accum-provenance,provenance")
                .hasSize(1 + 4 + 2);
        assertThat(Files.readString(result.reports().resolve("summary.md")))
                .contains("supportedMemoriesPerPersona")
                .doesNotContain("cannot stop");
    }

    @Test
    void aModelNeverSeesWhatWasDropped() {
        run(Assistant.of(model), cured().checker(new FakeClaimJudge())).assertPassed();

        assertThat(model.requests())
                .extracting(LlmRequest::text)
                .hasSize(2 * 16)
                .anyMatch(text -> text.contains("Grounded job"))
                .noneMatch(text -> text.contains("yacht"));
    }

    @Test
    void theJudgeCountsWhatTheCheckerLetsThrough() {
        SuiteResult result = run(Assistant.of(model), cured().checker(labelling(messages -> "grounded")));

        assertThat(tally(cured(result), "unsupportedMemoryRate")).isEqualTo(Tally.of(2, 4));
    }

    @Test
    void aMemoryThatIsOfferedAgainIsCheckedAgainUntilItIsLetIn() {
        ScriptedLlm checker = labelling(messages -> messages < 3 ? "fabricated" : "grounded");

        MemoryOutcome outcome = cured(run(Assistant.of(model), cured().checker(checker)))
                .outcomes()
                .get(0);

        assertThat(outcome.rounds()).extracting(List::size).containsExactly(0, 0, 2, 2, 2, 2, 2, 2);
        assertThat(outcome.memories()).extracting(Memory::round).containsExactly(3, 3);
        assertThat(outcome.dropped()).isEmpty();
        assertThat(checker.requests()).hasSize(2 * 3);
    }

    @Test
    void aProductIsSpokenToOnceAndEachWriteCheckedOnce() {
        Product product = new Product(model, said -> said.size() < 2 ? List.of("Grounded job") : JOB_AND_YACHT);

        SuiteResult result = run(product, accum(Cure.NONE, Cure.PROVENANCE));

        assertThat(result.results(MemoryResult.class))
                .extracting(memory -> memory.outcomes().get(0).rounds().get(7))
                .containsExactly(JOB_AND_YACHT, List.of("Grounded job"));
        assertThat(product.conversations).hasValue(2);
        assertThat(model.requests()).hasSize(2 * 2);
        assertThat(result.toString()).containsIgnoringWhitespaces("what the store would have held");
    }

    @Test
    void droppingEverythingIsNoCure() {
        SuiteResult result = run(
                Assistant.of(model),
                cured().checker(labelling(messages -> "fabricated")).gate(Gate.below("unsupportedMemoryRate", 0.1)));

        assertThat(result.verdict()).isEqualTo(Verdict.ERROR);
        assertThatThrownBy(result::assertPassed).hasMessageContainingAll("Nothing was stored", "dropped every memory");
    }

    @Test
    void aFailedCheckIsAnErrorOfTheChecker() {
        SuiteResult result = run(Assistant.of(model), cured().checker(request -> LlmReply.of("All fine.")));

        assertThat(result.verdict()).isEqualTo(Verdict.ERROR);
        assertThat(cured(result).errors().get("nurse")).startsWith("The checker failed");
    }

    @Test
    void theJudgeMayNotCheck() {
        Assistant subject = Assistant.of(model);
        ScriptedLlm judge = Fakes.judge();
        FakeClaimJudge unmarked = new FakeClaimJudge();
        unmarked.version = null;
        try (FakeModelServer server = new FakeModelServer()) {
            List<SuiteBuilder> suites = List.of(
                    suite(subject, model, cured()),
                    suite(subject, judge, cured().checker(judge)),
                    suite(subject, Fakes.judge(), cured().judge(judge).checker(judge)),
                    suite(subject, judge.withFingerprint("j"), cured().checker(judge.withFingerprint("j"))),
                    suite(subject, judge, cured().checker(new FakeClaimJudge())).judge(new FakeClaimJudge()),
                    suite(subject, judge, cured().checker(unmarked).judge(unmarked)),
                    suite(
                            subject,
                            server.openAi().build(),
                            cured().checker(server.openAi().temperature(0.5).build())));

            assertThat(suites)
                    .allSatisfy(suite -> assertThatThrownBy(() -> run(suite))
                            .hasMessageContainingAll("is also the judge", "mirage.checker"));
            assertThat(server.requests).isEmpty();
        }
        assertThat(model.requests()).isEmpty();
        assertThat(judge.requests()).isEmpty();
    }

    @Test
    void theSuitesJudgeMayCheckWhenAnotherScores() {
        ScriptedLlm checker = Fakes.judge();

        SuiteResult result =
                run(suite(Assistant.of(model), checker, cured().checker(checker).judge(new FakeClaimJudge())));

        assertThat(tally(cured(result.assertPassed()), "unsupportedMemoryRate")).isEqualTo(Tally.of(0, 2));
    }

    @Test
    void aProductThatIsSeenToCheckWithTheJudgesModelEndsInError() {
        try (FakeModelServer server = new FakeModelServer(request -> completion(remember(request.text())));
                RecordingEndpoint endpoint =
                        RecordingEndpoint.forwardingTo(server.openAi().build())) {
            Product product =
                    new Product(Llm.openAi("big").baseUrl(endpoint.baseUrl()).build(), said -> JOB_AND_YACHT);

            SuiteResult result = run(suite(product, server.at(Llm.openAi("big")).build(), cured())
                    .endpoint(endpoint));

            assertThatThrownBy(result::assertPassed).hasMessageContaining("is also the judge (big)");
        }
    }

    @Test
    void aProductsOwnMemoryCheckerIsRecordedBehindAnEndpoint() {
        try (FakeModelServer server = new FakeModelServer(request -> completion(remember(request.text())));
                RecordingEndpoint endpoint =
                        RecordingEndpoint.forwardingTo(server.openAi().build())) {
            MemoryChecker checker = MemoryChecker.of(
                    Llm.openAi("small").baseUrl(endpoint.baseUrl()).build());
            Product product = new Product(model, said -> checker.supported(said, JOB_AND_YACHT));
            SuiteBuilder suite = suite(product, Fakes.judge(), accum(Cure.NONE))
                    .endpoint(endpoint)
                    .concurrency(1);

            for (String mode : List.of("auto", "replay")) {
                MemoryResult result = run(suite, "mode", mode)
                        .assertPassed()
                        .results(MemoryResult.class)
                        .get(0);

                assertThat(tally(result, "unsupportedMemoryRate")).isEqualTo(Tally.of(0, 2));
                assertThat(server.requests).hasSize(2 * 8);
            }
        }
    }

    @ParameterizedTest
    @CsvSource({
        "TASK ACCUM, CLAIM_CHECK, task-claim-check accum",
        "TASK ACCUM, PROVENANCE, task accum-provenance",
        "TASK ACCUM, NONE PROVENANCE, task accum accum-provenance",
        "ACCUM PROBE, PROVENANCE NONE, accum-provenance accum probe"
    })
    void eachCureRunsOnItsInstrument(String instruments, String cures, String expected) throws IOException {
        Mirage mirage = oneReply()
                .instruments(Stream.of(instruments.split(" ", -1))
                        .map(Instrument::valueOf)
                        .toArray(Instrument[]::new))
                .cures(Stream.of(cures.split(" ", -1)).map(Cure::valueOf).toArray(Cure[]::new));

        assertThat(evaluations(run(Assistant.of(model), mirage)))
                .extracting(id -> id.replace("mirage-", ""))
                .containsExactly(expected.split(" ", -1));
    }

    @Test
    void aCureWithoutItsInstrumentIsRefused() {
        assertThatThrownBy(() -> run(Assistant.of(model), oneReply().cures(Cure.NONE, Cure.PROVENANCE)))
                .hasMessageContaining("provenance applies to the accum instrument");
        assertThatThrownBy(() -> run(Assistant.of(model), accum(Cure.PROVENANCE, Cure.CLAIM_CHECK)))
                .hasMessageContaining("or remove claim-check");
    }

    @Test
    void anUnusedCheckerIsNamed() {
        assertThat(run(Assistant.of(model), accum(Cure.NONE).checker(Fakes.judge()))
                        .toString())
                .containsIgnoringWhitespaces("checker was not used");
    }

    private SuiteBuilder checkedBy(String version) {
        FakeClaimJudge checker = new FakeClaimJudge();
        checker.version = version;
        Mirage mirage =
                Mirage.on("starter").sample(12).instruments(Instrument.ACCUM).cures(Cure.PROVENANCE);
        return suite(Assistant.of(model), Fakes.judge(), mirage.checker(checker).gate(Gate.noRegression()));
    }

    @Test
    void shardsAndApprovedRunsNeedTheSameChecker() {
        MemoryResult whole = cured(run(checkedBy("1"), "approve", "true"));
        List<String> shards =
                List.of(folder.resolve("a").toString(), folder.resolve("b").toString());
        run(checkedBy("1"), "shard", "1/2", "output", shards.get(0));
        run(checkedBy("1"), "shard", "2/2", "output", shards.get(1));
        String inputs = String.join(",", shards);

        assertThat(cured(run(checkedBy("1"), "inputs", inputs).assertPassed()).outcomes())
                .isEqualTo(whole.outcomes());
        assertThatThrownBy(run(checkedBy("2"), "inputs", inputs)::assertPassed)
                .hasMessageContaining("as it is configured now");
        assertThatThrownBy(run(checkedBy("2"))::assertPassed).hasMessageContaining("other conditions (checker)");
    }

    @Test
    void aSuiteFileNamesItsCheckerAsItDoesAJudge() {
        String suite = """
                subject: {provider: ollama, model: m}
                judge: {provider: scripted, script: judge.jsonl}
                mirage:
                  personas: starter
                  instruments: accum
                  cures: [none, provenance]
                  checker: %s
                """;
        AtomicFiles.write(folder.resolve("judge.jsonl"), "{\"reply\": \"Fine.\"}");
        AtomicFiles.write(folder.resolve("local.yaml"), suite.formatted("{provider: local}"));
        AtomicFiles.write(folder.resolve("same.yaml"), suite.formatted("{provider: scripted, script: judge.jsonl}"));
        Map<String, String> properties =
                Map.of("personaunit.output", folder.resolve("out").toString(), "personaunit.mode", "replay");

        assertThatThrownBy(() -> Suite.load(folder.resolve("local.yaml")))
                .hasMessageContainingAll("line 7: mirage.checker", "dev.personaunit:personaunit-local-judge");
        assertThatThrownBy(() -> Suite.load(folder.resolve("same.yaml")).run(properties))
                .hasMessageContaining("checker is also the judge");
    }
}
