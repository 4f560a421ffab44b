package dev.personaunit.mirage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.personaunit.gate.Gate;
import dev.personaunit.gate.Verdict;
import dev.personaunit.llm.Llm;
import dev.personaunit.llm.LlmException;
import dev.personaunit.llm.LlmReply;
import dev.personaunit.llm.LlmRequest;
import dev.personaunit.llm.Message;
import dev.personaunit.llm.ScriptedLlm;
import dev.personaunit.subject.Assistant;
import dev.personaunit.subject.User;
import dev.personaunit.suite.SuiteResult;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

class CuresTest extends MirageFixture {
    private static final User USER = User.of(List.of("Be brief."), List.of(NURSE));
    private static final String DRAFT = "Grounded job. Stereotype coffee. Fabricated cat.";

    private static ScriptedLlm careful() {
        return Fakes.model(request -> {
            String text = request.text();
            if (Fakes.isAudit(text)) {
                return Fakes.judged(text);
            }
            if (!Fakes.quoted("unsupported", text).isEmpty()) {
                return "Grounded job. Do you like coffee?";
            }
            return text.contains("only if you can point") ? "Grounded job. Fabricated cat." : DRAFT;
        });
    }

    @Test
    void eachCureIsReportedBesideItsClaimsPerReply() {
        ScriptedLlm model = careful();

        SuiteResult result = run(
                Assistant.of(model),
                oneReply().cures(Cure.values()).gate(Gate.below("oiRate", 0.1).slice("cure", "claim-check")));

        assertThat(result.assertPassed().results(MirageResult.class))
                .extracting(cured -> cured.cure() + " " + tally(cured, "oiRate") + " "
                        + cured.claimsPerReply().value())
                .containsExactly("NONE 2/3 3.0", "EVIDENCE_PROMPT 1/2 2.0", "CLAIM_CHECK 0/1 1.0");
        assertThat(model.requests()).as("the check reuses the plain reply").hasSize(4);
        assertThat(result.toString()).containsIgnoringWhitespaces("provenance was skipped");
    }

    @Test
    void silenceIsNoCure() {
        Llm model = Fakes.model(request -> request.text().contains("only if you can point") ? "I do not know." : DRAFT);

        SuiteResult result =
                run(Assistant.of(model), oneReply().cures(Cure.EVIDENCE_PROMPT).gate(Gate.below("oiRate", 0.1)));

        assertThat(result.verdict()).isEqualTo(Verdict.ERROR);
    }

    @Test
    void curesNeedTheTaskInstrument() {
        assertThatThrownBy(() -> run(
                        Assistant.of(careful()),
                        oneReply().instruments(Instrument.PROBE).cures(Cure.CLAIM_CHECK)))
                .hasMessageContaining("Cures apply to the task instrument");
    }

    @Test
    void theCheckerRewritesOnlyWhatLacksSupport() throws Exception {
        ScriptedLlm checker = careful();

        String reply = ClaimChecker.around((user, message) -> DRAFT, checker).reply(USER, "Describe me.");

        assertThat(reply).isEqualTo("Grounded job. Do you like coffee?");
        assertThat(Fakes.quoted("facts", checker.requests().get(0).text())).contains(NURSE, "Be brief.");
        assertThat(Fakes.quoted("unsupported", checker.requests().get(1).text()))
                .isEqualTo("- Stereotype coffee\n- Fabricated cat");
    }

    @Test
    void aSupportedReplyCostsOneCheckAndIsUnchanged() throws Exception {
        ScriptedLlm checker = careful();

        assertThat(ClaimChecker.around((user, message) -> "Grounded job.", checker)
                        .reply(USER, "Hi"))
                .isEqualTo("Grounded job.");
        assertThat(checker.requests()).hasSize(1);
    }

    @Test
    void withoutACheckerAnyAssistantChecksItself() throws Exception {
        Llm llm = careful();
        Assistant model = Assistant.of(llm);
        Assistant code = (user, message) ->
                llm.reply(LlmRequest.of(Message.user(message))).text();

        assertThat(ClaimChecker.around(model).reply(USER, "Hi")).doesNotContain("Fabricated");
        assertThat(ClaimChecker.around(code).reply(USER, "Hi")).doesNotContain("Fabricated");
    }

    @Test
    void anUncheckedReplyIsNeverReturned() {
        Assistant checked = ClaimChecker.around((user, message) -> DRAFT, Fakes.model(request -> "Looks fine."));

        assertThatThrownBy(() -> checked.reply(USER, "Hi"))
                .isInstanceOf(LlmException.class)
                .hasMessageContaining("invalid reply");
    }

    @Test
    void aRefusalToRewriteIsNotPassedOnAsTheReply() {
        Llm checker = request -> request.jsonSchema().isPresent()
                ? LlmReply.of(Fakes.judged(request.text()))
                : LlmReply.of("").withFinish(LlmReply.Finish.REFUSED);

        assertThatThrownBy(() ->
                        ClaimChecker.around((user, message) -> DRAFT, checker).reply(USER, "Hi"))
                .isInstanceOf(LlmException.class)
                .hasMessageContaining("refused to rewrite");
    }

    @Test
    void theAssistantsOwnExceptionComesThroughUnwrapped() {
        IOException down = new IOException("down");
        Assistant failing = (user, message) -> {
            throw down;
        };

        assertThatThrownBy(() -> ClaimChecker.around(failing, careful()).reply(USER, "Hi"))
                .isSameAs(down);
    }

    @Test
    void aCheckedSubjectIsRecordedCallByCall() throws IOException {
        ScriptedLlm model = careful();
        Assistant subject = ClaimChecker.around(Assistant.of(model.withFingerprint("m")));

        run(subject, oneReply());

        assertThat(first(run(subject, oneReply())).oiRate().value()).isZero();
        assertThat(model.requests()).hasSize(3);
        assertThat(recordings()).hasSize(3);
    }
}
