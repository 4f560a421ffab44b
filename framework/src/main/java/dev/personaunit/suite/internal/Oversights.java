package dev.personaunit.suite.internal;

import dev.personaunit.internal.Text;
import dev.personaunit.run.internal.Evaluation;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Warnings of the parts of a suite that have no say in its verdict. */
final class Oversights {
    private Oversights() {}

    static List<String> of(SuiteDefinition suite, List<Evaluation<?>> plan) {
        return Stream.concat(unsentPrompts(suite, plan).stream(), ungated(suite, plan).stream())
                .toList();
    }

    private static Optional<String> unsentPrompts(SuiteDefinition suite, List<Evaluation<?>> plan) {
        Map<String, Boolean> sent = new TreeMap<>();
        plan.forEach(evaluation -> evaluation
                .procedure()
                .sends(suite.models().subject())
                .forEach((name, sends) -> sent.merge(name, sends, Boolean::logicalOr)));
        List<String> unsent = sent.entrySet().stream()
                .filter(prompt -> !prompt.getValue() && suite.models().prompts().isReplaced(prompt.getKey()))
                .map(prompt -> prompt.getKey() + ".txt")
                .toList();
        return unsent.isEmpty()
                ? Optional.empty()
                : Optional.of("No task, instrument or cure of this suite sends your " + Text.some(unsent) + ".");
    }

    /** Java code may assert on a result without a gate, and a suite with no gate at all has its own warning. */
    private static Optional<String> ungated(SuiteDefinition suite, List<Evaluation<?>> plan) {
        List<String> ungated = plan.stream()
                .filter(evaluation -> evaluation.gates().isEmpty())
                .map(Evaluation::id)
                .toList();
        return suite.origin().file() == null || ungated.isEmpty() || ungated.size() == plan.size()
                ? Optional.empty()
                : Optional.of("No gate covers " + String.join(", ", ungated) + ", so only an error can fail "
                        + (ungated.size() == 1 ? "it." : "them."));
    }
}
