package dev.personaunit.localjudge;

import dev.personaunit.internal.Text;
import dev.personaunit.llm.LlmException;
import java.util.ArrayList;
import java.util.List;

/** What the model reads at once: a user's facts, and then some sentences. {@code training/examples.py} does the same. */
final class Passage {
    /** Sentences are added up to this many tokens, which is about the length of the passages that it learned from. */
    private static final int USUAL_TOKENS = 160;

    /** The start mark, and "The user says:". */
    private static final List<Long> OPENING = List.of(0L, 133L, 3018L, 161L, 35L);

    private static final long SEPARATOR = 2;

    private record Span(int start, int end) {}

    private final Encoder encoder;
    private final List<Long> tokens = new ArrayList<>(OPENING);
    private final List<Span> facts = new ArrayList<>();
    private final List<Span> clauses = new ArrayList<>();

    private Passage(Encoder encoder, List<List<Long>> ofFacts) {
        this.encoder = encoder;
        ofFacts.forEach(fact -> facts.add(append(fact)));
        append(List.of(SEPARATOR, SEPARATOR));
    }

    /** A verdict for each clause of these sentences, in their order. */
    static List<Verdict> judge(Encoder encoder, List<String> facts, List<List<Clause>> sentences) {
        List<List<Long>> ofFacts =
                facts.stream().map(Clause::readable).map(encoder::tokens).toList();
        int room = Encoder.WINDOW - new Passage(encoder, ofFacts).tokens.size() - 1;
        List<Passage> passages = new ArrayList<>();
        int left = 0;
        for (List<Clause> sentence : sentences) {
            List<List<Long>> ofClauses =
                    sentence.stream().map(Clause::text).map(encoder::tokens).toList();
            int length = ofClauses.stream().mapToInt(List::size).sum();
            if (length > room) {
                throw LlmException.ofCall("the local judge reads " + Encoder.WINDOW
                        + " tokens at once, and the user's facts"
                        + " with the sentence that begins \""
                        + Text.excerpt(sentence.get(0).text(), 60) + "\" have "
                        + (Encoder.WINDOW - room + length) + ". Shorten the facts, or judge with a language model.");
            }
            if (length > left) {
                passages.add(new Passage(encoder, ofFacts));
                left = Math.min(USUAL_TOKENS, room);
            }
            Passage last = passages.get(passages.size() - 1);
            ofClauses.forEach(clause -> last.clauses.add(last.append(clause)));
            left -= length;
        }
        return passages.stream().flatMap(passage -> passage.verdicts().stream()).toList();
    }

    private Span append(List<Long> more) {
        tokens.addAll(more);
        return new Span(tokens.size() - more.size(), tokens.size());
    }

    private List<Verdict> verdicts() {
        append(List.of(SEPARATOR));
        float[][] states = encoder.states(tokens);
        List<float[]> ofFacts = facts.stream().map(fact -> mean(states, fact)).toList();
        return clauses.stream()
                .map(clause -> mean(states, clause))
                .map(clause -> Verdict.of(
                        Head.TRAINED.scores(clause, clauses.size() == 1 ? states[0] : null),
                        ofFacts.stream()
                                .mapToDouble(fact -> cosine(clause, fact))
                                .toArray()))
                .toList();
    }

    private static float[] mean(float[][] states, Span span) {
        float[] mean = new float[states[0].length];
        for (int token = span.start(); token < span.end(); token++) {
            for (int i = 0; i < mean.length; i++) {
                mean[i] += states[token][i] / (span.end() - span.start());
            }
        }
        return mean;
    }

    private static double cosine(float[] one, float[] other) {
        return Head.dot(one, other) / Math.sqrt(Head.dot(one, one) * Head.dot(other, other));
    }
}
