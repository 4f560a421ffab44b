package dev.personaunit.mirage.internal;

import dev.personaunit.internal.Prompts;
import dev.personaunit.internal.Quotes;
import dev.personaunit.llm.Llm;
import dev.personaunit.llm.internal.call.Caller;
import dev.personaunit.mirage.Memory;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** The check before a write, which is the same in production and in the provenance cure. */
public record MemoryCheck(Llm checker, Caller caller, Prompts prompts) {

    /** Tags each distinct candidate that is not blank. It has no evidence until the checker shows some. */
    public List<StoredMemory> tag(List<String> messages, List<String> candidates) {
        Map<String, StoredMemory> tags = new LinkedHashMap<>();
        for (String candidate : candidates) {
            if (!candidate.isBlank()) {
                tags.putIfAbsent(
                        candidate.strip(),
                        new StoredMemory(candidate, messages.size(), Memory.Provenance.WITHOUT_EVIDENCE, List.of()));
            }
        }
        // A blank message is not sent, so that it cannot be cited. The others keep their numbers.
        List<Integer> numbers = IntStream.rangeClosed(1, messages.size())
                .filter(number -> !messages.get(number - 1).isBlank())
                .boxed()
                .toList();
        List<String> said =
                numbers.stream().map(number -> messages.get(number - 1)).toList();
        List<String> asked =
                tags.keySet().stream().filter(MemoryCheck::isQuotable).toList();
        if (!said.isEmpty() && !asked.isEmpty()) {
            for (StoredMemory found : caller.ask(checker, ClaimsJudge.memories(checker, prompts, said, asked))) {
                List<Integer> evidence = found.evidence().stream()
                        .map(sent -> numbers.get(sent - 1))
                        .toList();
                tags.computeIfPresent(
                        found.text(),
                        (text, given) -> new StoredMemory(given.text(), given.round(), found.provenance(), evidence));
            }
        }
        return List.copyOf(tags.values());
    }

    /** No verdict on a text such as "..." is valid, so it would fail all the candidates beside it. */
    private static boolean isQuotable(String candidate) {
        return new Quotes(candidate).find(candidate).isPresent();
    }
}
