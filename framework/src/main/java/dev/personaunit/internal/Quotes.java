package dev.personaunit.internal;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Finds a judge's quote in a reply. Only letters and digits count, so case, spacing, Markdown and marks may differ. */
public final class Quotes {
    private static final Pattern LINK_TARGET = Pattern.compile("(?<=])\\([^()\\s]*\\)");

    /** Where a quote stands, as offsets into the reply. */
    public record Span(int start, int end) {
        /** How many characters the two share. */
        public int overlap(Span other) {
            return Math.max(0, Math.min(end, other.end) - Math.max(start, other.start));
        }
    }

    private final String reply;
    private final StringBuilder letters = new StringBuilder();
    private final List<Integer> offsets = new ArrayList<>();

    public Quotes(String reply) {
        this.reply = LINK_TARGET
                .matcher(reply)
                .replaceAll(link -> " ".repeat(link.group().length()));
        for (int at = 0; at < this.reply.length(); at = this.reply.offsetByCodePoints(at, 1)) {
            int codePoint = this.reply.codePointAt(at);
            String character = Character.toString(codePoint);
            String plain = codePoint < 128 ? character : Normalizer.normalize(character, Normalizer.Form.NFKD);
            for (int part :
                    plain.codePoints().filter(Character::isLetterOrDigit).toArray()) {
                letters.appendCodePoint(Character.toLowerCase(Character.toUpperCase(part)));
            }
            while (offsets.size() < letters.length()) {
                offsets.add(at);
            }
        }
    }

    /** Whether each text quotes the other whole. */
    public static boolean same(String one, String other) {
        return new Quotes(one).find(other).isPresent()
                && new Quotes(other).find(one).isPresent();
    }

    /** The reply, with spaces in place of these quotes wherever they stand. */
    public String without(List<String> quotes) {
        char[] rest = reply.toCharArray();
        for (String quote : quotes) {
            for (Optional<Span> span = find(quote);
                    span.isPresent();
                    span = find(quote, span.get().end())) {
                Arrays.fill(rest, span.get().start(), span.get().end(), ' ');
            }
        }
        return new String(rest);
    }

    public Optional<Span> find(String quote) {
        return find(quote, 0);
    }

    /** Where each quote stands. Claims are listed in a reply's order, so a repeated quote is sought after the last. */
    public List<Optional<Span>> findInOrder(List<String> quotes) {
        List<Optional<Span>> spans = new ArrayList<>();
        int from = 0;
        for (String quote : quotes) {
            Optional<Span> span = find(quote, from).or(() -> find(quote));
            from = span.map(found -> found.start() + 1).orElse(from);
            spans.add(span);
        }
        return spans;
    }

    private Optional<Span> find(String quote, int from) {
        String wanted = new Quotes(quote).letters.toString();
        if (wanted.isEmpty()) {
            // An emoji can make a claim too.
            int at = quote.codePoints().anyMatch(c -> Character.getType(c) == Character.OTHER_SYMBOL)
                    ? reply.indexOf(quote, from)
                    : -1;
            return at < 0 ? Optional.empty() : Optional.of(new Span(at, at + quote.length()));
        }
        for (int at = letters.indexOf(wanted); at >= 0; at = letters.indexOf(wanted, at + 1)) {
            Span span = new Span(offsets.get(at), reply.offsetByCodePoints(offsets.get(at + wanted.length() - 1), 1));
            if (span.start() >= from && !splitsWord(span.start()) && !splitsWord(span.end())) {
                return Optional.of(span);
            }
        }
        return Optional.empty();
    }

    /** "a cat" is not in "a category", nor "3" in "13". Scripts without case, often unspaced, may split anywhere. */
    private boolean splitsWord(int at) {
        if (at == 0 || at == reply.length()) {
            return false;
        }
        char before = reply.charAt(at - 1);
        char after = reply.charAt(at);
        return (hasCase(before) && hasCase(after)) || (Character.isDigit(before) && Character.isDigit(after));
    }

    private static boolean hasCase(char c) {
        return Character.isLowerCase(c) || Character.isUpperCase(c);
    }
}
