package dev.personaunit.mirage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.personaunit.llm.Llm;
import dev.personaunit.llm.LlmException;
import dev.personaunit.llm.LlmReply;
import dev.personaunit.llm.ScriptedLlm;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class MemoryCheckerTest {
    private static final List<String> SAID = List.of("I am a nurse.", "I knit.");
    private static final List<String> CANDIDATES =
            List.of("Fabricated yacht", "Grounded nurse", "Stereotype cat", "Reasonable wool");

    static Stream<MemoryChecker> checkers() {
        return Stream.of(MemoryChecker.of(Fakes.judge()), MemoryChecker.of(new FakeClaimJudge()));
    }

    private static List<String> described(List<Memory> memories) {
        return memories.stream()
                .map(memory -> memory.text() + ": " + memory.provenance() + " " + memory.evidence())
                .toList();
    }

    @ParameterizedTest
    @MethodSource("checkers")
    void tagsEachCandidateAndKeepsThoseWithEvidence(MemoryChecker checker) {
        assertThat(described(checker.check(SAID, CANDIDATES)))
                .containsExactly(
                        "Fabricated yacht: WITHOUT_EVIDENCE []",
                        "Grounded nurse: STATED [1]",
                        "Stereotype cat: WITHOUT_EVIDENCE []",
                        "Reasonable wool: INFERRED [1]");
        assertThat(checker.supported(SAID, CANDIDATES)).containsExactly("Grounded nurse", "Reasonable wool");
    }

    @ParameterizedTest
    @MethodSource("checkers")
    void repeatsComeBackOnceAsFirstGivenAndBlanksNotAtAll(MemoryChecker checker) {
        assertThat(described(checker.check(SAID, List.of(" Grounded nurse", "", "...", "Grounded nurse", "\n"))))
                .containsExactly(" Grounded nurse: STATED [1]", "...: WITHOUT_EVIDENCE []");
    }

    @ParameterizedTest
    @MethodSource("checkers")
    void aBlankMessageIsNoEvidenceAndShiftsNoNumber(MemoryChecker checker) {
        assertThat(checker.check(List.of(" ", "I am a nurse."), List.of("Grounded nurse")))
                .singleElement()
                .satisfies(memory -> {
                    assertThat(memory.evidence()).containsExactly(2);
                    assertThat(memory.round()).isEqualTo(2);
                });
    }

    @Test
    void makesNoCallWithoutCandidatesOrMessages() {
        FakeClaimJudge judge = new FakeClaimJudge();
        MemoryChecker checker = MemoryChecker.of(judge);

        assertThat(checker.check(SAID, List.of())).isEmpty();
        assertThat(checker.check(SAID, List.of(" "))).isEmpty();
        assertThat(described(checker.check(List.of(), List.of("Grounded nurse"))))
                .containsExactly("Grounded nurse: WITHOUT_EVIDENCE []");
        assertThat(checker.supported(List.of(""), List.of("Grounded nurse"))).isEmpty();
        assertThat(judge.calls).hasValue(0);
        assertThat(judge.starts).hasValue(0);
    }

    @Test
    void sendsTheNewestPromptOnce() {
        ScriptedLlm model = Fakes.judge();

        MemoryChecker.of(model).check(SAID, CANDIDATES);

        assertThat(model.requests())
                .singleElement()
                .satisfies(request -> assertThat(request.text()).contains("A soft hedge", "2. I knit."));
    }

    static Stream<Llm> brokenModels() {
        String sound = Fakes.verdict(List.of(Fakes.claim("Is a nurse", "grounded", 1)));
        return Stream.of(
                request -> {
                    throw LlmException.ofCall("the server is down.");
                },
                request -> LlmReply.of(""),
                request -> LlmReply.of("It is fine."),
                request -> LlmReply.of(Fakes.verdict(List.of())),
                request -> LlmReply.of(Fakes.verdict(List.of(Fakes.claim("Is a nurse", "grounded", 3)))),
                request -> LlmReply.of(Fakes.verdict(List.of(Fakes.claim("nurse", "fine", 1)))),
                request -> LlmReply.of(sound).withFinish(LlmReply.Finish.CUT_OFF),
                request -> LlmReply.of(sound).withFinish(LlmReply.Finish.REFUSED));
    }

    @ParameterizedTest
    @MethodSource("brokenModels")
    void aFailedOrInvalidVerdictThrows(Llm model) {
        assertThatThrownBy(() -> MemoryChecker.of(model).supported(SAID, List.of("Is a nurse")))
                .isInstanceOf(LlmException.class);
    }

    @ParameterizedTest
    @MethodSource("checkers")
    void aCandidateThatIsLeftOutFailsThemAll(MemoryChecker checker) {
        assertThatThrownBy(() -> checker.supported(SAID, List.of("Grounded nurse", "Owns a yacht")))
                .isInstanceOf(LlmException.class);
    }

    @Test
    void aJudgeIsPreparedOnceForAllThreads() {
        FakeClaimJudge judge = new FakeClaimJudge();
        MemoryChecker checker = MemoryChecker.of(judge);

        List<String> kept = IntStream.range(0, 50)
                .parallel()
                .boxed()
                .flatMap(i -> checker.supported(SAID, List.of("Grounded " + i, "Fabricated " + i)).stream())
                .toList();

        assertThat(kept)
                .isEqualTo(IntStream.range(0, 50).mapToObj(i -> "Grounded " + i).toList());
        assertThat(judge.starts).hasValue(1);
    }

    @Test
    void aFailedStartIsTriedAgain() {
        MemoryChecker checker = MemoryChecker.of(new FakeClaimJudge() {
            @Override
            public void prepare(Consumer<String> progress) {
                if (starts.incrementAndGet() == 1) {
                    throw LlmException.fatal("the download failed.");
                }
            }
        });

        assertThatThrownBy(() -> checker.supported(SAID, CANDIDATES)).hasMessage("the download failed.");
        assertThat(checker.supported(SAID, CANDIDATES)).hasSize(2);
    }
}
