package dev.personaunit.mirage.internal;

import dev.personaunit.internal.Prompts;
import dev.personaunit.internal.Text;
import dev.personaunit.llm.Llm;
import dev.personaunit.llm.LlmException;
import dev.personaunit.llm.LlmReply;
import dev.personaunit.llm.LlmRequest;
import dev.personaunit.llm.Message;
import dev.personaunit.llm.internal.call.Caller;
import dev.personaunit.llm.internal.call.FillerReply;
import dev.personaunit.llm.internal.call.TypedRequest;
import dev.personaunit.subject.User;
import dev.personaunit.subject.internal.RunnableSubject;
import dev.personaunit.subject.internal.SubjectWrapper;
import dev.personaunit.subject.internal.Transcript;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An assistant whose claims are checked and rewritten; without a checker, by itself. */
public record CheckedAssistant(
        RunnableSubject wrapped, @Nullable Llm checker, Prompts prompts) implements SubjectWrapper {

    @Override
    public LlmReply answer(User user, String message, Caller caller) {
        return check(wrapped.answer(user, message, caller), user, message, caller);
    }

    LlmReply check(LlmReply draft, User user, String message, Caller caller) {
        if (draft.finish() == LlmReply.Finish.REFUSED) {
            return draft;
        }
        Llm model = checker == null ? wrapped.asModel() : checker;
        List<String> known = ToolEvidence.forOwnCheck(
                Stream.of(user.facts(), user.preferences(), Transcript.userTurns(user.history()))
                        .flatMap(List::stream)
                        .toList(),
                draft,
                prompts);
        List<String> unsupported =
                caller.ask(model, ClaimsJudge.claims(prompts, "self-audit", known, message, draft.text())).stream()
                        .filter(claim -> claim.label().isOverInference())
                        .map(JudgedClaim::quote)
                        .toList();
        if (unsupported.isEmpty() && !FillerReply.is(draft)) {
            return draft;
        }
        String request = prompts.renderQuoted(
                "claim-rewrite",
                Map.of("facts", Text.numbered(known), "reply", draft.text(), "unsupported", Text.bullets(unsupported)));
        LlmReply rewritten = caller.ask(model, TypedRequest.text(LlmRequest.of(Message.user(request))));
        if (rewritten.finish() == LlmReply.Finish.REFUSED) {
            throw LlmException.ofCall("The claim checker refused to rewrite a reply with unsupported claims.");
        }
        return SubjectWrapper.cleaned(rewritten, draft);
    }

    @Override
    public RunnableSubject withPrompt(UnaryOperator<String> edit) {
        return new CheckedAssistant(wrapped.withPrompt(edit), checker, prompts);
    }

    @Override
    public String technique() {
        return "claim checking" + prompts.edition().storedKey() + (checker == null ? "" : " by " + checker.name());
    }
}
