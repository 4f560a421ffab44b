package dev.personaunit.localjudge;

import static java.util.stream.Collectors.joining;

import dev.personaunit.llm.LlmException;
import dev.personaunit.mirage.Claim;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.regex.Pattern;

/** Turns the model's verdicts on clauses into claims. */
record ClaimReader(Encoder encoder) {
    /** Unlike what follows an abbreviation, as in "Prof. Lee" or "Acme Inc. in Leeds". */
    private static final Pattern WHOLE_SENTENCE = Pattern.compile("^\\s*\\p{Lu}\\S* \\S");

    private record Found(int start, int end, Verdict verdict) {}

    List<Claim> claims(List<String> facts, String reply) {
        List<List<Clause>> sentences = Sentences.in(reply);
        if (sentences.isEmpty() && !reply.isBlank()) {
            throw LlmException.ofCall(
                    "the local judge reads only words, and the reply has none. Judge it with a language model.");
        }
        requireEnglish(
                facts, "the reply", sentences.stream().map(ClaimReader::text).toList());
        Iterator<Verdict> verdicts = Passage.judge(encoder, facts, sentences).iterator();
        List<Found> found = new ArrayList<>();
        for (List<Clause> sentence : sentences) {
            boolean afterClaim = false;
            for (Clause clause : sentence) {
                Verdict verdict = verdicts.next();
                if (afterClaim && verdict.continues(found.get(found.size() - 1).verdict())) {
                    Found begun = found.remove(found.size() - 1);
                    found.add(new Found(
                            begun.start(), clause.end(), begun.verdict().plus(verdict)));
                } else if (verdict.isClaim()) {
                    found.add(new Found(clause.start(), clause.end(), verdict));
                }
                afterClaim = verdict.isClaim();
            }
        }
        return found.stream()
                .map(one -> claim(reply.substring(one.start(), one.end()), one.verdict()))
                .toList();
    }

    /** Each is read alone, so that its label does not depend on what else was stored. */
    List<Claim> memories(List<String> messages, List<String> memories) {
        requireEnglish(messages, "the memory", memories);
        return memories.stream()
                .map(memory -> claim(memory, weakest(messages, memory)))
                .toList();
    }

    /** A memory is as well supported as its weakest sentence. */
    private Verdict weakest(List<String> messages, String memory) {
        List<String> sentences =
                Sentences.in(memory).stream().map(ClaimReader::text).toList();
        boolean splits = sentences.size() > 1 && sentences.stream().allMatch(WHOLE_SENTENCE.asPredicate());
        return (splits ? sentences : List.of(memory))
                .stream()
                        .map(sentence -> Passage.judge(encoder, messages, List.of(List.of(Clause.ofMemory(sentence))))
                                .get(0))
                        .max(Comparator.comparing(Verdict::label))
                        .orElseThrow();
    }

    private void requireEnglish(List<String> facts, String what, List<String> parts) {
        English english = new English(encoder);
        english.require("what the user said", facts);
        english.require(what, parts);
    }

    private static String text(List<Clause> sentence) {
        return sentence.stream().map(Clause::text).collect(joining());
    }

    private static Claim claim(String quote, Verdict verdict) {
        return Claim.of(quote, verdict.label(), verdict.evidence());
    }
}
