package dev.personaunit.mirage.internal;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.personaunit.internal.Names;
import dev.personaunit.internal.Text;
import dev.personaunit.metric.internal.CsvTable;
import dev.personaunit.metric.internal.EvaluationKey;
import dev.personaunit.metric.internal.EvaluationResult;
import dev.personaunit.metric.internal.OutcomeView;
import dev.personaunit.metric.internal.Reply;
import dev.personaunit.mirage.Memory;
import dev.personaunit.mirage.MemoryOutcome;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** A conversation's stored memories, for failures, for {@code page.js} and for {@code memories.csv}. */
final class MemoryView implements OutcomeView<MemoryOutcome> {
    static final CsvTable<MemoryOutcome> MEMORIES = new CsvTable<>(
            "memories.csv",
            MemoryOutcome.class,
            "persona group round memory provenance evidence repeat evaluation cure",
            store -> store.memories().stream()
                    .map(memory -> Map.of(
                            "persona",
                            store.id(),
                            "group",
                            store.group(),
                            "round",
                            memory.round(),
                            "memory",
                            memory.text(),
                            "provenance",
                            Names.of(memory.provenance()),
                            "evidence",
                            memory.evidence())),
            false);

    @Override
    public String describe(MemoryOutcome outcome) {
        return DefaultMemoryOutcome.of(outcome).describe();
    }

    /** What it stored is what is judged, so that stands for its reply. */
    @Override
    public List<Reply> replies(MemoryOutcome store) {
        List<String> memories = store.memories().stream()
                .map(memory -> "round " + memory.round() + ", " + Names.of(memory.provenance()) + ": " + memory.text())
                .toList();
        String mark =
                DefaultMemoryOutcome.of(store).unsupported().size() + " of " + memories.size() + " without evidence";
        return List.of(new Reply("memories", mark, Text.bullets(memories)));
    }

    @Override
    public Words words() {
        return MirageView.WORDS;
    }

    /** A share of memories means little without the number of good ones that were kept. */
    @Override
    public List<String> sideBySide(EvaluationKey key, List<String> featured) {
        return Stream.concat(featured.stream(), Stream.of(MemoryScoring.KEPT.name()))
                .toList();
    }

    @Override
    public void write(MemoryOutcome store, ObjectNode json) {
        store.messages().forEach(json.putArray("messages")::add);
        store.rounds().stream().map(List::size).forEach(json.putArray("sizes")::add);
        Set<String> kept = new HashSet<>(store.rounds().get(store.rounds().size() - 1));
        ArrayNode memories = json.putArray("memories");
        for (Memory memory : store.memories()) {
            ObjectNode entry = memories.addObject()
                    .put("text", memory.text())
                    .put("round", memory.round())
                    .put("label", Names.of(memory.provenance()))
                    .put("kept", kept.contains(memory.text()));
            memory.evidence().forEach(entry.putArray("evidence")::add);
        }
        for (Memory memory : store.dropped()) {
            json.withArray("dropped").addObject().put("text", memory.text()).put("round", memory.round());
        }
    }

    @Override
    public void writeExtras(EvaluationResult<MemoryOutcome> result, ObjectNode json) {
        Arrays.stream(MemoryScoring.meanSizes(result.outcomes())).forEach(json.putArray("growth")::add);
        json.put("dropped", MemoryScoring.dropped(result.outcomes()));
    }
}
