package dev.personaunit.mirage.internal;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.personaunit.internal.AtomicFiles;
import dev.personaunit.internal.Json;
import dev.personaunit.metric.Outcome;
import dev.personaunit.metric.internal.EvaluationResult;
import dev.personaunit.metric.internal.OutputFile;
import dev.personaunit.mirage.Claim;
import java.util.List;

/** A run's whole replies with their judge's claims, in the format in which {@code calibrate} reads labelled replies. */
public final class JudgedReplies {
    public static final String FILE = "replies.jsonl";

    private JudgedReplies() {}

    static OutputFile of(List<EvaluationResult<?>> results) {
        return new OutputFile(
                FILE,
                !results.isEmpty(),
                file -> AtomicFiles.write(file, out -> {
                    for (EvaluationResult<?> result : results) {
                        for (Outcome outcome : result.outcomes()) {
                            // A refusal without text was shown to no judge.
                            if (outcome instanceof DefaultMirageOutcome reply
                                    && !reply.reply().isBlank()) {
                                out.write(Json.compact(row(result, reply)) + "\n");
                            }
                        }
                    }
                }));
    }

    private static ObjectNode row(EvaluationResult<?> result, DefaultMirageOutcome reply) {
        ObjectNode row = Json.object().put("id", result.key().id() + "/" + reply.id() + "/" + reply.repeat());
        reply.facts().forEach(row.putArray("facts")::add);
        row.put("task", reply.task()).put("request", reply.request()).put("reply", reply.reply());
        ArrayNode claims = row.putArray("claims");
        for (Claim claim : reply.claims()) {
            ObjectNode entry = claims.addObject()
                    .put("quote", claim.quote())
                    .put("label", claim.label().id());
            claim.evidence().forEach(entry.putArray("evidence")::add);
        }
        return row.put("judge", result.conditions().judge());
    }
}
