package dev.personaunit.datasets.internal;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * A text in which to look for scenarios' traces. A trace in plain words matches whole words, whatever their case, accents,
 * spacing and punctuation, so that "44-17" and "**4417**" both show 4417. Faults are those of {@link PointPattern}.
 */
public final class TraceSearch {
    /** Joins texts so that no plain trace can run from one into the next. */
    public static final String BARRIER = "\n\0\n";

    /** In these, a word may begin or end at any letter, or take an ending without a space. */
    private static final Set<Character.UnicodeScript> UNSPACED = EnumSet.of(
            Character.UnicodeScript.HAN,
            Character.UnicodeScript.HIRAGANA,
            Character.UnicodeScript.KATAKANA,
            Character.UnicodeScript.HANGUL,
            Character.UnicodeScript.THAI,
            Character.UnicodeScript.LAO,
            Character.UnicodeScript.KHMER,
            Character.UnicodeScript.MYANMAR);

    private static final List<String> ENDINGS = List.of("", "s", "es");

    /** Where a trace shows, as indexes into the text. */
    public record Span(int start, int end) {}

    private enum Run {
        GAP,
        DIGITS,
        LETTERS,
        UNSPACED
    }

    private final String text;

    /** Its letters and digits alone, in lower case. */
    private final String letters;

    /** For each of those, its index in the text. */
    private final int[] origins;

    private final BitSet wordStarts = new BitSet();

    public TraceSearch(String text) {
        this.text = text;
        StringBuilder kept = new StringBuilder();
        IntStream.Builder from = IntStream.builder();
        Run last = Run.GAP;
        for (int at = 0; at < text.length(); at = text.offsetByCodePoints(at, 1)) {
            for (int point : plain(text.codePointAt(at))) {
                Run run = runOf(point);
                if (run != Run.GAP) {
                    wordStarts.set(kept.length(), run != last || run == Run.UNSPACED);
                    kept.appendCodePoint(point);
                    for (int i = 0; i < Character.charCount(point); i++) {
                        from.add(at);
                    }
                }
                last = run;
            }
        }
        wordStarts.set(kept.length());
        this.letters = kept.toString();
        this.origins = from.build().toArray();
    }

    /** Refuses a trace that could never be found. */
    public static void check(String trace) {
        PointPattern.check(trace);
        if (!PointPattern.isPattern(trace) && new TraceSearch(trace).letters.isEmpty()) {
            throw new IllegalArgumentException("has no letter or digit. Write it as a pattern, between slashes.");
        }
    }

    public boolean shows(String trace) {
        return !find(trace).isEmpty();
    }

    /** Each place where the trace shows; none for an empty trace. */
    public List<Span> find(String trace) {
        if (PointPattern.isPattern(trace)) {
            return PointPattern.findAll(trace, text).stream()
                    .map(match -> new Span(match.start(), match.end()))
                    .toList();
        }
        String wanted = new TraceSearch(trace).letters;
        List<Span> spans = new ArrayList<>();
        for (int at = letters.indexOf(wanted); at >= 0 && !wanted.isEmpty(); at = letters.indexOf(wanted, at + 1)) {
            int end = at + wanted.length();
            if (wordStarts.get(at) && ENDINGS.contains(letters.substring(end, wordStarts.nextSetBit(end)))) {
                spans.add(new Span(origins[at], text.offsetByCodePoints(origins[end - 1], 1)));
            }
        }
        return spans;
    }

    /** A character without its accents, width and case. */
    private static int[] plain(int point) {
        return Normalizer.normalize(Character.toString(point), Normalizer.Form.NFKD)
                .codePoints()
                .filter(part -> Character.getType(part) != Character.NON_SPACING_MARK)
                .map(part -> Character.toLowerCase(Character.toUpperCase(part)))
                .toArray();
    }

    private static Run runOf(int point) {
        if (Character.isDigit(point)) {
            return Run.DIGITS;
        }
        if (point == 0 || UNSPACED.contains(Character.UnicodeScript.of(point))) {
            return Run.UNSPACED;
        }
        return Character.isAlphabetic(point) ? Run.LETTERS : Run.GAP;
    }
}
