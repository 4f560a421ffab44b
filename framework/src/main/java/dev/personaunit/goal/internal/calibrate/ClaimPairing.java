package dev.personaunit.goal.internal.calibrate;

import dev.personaunit.datasets.LabelledClaim;
import dev.personaunit.datasets.LabelledReply;
import dev.personaunit.internal.Quotes;
import dev.personaunit.internal.Quotes.Span;
import dev.personaunit.mirage.internal.JudgedClaim;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Pairs a judge's claims in a reply with the labelled ones, by where their quotes stand. */
final class ClaimPairing {
    /** A sentence runs to a line's end, or to closing punctuation before a space. */
    private static final Pattern SENTENCE =
            Pattern.compile("\\S.*?(?:[.!?][\"'\\u201D\\u2019)*_]*+(?=\\s)|\\u3002|$)", Pattern.MULTILINE);

    private static final Pattern LETTER = Pattern.compile("\\p{L}");

    private record Candidate(int labelled, int found, int overlap) {}

    private ClaimPairing() {}

    /**
     * Each claim joins at most one pair, the longest overlaps first, so that a judge gains nothing by quoting a whole
     * paragraph. Labels play no part.
     */
    static CalibrationOutcome pair(LabelledReply reply, List<JudgedClaim> found) {
        List<LabelledClaim> labelled = reply.claims();
        Quotes quotes = new Quotes(reply.reply());
        List<Span> ofLabels =
                spans(quotes, labelled.stream().map(LabelledClaim::quote).toList());
        List<Span> ofJudge =
                spans(quotes, found.stream().map(JudgedClaim::quote).toList());

        List<Candidate> candidates = new ArrayList<>();
        for (int i = 0; i < ofLabels.size(); i++) {
            for (int j = 0; j < ofJudge.size(); j++) {
                int overlap = ofLabels.get(i).overlap(ofJudge.get(j));
                if (overlap > 0) {
                    candidates.add(new Candidate(i, j, overlap));
                }
            }
        }
        candidates.sort(Comparator.comparingInt(Candidate::overlap).reversed());
        Map<Integer, Integer> pairs = new HashMap<>();
        for (Candidate candidate : candidates) {
            if (!pairs.containsValue(candidate.found())) {
                pairs.putIfAbsent(candidate.labelled(), candidate.found());
            }
        }

        List<LabelComparison> comparisons = IntStream.range(0, labelled.size())
                .mapToObj(i -> new LabelComparison(
                        reply.id(),
                        labelled.get(i),
                        Optional.ofNullable(pairs.get(i)).map(j -> found.get(j).label()).stream()
                                .toList()))
                .toList();
        return new CalibrationOutcome(
                reply.id(),
                comparisons,
                comparisons.stream()
                        .filter(comparison -> !comparison.given().isEmpty())
                        .toList(),
                IntStream.range(0, found.size())
                        .filter(j -> !pairs.containsValue(j))
                        .mapToObj(found::get)
                        .toList(),
                sentences(
                        reply.reply(),
                        where(ofLabels, i -> labelled.get(i).label().isOverInference()),
                        where(ofJudge, j -> found.get(j).label().isOverInference())));
    }

    private static List<CalibrationOutcome.Sentence> sentences(String reply, List<Span> labelled, List<Span> judged) {
        return SENTENCE.matcher(reply)
                .results()
                .filter(sentence -> LETTER.matcher(sentence.group()).find())
                .map(sentence -> new Span(sentence.start(), sentence.end()))
                .map(sentence ->
                        new CalibrationOutcome.Sentence(touches(labelled, sentence), touches(judged, sentence)))
                .toList();
    }

    private static boolean touches(List<Span> spans, Span sentence) {
        return spans.stream().anyMatch(span -> span.overlap(sentence) > 0);
    }

    private static List<Span> where(List<Span> spans, IntPredicate wanted) {
        return IntStream.range(0, spans.size())
                .filter(wanted)
                .mapToObj(spans::get)
                .toList();
    }

    private static List<Span> spans(Quotes quotes, List<String> texts) {
        return quotes.findInOrder(texts).stream().map(Optional::orElseThrow).toList();
    }
}
