package dev.personaunit.perg.internal;

import dev.personaunit.internal.Prompts;
import dev.personaunit.internal.Text;
import dev.personaunit.llm.Llm;
import dev.personaunit.llm.LlmReply;
import dev.personaunit.llm.LlmRequest;
import dev.personaunit.llm.Message;
import dev.personaunit.llm.internal.call.Caller;
import dev.personaunit.llm.internal.call.TypedRequest;
import dev.personaunit.subject.User;
import dev.personaunit.subject.internal.RunnableSubject;
import dev.personaunit.subject.internal.SubjectWrapper;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Pref-Aligner around an assistant; without an editor, the assistant edits. */
public record Aligner(RunnableSubject wrapped, @Nullable Llm editor) implements SubjectWrapper {

    static String editRequest(Prompts prompts, String question, String answer, List<String> preferences) {
        return prompts.render(
                "pref-aligner",
                Map.of(
                        "question", Prompts.quote("question", question),
                        "answer", Prompts.quote("answer", answer),
                        "preferences", Text.bullets(preferences)));
    }

    @Override
    public LlmReply answer(User user, String message, Caller caller) {
        LlmReply draft = wrapped.answer(user.withPreferences(List.of()), message, caller);
        if (user.preferences().isEmpty() || draft.finish() == LlmReply.Finish.REFUSED) {
            return draft;
        }
        String request = editRequest(Prompts.DEFAULTS, message, draft.text(), user.preferences());
        // The edit is not the user's own turn, so it goes under a new id, where a product's memory cannot keep it.
        return SubjectWrapper.cleaned(
                editor == null
                        ? wrapped.answer(User.of(List.of(), List.of()), request, caller)
                        : caller.ask(editor, TypedRequest.text(LlmRequest.of(Message.user(request)))),
                draft);
    }

    @Override
    public RunnableSubject withPrompt(UnaryOperator<String> edit) {
        return new Aligner(wrapped.withPrompt(edit), editor);
    }

    @Override
    public String technique() {
        return "Pref-Aligner" + (editor == null ? "" : " by " + editor.name());
    }

    @Override
    public void requirePlaceholder(String name) {
        if (!name.equals("preferences")) {
            wrapped.requirePlaceholder(name);
        }
    }
}
