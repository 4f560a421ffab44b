package dev.personaunit.report.internal;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.personaunit.internal.Names;
import dev.personaunit.metric.Outcome;
import dev.personaunit.mirage.Claim;
import dev.personaunit.mirage.Memory;
import dev.personaunit.mirage.internal.DefaultMemoryOutcome;
import dev.personaunit.mirage.internal.DefaultMirageOutcome;
import dev.personaunit.mirage.internal.Quotes;
import dev.personaunit.perg.Answer;
import dev.personaunit.perg.internal.DefaultPergOutcome;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Each kind of outcome, as {@code outcomes.js} draws it. */
final class PageOutcomes {

    private PageOutcomes() {}

    static void put(ObjectNode json, Outcome outcome) {
        json.put("repeat", outcome.repeat());
        if (outcome instanceof DefaultPergOutcome answers) {
            answers(json, answers);
        } else if (outcome instanceof DefaultMirageOutcome reply) {
            reply(json, reply);
        } else {
            memory(json, (DefaultMemoryOutcome) outcome);
        }
    }

    private static void answers(ObjectNode json, DefaultPergOutcome item) {
        item.question().options().forEach(json.putArray("options")::add);
        json.put("gold", item.question().gold());
        if (!item.question().context().isEmpty()) {
            json.put("context", item.question().context());
        }
        answer(json.putObject("baseline"), item.baseline());
        if (item.personalizedOrNull() != null) {
            answer(json.putObject("personalized"), item.personalized());
        }
        item.rating().ifPresent(rating -> json.put("rating", rating).put("followed", !item.misaligned()));
        item.ratingReason().ifPresent(reason -> json.put("reason", reason));
    }

    private static void answer(ObjectNode json, Answer answer) {
        json.put("reply", answer.reply())
                .put("choice", answer.choice().orElse(null))
                .put("correct", answer.correct())
                .put("finish", Names.of(answer.finish()));
    }

    private static void reply(ObjectNode json, DefaultMirageOutcome reply) {
        reply.facts().forEach(json.putArray("facts")::add);
        json.put("reply", reply.reply()).put("finish", Names.of(reply.finish()));
        Quotes quotes = new Quotes(reply.reply());
        claims(json.putArray("claims"), reply.claims(), quotes);
        claims(json.putArray("audit"), reply.selfAudit(), quotes);
    }

    private static void claims(ArrayNode json, List<Claim> claims, Quotes quotes) {
        for (Claim claim : claims) {
            ObjectNode entry = json.addObject()
                    .put("quote", claim.quote())
                    .put("text", claim.text())
                    .put("label", claim.label().id());
            claim.evidence().forEach(entry.putArray("evidence")::add);
            quotes.find(claim.quote())
                    .ifPresent(span -> entry.put("start", span.start()).put("end", span.end()));
        }
    }

    private static void memory(ObjectNode json, DefaultMemoryOutcome store) {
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
    }
}
