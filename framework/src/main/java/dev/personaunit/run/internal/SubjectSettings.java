package dev.personaunit.run.internal;

import dev.personaunit.internal.Prompts;
import dev.personaunit.llm.internal.ModelSettings;
import dev.personaunit.llm.internal.ProviderModel;
import dev.personaunit.subject.internal.ProductSubject;
import dev.personaunit.subject.internal.RunnableSubject;
import dev.personaunit.subject.internal.SubjectWrapper;

/** What a suite says of its subject, apart from the system prompt. */
final class SubjectSettings {
    private SubjectSettings() {}

    static ModelSettings of(RunnableSubject subject, Prompts prompts) {
        if (subject instanceof SubjectWrapper wrapper) {
            return of(wrapper.wrapped(), prompts).with("technique", wrapper.technique());
        }
        ModelSettings settings = subject instanceof ProductSubject product
                ? ModelSettings.NONE
                        .with(ModelSettings.PRODUCT, product.name())
                        .with(ModelSettings.FINGERPRINT, product.fingerprint())
                : ModelSettings.of(ProviderModel.inEdition(subject.asModel(), prompts.edition()));
        // These change what the subject is sent, just as its own prompt does.
        return settings.withAll(prompts.replacedOf(prompts.replaced().stream()))
                .with("edition", prompts.edition().number());
    }
}
