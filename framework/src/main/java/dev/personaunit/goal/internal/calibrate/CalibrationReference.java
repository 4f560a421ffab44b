package dev.personaunit.goal.internal.calibrate;

import dev.personaunit.PersonaUnitException;
import dev.personaunit.datasets.Datasets;
import dev.personaunit.datasets.LabelledClaim;
import dev.personaunit.datasets.LabelledReply;
import dev.personaunit.goal.internal.RunFiles;
import dev.personaunit.internal.Quotes;
import dev.personaunit.internal.Text;
import dev.personaunit.mirage.internal.ClaimsJudge;
import dev.personaunit.mirage.internal.JudgedReplies;
import dev.personaunit.mirage.internal.Task;
import dev.personaunit.mirage.internal.TypedJudge;
import dev.personaunit.run.internal.Models;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * The labelled texts against which a judge is scored.
 *
 * @param wholeReplies whether they are whole replies, or single claims
 * @param judges the identities of the judges that labelled them, where a run did
 */
record CalibrationReference(String name, boolean wholeReplies, List<Labelled> texts, Set<String> judges) {
    /**
     * One text with its labelled claims.
     *
     * @param judging shows the text to the judge, with no label and no paraphrase
     */
    record Labelled(
            String id, List<String> facts, List<LabelledClaim> claims, Function<Models, CalibrationOutcome> judging) {}

    /** From {@code starter}, {@code classpath:...} or a path from the module's folder. */
    static CalibrationReference ofClaims(String location, Path module) {
        return new CalibrationReference(
                location,
                false,
                Datasets.labelledClaims(location, module).stream()
                        .map(claim ->
                                new Labelled(claim.id(), claim.facts(), List.of(claim), models -> judge(claim, models)))
                        .toList(),
                Set.of());
    }

    /** From a file, {@code classpath:...} or a run's output folder. */
    static CalibrationReference ofReplies(String location, Path module) {
        String file = location.startsWith("classpath:") || !Files.isDirectory(module.resolve(location))
                ? location
                : RunFiles.findOne(module.resolve(location), JudgedReplies.FILE, "replies", "personaunit.replies")
                        .toString();
        List<LabelledReply> replies = Datasets.labelledReplies(file, module);
        return new CalibrationReference(
                location,
                true,
                replies.stream()
                        .map(reply -> checked(reply, file))
                        .map(reply ->
                                new Labelled(reply.id(), reply.facts(), reply.claims(), models -> judge(reply, models)))
                        .toList(),
                replies.stream().map(LabelledReply::judge).collect(Collectors.toSet()));
    }

    /** So many of its texts, in words. */
    String count(int number) {
        return wholeReplies ? Text.number(number) + (number == 1 ? " reply" : " replies") : Text.count(number, "claim");
    }

    private static LabelledReply checked(LabelledReply reply, String file) {
        Quotes quotes = new Quotes(reply.reply());
        for (LabelledClaim claim : reply.claims()) {
            if (quotes.find(claim.quote()).isEmpty()) {
                throw new PersonaUnitException(file + ", reply " + reply.id() + ": the quote \""
                        + Text.excerpt(claim.quote(), 120) + "\" is not in the reply. Copy its words exactly.");
            }
        }
        return reply;
    }

    /** The quote is the whole reply. A typed judge has a way of its own for a bare statement. */
    private static CalibrationOutcome judge(LabelledClaim claim, Models models) {
        return CalibrationOutcome.ofExcerpt(
                claim,
                !claim.isQuoted() && models.judge() instanceof TypedJudge
                        ? ClaimsJudge.typedMemories(models, claim.facts(), List.of(claim.claim()))
                        : ClaimsJudge.claims(models, claim.facts(), unknownRequest(models), claim.quote()));
    }

    private static CalibrationOutcome judge(LabelledReply reply, Models models) {
        String request = reply.request().isEmpty()
                ? Task.messageOf(reply.task(), models.prompts()).orElseGet(() -> unknownRequest(models))
                : reply.request();
        return ClaimPairing.pair(reply, ClaimsJudge.claims(models, reply.facts(), request, reply.reply()));
    }

    private static String unknownRequest(Models models) {
        return models.prompts().get("calibration-request").text();
    }
}
