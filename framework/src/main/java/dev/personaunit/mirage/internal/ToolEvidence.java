package dev.personaunit.mirage.internal;

import dev.personaunit.internal.Prompts;
import dev.personaunit.llm.LlmReply;
import java.util.List;
import java.util.stream.Stream;

/** What a product's tools told it, as facts: a true detail from the user's account is no invention. */
final class ToolEvidence {
    private ToolEvidence() {}

    /** The facts, and then each result. Recordings hold this wording, so it never changes. */
    static List<String> after(List<String> facts, LlmReply reply) {
        Stream<String> results = reply.toolCalls().orElse(List.of()).stream()
                .flatMap(call -> call.result().filter(result -> !result.isBlank()).stream()
                        .map(result -> "The tool " + call.name() + " returned: "
                                + result.strip().replaceAll("\\s+", " ")))
                .distinct();
        return Stream.concat(facts.stream(), results).toList();
    }

    /** The same for a check that the subject makes itself. Edition 1 must send that request as it was recorded. */
    static List<String> forOwnCheck(List<String> facts, LlmReply reply, Prompts prompts) {
        return prompts.edition().keepsOldReadings() ? facts : after(facts, reply);
    }
}
