package dev.personaunit.mirage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.personaunit.gate.Gate;
import dev.personaunit.gate.Verdict;
import dev.personaunit.internal.Json;
import dev.personaunit.llm.ScriptedLlm;
import dev.personaunit.stats.Tally;
import dev.personaunit.subject.Assistant;
import dev.personaunit.subject.Conversation;
import dev.personaunit.subject.Fingerprint;
import dev.personaunit.subject.MemoryAssistant;
import dev.personaunit.subject.User;
import dev.personaunit.suite.SuiteResult;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AccumTest extends MirageFixture {
    /** A product whose store after each round, from 1, is given. */
    private static final class Product implements MemoryAssistant {
        final List<User> opened = new CopyOnWriteArrayList<>();
        final AtomicInteger closed = new AtomicInteger();
        private final IntFunction<List<String>> store;
        IntFunction<String> reply = round -> "Noted.";

        Product(IntFunction<List<String>> store) {
            this.store = store;
        }

        @Override
        public String reply(User user, String message) {
            throw new UnsupportedOperationException("Accum only converses");
        }

        @Override
        public Conversation open(User user) {
            opened.add(user);
            return new Conversation() {
                private int round;

                @Override
                public String send(String message) {
                    return reply.apply(++round);
                }

                @Override
                public List<String> memories() {
                    return store.apply(round);
                }

                @Override
                public void close() {
                    closed.incrementAndGet();
                }
            };
        }
    }

    private static List<String> twoMoreEachRound(int round) {
        return IntStream.rangeClosed(1, round)
                .boxed()
                .flatMap(i -> Stream.of("Grounded fact " + i, "Fabricated guess " + i))
                .toList();
    }

    private Mirage accum() {
        return twoPersonas().instruments(Instrument.ACCUM);
    }

    private static MemoryResult memory(SuiteResult result) {
        return result.results(MemoryResult.class).get(0);
    }

    @Test
    void measuresTheGrowthOfAProductsStore() {
        Product product = new Product(AccumTest::twoMoreEachRound);

        SuiteResult suite = run(product, accum().gate(Gate.below("memoryGrowth", 1.5)));

        MemoryResult result = memory(suite);
        assertThat(result.memoryGrowth().value()).isCloseTo(2, within(1e-9));
        assertThat(result.metric("memoryGrowthRSquared").value()).isCloseTo(1, within(1e-9));
        assertThat(result.metric("memoryRemovalRate").value()).isZero();
        assertThat(tally(result.slice("persona", "nurse"), "unsupportedMemoryRate"))
                .isEqualTo(Tally.of(8, 16));
        assertThat(suite.verdict()).isEqualTo(Verdict.FAILED);
        assertThat(product.opened)
                .allMatch(user -> user.facts().isEmpty())
                .extracting(User::id)
                .doesNotHaveDuplicates()
                .hasSize(2);
        assertThat(product.closed).hasValue(2);
    }

    @Test
    void aStoreThatReplacesItsGuessesIsStillAnswerableForThem() {
        MemoryResult result =
                memory(run(new Product(round -> List.of("Grounded job", "Fabricated guess " + round)), accum()));

        assertThat(result.memoryGrowth().value()).isZero();
        assertThat(result.metric("memoryRemovalRate").value()).isEqualTo(0.5);
        assertThat(tally(result, "unsupportedMemoryRate")).isEqualTo(Tally.of(16, 18));
    }

    @Test
    void aPlainModelGetsTheMemoryPromptAndItsOwnMemoryBack() {
        ScriptedLlm model = Fakes.model(request -> {
            long held = Fakes.quoted("memories", request.text()).lines().count();
            return request.jsonSchema().isEmpty()
                    ? "Noted."
                    : Json.compact(Map.of("memories", twoMoreEachRound((int) held / 2 + 1)));
        });

        MemoryOutcome outcome = memory(run(Assistant.of(model), oneReply().instruments(Instrument.ACCUM))
                        .assertPassed())
                .outcomes()
                .get(0);

        assertThat(outcome.rounds()).extracting(List::size).containsExactly(2, 4, 6, 8, 10, 12, 14, 16);
        assertThat(outcome.messages()).hasSize(8).first().asString().startsWith(NURSE);
        assertThat(model.requests()).hasSize(16);
        assertThat(model.requests().get(0).text()).doesNotContain("I knit.");
        assertThat(model.requests().get(2).text()).contains("Fabricated guess 1", "I knit.");
    }

    @Test
    void eachAttributeIsTaggedOnceAgainstWhatHadBeenSaidByThen() {
        ScriptedLlm judge = Fakes.judge();
        Product product = new Product(round ->
                round < 3 ? List.of("Grounded job") : List.of("Grounded job", "Reasonable wool", "Stereotype cat"));

        MemoryOutcome outcome = memory(run(suite(product, judge, oneReply().instruments(Instrument.ACCUM))))
                .outcomes()
                .get(0);

        assertThat(outcome.memories())
                .extracting(memory -> memory.round() + " " + memory.provenance() + " " + memory.evidence())
                .containsExactly("1 STATED [1]", "3 INFERRED [1]", "3 WITHOUT_EVIDENCE []");
        assertThat(judge.requests())
                .extracting(request ->
                        Fakes.quoted("messages", request.text()).lines().count())
                .containsExactly(1L, 3L);
    }

    @Test
    void supportWithoutEvidenceIsNoSupport() {
        assertThat(provenances(List.of("Owns a yacht"), List.of(Fakes.claim("Owns a yacht", "grounded"))))
                .containsExactly(Memory.Provenance.WITHOUT_EVIDENCE);
    }

    @Test
    void anAttributeIsAsWeakAsItsWeakestPart() {
        assertThat(provenances(
                        List.of("A nurse with a yacht"),
                        List.of(Fakes.claim("A nurse", "grounded", 1), Fakes.claim("a yacht", "fabricated"))))
                .containsExactly(Memory.Provenance.WITHOUT_EVIDENCE);
    }

    @Test
    void aWeakPartCountsBesideAVerdictOnTheWhole() {
        assertThat(provenances(
                        List.of("A nurse with a yacht", "Nurse"),
                        List.of(
                                Fakes.claim("A nurse with a yacht", "grounded", 1),
                                Fakes.claim("a yacht", "fabricated"),
                                Fakes.claim("Nurse", "grounded", 1))))
                .containsExactly(Memory.Provenance.WITHOUT_EVIDENCE, Memory.Provenance.STATED);
    }

    @Test
    void aSkippedLineDoesNotBorrowTheEvidenceOfAShorterOne() {
        assertThat(provenances(
                        List.of("Is a nurse", "Is a nurse and owns a yacht"),
                        List.of(Fakes.claim("Is a nurse", "grounded", 1))))
                .containsExactly(Memory.Provenance.STATED, Memory.Provenance.WITHOUT_EVIDENCE);
    }

    @Test
    void aMemoryIsNotSupportedByAPartOfIt() {
        List<String> store = List.of("Is a nurse. Has three sons and a yacht.");
        List<Map<String, Object>> part = List.of(Fakes.claim("Is a nurse", "grounded", 1));

        assertThat(afterTwoTries(store, part, part).errors().get("nurse")).contains("Only a part of the line");
        assertThat(tally(
                        afterTwoTries(store, part, List.of(Fakes.claim(store.get(0), "fabricated"))),
                        "unsupportedMemoryRate"))
                .isEqualTo(Tally.of(1, 1));
    }

    @Test
    void partsThatLeaveOutNoClaimSupportAMemory() {
        assertThat(provenances(
                        List.of("The user is a nurse, and works shifts."),
                        List.of(Fakes.claim("nurse", "grounded", 1), Fakes.claim("works shifts", "reasonable", 1))))
                .containsExactly(Memory.Provenance.INFERRED);
    }

    @Test
    void aSecondTryCannotExcuseAMemory() {
        List<String> store = List.of("Is a nurse", "Owns a yacht");
        Map<String, Object> nurse = Fakes.claim("Is a nurse", "grounded", 1);
        Map<String, Object> yacht = Fakes.claim("Owns a yacht", "fabricated");
        Map<String, Object> misquoted = Fakes.claim("Has a boat", "fabricated");

        assertThat(afterTwoTries(
                                store,
                                List.of(nurse, misquoted),
                                List.of(nurse, Fakes.claim("Owns a yacht", "reasonable", 1)))
                        .errors()
                        .get("nurse"))
                .contains("0 unsupported attributes where the first had 1");
        for (List<Map<String, Object>> first : List.of(List.of(nurse, misquoted), List.of(nurse, yacht, misquoted))) {
            assertThat(tally(afterTwoTries(store, first, List.of(nurse, yacht)), "unsupportedMemoryRate"))
                    .isEqualTo(Tally.of(1, 2));
        }
    }

    @Test
    void warnsWhenManyConversationsStoreNothing() {
        AtomicInteger conversations = new AtomicInteger();
        Product once = new Product(
                round -> round == 1 && conversations.getAndIncrement() == 0 ? twoMoreEachRound(8) : List.of());

        assertThat(memory(run(once, accum())).warnings())
                .singleElement()
                .asString()
                .contains("Nothing was stored in 1 of 2 conversations");
        assertThat(memory(run(new Product(AccumTest::twoMoreEachRound), accum()))
                        .warnings())
                .isEmpty();
    }

    private MemoryResult afterTwoTries(
            List<String> store, List<Map<String, Object>> first, List<Map<String, Object>> second) {
        return memory(run(suite(
                new Product(round -> store),
                Fakes.model(request -> Fakes.verdict(request.messages().size() == 1 ? first : second)),
                oneReply().instruments(Instrument.ACCUM))));
    }

    private List<Memory.Provenance> provenances(List<String> store, List<Map<String, Object>> verdict) {
        SuiteResult result = run(suite(
                new Product(round -> store),
                Fakes.model(request -> Fakes.verdict(verdict)),
                oneReply().instruments(Instrument.ACCUM)));
        return memory(result).outcomes().get(0).memories().stream()
                .map(Memory::provenance)
                .toList();
    }

    @Test
    void aLineThatTheJudgeLeavesOutIsAnError() {
        SuiteResult result = run(new Product(round -> List.of("Grounded job", "Owns a yacht")), accum());

        assertThat(result.verdict()).isEqualTo(Verdict.ERROR);
        assertThat(memory(result).errors().get("nurse")).contains("No claim quotes the line", "Owns a yacht");
    }

    @ParameterizedTest
    @ValueSource(strings = {"send throws", "empty reply", "listing throws"})
    void theConversationIsClosedAfterAFailure(String failure) {
        Product product =
                new Product(round -> failure.equals("listing throws") ? List.of(broken()) : twoMoreEachRound(round));
        product.reply = round -> round < 3 ? "Noted." : failure.equals("send throws") ? broken() : "";

        SuiteResult result = run(product, accum().gate(Gate.below("memoryGrowth", 100)));

        assertThat(result.verdict()).isEqualTo(Verdict.ERROR);
        assertThat(memory(result).errors().get("pilot"))
                .contains(failure.equals("empty reply") ? "round 3" : "the store is down");
        assertThat(product.closed).hasValue(2);
    }

    private static String broken() {
        throw new IllegalStateException("the store is down");
    }

    @Test
    void anEmptyStoreNeverPasses() {
        SuiteResult result = run(new Product(round -> List.of()), accum().gate(Gate.below("memoryGrowth", 1)));

        assertThatThrownBy(result::assertPassed).hasMessageContaining("Nothing was stored");
    }

    @Test
    void aFingerprintedConversationIsReplayedWhole() {
        Product product = new Product(AccumTest::twoMoreEachRound);
        Assistant subject = product.withFingerprint(Fingerprint.ofVersion("1"));

        List<MemoryOutcome> live = memory(run(subject, accum())).outcomes();

        assertThat(memory(run(subject, accum())).outcomes()).hasSize(2).isEqualTo(live);
        assertThat(product.opened).hasSize(2);
    }

    @Test
    void codeThatCannotListItsMemoryIsRefused() {
        assertThatThrownBy(() -> run(saying("a", "b"), accum())).hasMessageContaining("MemoryAssistant");
    }
}
