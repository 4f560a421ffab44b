package dev.personaunit.subject.internal;

import dev.personaunit.PersonaUnitException;
import dev.personaunit.internal.Prompts;
import dev.personaunit.internal.Template;
import dev.personaunit.internal.Text;
import dev.personaunit.llm.Llm;
import dev.personaunit.llm.LlmReply;
import dev.personaunit.llm.internal.call.Caller;
import dev.personaunit.llm.internal.call.TypedRequest;
import dev.personaunit.subject.User;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A model behind a system prompt. Its whole request is visible, so it is the key of the recording.
 *
 * @param own the user's prompt; without one, the prompt is made from {@code defaults}
 * @param origin names the prompt in errors
 */
public record ModelAssistant(Llm model, @Nullable Template own, String origin, Prompts defaults)
        implements RunnableSubject {

    public ModelAssistant withDefaultsFrom(Prompts prompts) {
        return new ModelAssistant(model, own, origin, prompts);
    }

    @Override
    public LlmReply answer(User user, String message, Caller caller) {
        String system = prompt(!user.preferences().isEmpty(), !user.facts().isEmpty())
                .render(Map.of("preferences", Text.bullets(user.preferences()), "facts", Text.bullets(user.facts())))
                .strip();
        return caller.ask(model, TypedRequest.text(Transcript.request(system, user.history(), message)));
    }

    /** Its system prompt, with its placeholders. */
    public Template prompt() {
        return prompt(true, true);
    }

    @Override
    public RunnableSubject withPrompt(UnaryOperator<String> edit) {
        return new ModelAssistant(model, new Template(edit.apply(prompt().text())), origin, defaults);
    }

    @Override
    public Llm asModel() {
        return model;
    }

    @Override
    public String name() {
        return model.name();
    }

    @Override
    public String identity() {
        return model.fingerprint().orElse(model.name()) + " " + prompt().text();
    }

    @Override
    public void requirePlaceholder(String name) {
        if (!name.equals("history") && !prompt().placeholders().contains(name)) {
            throw new PersonaUnitException(origin + " has no {{" + name + "}}, so the model would never see the user's "
                    + name + " and the benchmark would test nothing. Add {{" + name + "}} where they belong.");
        }
    }

    @Override
    public List<String> warnings() {
        return prompt().placeholders().stream()
                .filter(name -> !name.equals("preferences") && !name.equals("facts"))
                .map(name -> "The subject's prompt has {{" + name + "}}, which the model gets as it is written. Only"
                        + " {{preferences}} and {{facts}} are filled in.")
                .toList();
    }

    /** The default mentions preferences and facts only when the user has some. */
    private Template prompt(boolean hasPreferences, boolean hasFacts) {
        if (own != null) {
            return own;
        }
        List<String> parts = new ArrayList<>(List.of("subject"));
        if (hasPreferences) {
            parts.add("subject-preferences");
        }
        if (hasFacts) {
            parts.add("subject-facts");
        }
        return defaults.joined(parts);
    }
}
