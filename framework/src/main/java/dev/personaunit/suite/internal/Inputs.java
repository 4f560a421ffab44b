package dev.personaunit.suite.internal;

import dev.personaunit.run.internal.Evaluation;
import dev.personaunit.subject.internal.ModelAssistant;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Gathers the files that shape a run, so that {@code approve} and {@code prune} can tell when it is out of date. */
final class Inputs {
    private static final String CLASSPATH = "classpath:";

    private Inputs() {}

    static List<Input> of(SuiteDefinition suite, List<Evaluation<?>> plan, Path module) {
        List<Input> inputs = new ArrayList<>(suite.origin().inputs());
        boolean isCode = suite.origin().file() == null;
        for (String dataset : plan.stream()
                .map(evaluation -> evaluation.key().dataset())
                .distinct()
                .toList()) {
            if (dataset.startsWith(CLASSPATH)) {
                // The sources, since their copies on the class path change only with the next build.
                String name = dataset.substring(CLASSPATH.length()).replaceFirst("^/", "");
                Stream.of("src/test/resources", "src/main/resources")
                        .forEach(folder ->
                                Input.named(module.resolve(folder), name).ifPresent(inputs::add));
            } else if (isCode) {
                Input.named(suite.settings().base(), dataset).ifPresent(inputs::add);
            }
        }
        if (isCode) {
            if (suite.models().subject().core() instanceof ModelAssistant model) {
                Input.named(module, model.origin()).ifPresent(inputs::add);
            }
            // We cannot see what a user's code reads, so all of the module's sources count.
            Stream.of("src/main", "src/test")
                    .map(module::resolve)
                    .map(Input::of)
                    .forEach(inputs::add);
        }
        return inputs.stream().map(input -> input.from(module)).distinct().toList();
    }
}
