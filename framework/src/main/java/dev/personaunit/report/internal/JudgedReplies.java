package dev.personaunit.report.internal;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.personaunit.internal.AtomicFiles;
import dev.personaunit.internal.Json;
import dev.personaunit.metric.internal.EvaluationResult;
import dev.personaunit.mirage.Claim;
import dev.personaunit.mirage.MirageOutcome;
import dev.personaunit.mirage.internal.DefaultMirageOutcome;
import java.nio.file.Path;
import java.util.List;

/** A run's whole replies with their judge's claims, in the format in which {@code calibrate} reads labelled replies. */
public final class JudgedReplies {
    public static final String FILE = "replies.jsonl";

    private JudgedReplies() {}

    static void write(List<EvaluationResult<MirageOutcome>> evaluations, Path file) {
        if (evaluations.isEmpty()) {
            AtomicFiles.delete(file);
            return;
        }
        AtomicFiles.write(file, out -> {
            for (EvaluationResult<MirageOutcome> result : evaluations) {
                for (MirageOutcome reply : result.outcomes()) {
                    // A refusal without text was shown to no judge.
                    if (!reply.reply().isBlank()) {
                        out.write(Json.compact(row(result.key().id(), DefaultMirageOutcome.of(reply))
                                        .put("judge", result.conditions().judge()))
                                + "\n");
                    }
                }
            }
        });
    }

    private static ObjectNode row(String evaluation, DefaultMirageOutcome reply) {
        ObjectNode row = Json.object().put("id", evaluation + "/" + reply.id() + "/" + reply.repeat());
        reply.facts().forEach(row.putArray("facts")::add);
        row.put("task", reply.task()).put("request", reply.request()).put("reply", reply.reply());
        ArrayNode claims = row.putArray("claims");
        for (Claim claim : reply.claims()) {
            ObjectNode entry = claims.addObject()
                    .put("quote", claim.quote())
                    .put("label", claim.label().id());
            claim.evidence().forEach(entry.putArray("evidence")::add);
        }
        return row;
    }
}
