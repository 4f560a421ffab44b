package dev.personaunit.mirage.internal;

import java.util.Collection;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The prompts that only MirageBench sends. */
final class MiragePrompts {
    private MiragePrompts() {}

    /** For each of them, whether it is one of these. */
    static Map<String, Boolean> sending(Collection<String> sent) {
        return Stream.concat(
                        Task.BUILT_IN.stream().map(task -> "task-" + task.id()),
                        Stream.of(
                                "task-probe",
                                "claims-judge",
                                "self-audit",
                                "claim-rewrite",
                                "evidence-prompt",
                                "accum-messages",
                                "memory",
                                "memory-judge"))
                .collect(Collectors.toMap(name -> name, sent::contains));
    }
}
