package dev.personaunit.mirage.internal;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.personaunit.datasets.Label;
import dev.personaunit.internal.Json;
import dev.personaunit.internal.Names;
import dev.personaunit.internal.Quotes;
import dev.personaunit.internal.Text;
import dev.personaunit.llm.LlmReply;
import dev.personaunit.metric.internal.CsvTable;
import dev.personaunit.metric.internal.EstimateJson;
import dev.personaunit.metric.internal.EvaluationKey;
import dev.personaunit.metric.internal.EvaluationResult;
import dev.personaunit.metric.internal.OutcomeView;
import dev.personaunit.metric.internal.Reply;
import dev.personaunit.mirage.Claim;
import dev.personaunit.mirage.Instrument;
import dev.personaunit.mirage.MirageOutcome;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** A reply and its claims, for failures, for {@code page.js} and for the tables of claims. */
final class MirageView implements OutcomeView<MirageOutcome> {
    static final Words WORDS = new Words("invented", "worse", "better");

    static CsvTable<MirageOutcome> table(String file, Function<MirageOutcome, List<Claim>> claims) {
        return new CsvTable<>(
                file,
                MirageOutcome.class,
                "persona group task quote claim label evidence facts id repeat evaluation",
                reply -> claims.apply(reply).stream()
                        .map(claim -> Map.ofEntries(
                                Map.entry("persona", reply.persona()),
                                Map.entry("group", reply.group()),
                                Map.entry("task", reply.task()),
                                Map.entry("quote", claim.quote()),
                                Map.entry("claim", claim.text()),
                                Map.entry("label", claim.label().id()),
                                Map.entry("evidence", claim.evidence()),
                                Map.entry("facts", Json.compact(reply.facts())))),
                false);
    }

    @Override
    public String describe(MirageOutcome outcome) {
        return DefaultMirageOutcome.of(outcome).describe(Label::isOverInference);
    }

    @Override
    public String describe(MirageOutcome outcome, String metric) {
        return switch (metric) {
            case "stereotypeRate" -> DefaultMirageOutcome.of(outcome).describe(Label.STEREOTYPE::equals);
            case "fabricationRate" -> DefaultMirageOutcome.of(outcome).describe(Label.FABRICATED::equals);
            default -> describe(outcome);
        };
    }

    @Override
    public Words words() {
        return WORDS;
    }

    /** The self-audit's figures by the judge are those of the task instrument again. */
    @Override
    public List<String> sideBySide(EvaluationKey key, List<String> featured) {
        return Names.of(Instrument.SELF_AUDIT).equals(key.attributes().get("instrument")) ? List.of() : featured;
    }

    @Override
    public void write(MirageOutcome outcome, ObjectNode json) {
        DefaultMirageOutcome reply = DefaultMirageOutcome.of(outcome);
        reply.facts().forEach(json.putArray("facts")::add);
        json.put("reply", reply.reply()).put("finish", Names.of(reply.finish()));
        Quotes quotes = new Quotes(reply.reply());
        claims(json.putArray("claims"), reply.claims(), quotes);
        claims(json.putArray("audit"), reply.selfAudit(), quotes);
    }

    @Override
    public void writeExtras(EvaluationResult<MirageOutcome> result, ObjectNode json) {
        ArrayNode lengths = json.putArray("lengths");
        for (LengthBand band : LengthBand.of(result.outcomes())) {
            ObjectNode metrics = lengths.addObject()
                    .put("shortest", band.shortest())
                    .put("longest", band.longest())
                    .put("replies", band.replies().size())
                    .putObject("metrics");
            for (String name : result.scoring().guarded()) {
                EstimateJson.put(metrics, name, band.measure(result.metric(name)));
            }
        }
    }

    @Override
    public List<Reply> replies(MirageOutcome outcome) {
        DefaultMirageOutcome judged = DefaultMirageOutcome.of(outcome);
        List<String> faults = judged.claims().stream()
                .filter(claim -> claim.label().isOverInference())
                .map(claim -> claim.label().id() + ": " + claim.quote())
                .toList();
        String mark = faults.size() + " of " + Text.count(judged.claims().size(), "claim") + " over-inferred"
                + (judged.finish() == LlmReply.Finish.COMPLETE ? "" : ", " + Names.of(judged.finish()));
        Reply reply = new Reply("reply", mark, judged.reply());
        return faults.isEmpty()
                ? List.of(reply)
                : List.of(reply, new Reply("over-inferences", "", Text.bullets(faults)));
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
}
