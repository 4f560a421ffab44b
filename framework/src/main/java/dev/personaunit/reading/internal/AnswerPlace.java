package dev.personaunit.reading.internal;

import dev.personaunit.datasets.Question;
import dev.personaunit.internal.Quotes.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Finds the words that the rules read as an answer, in the reply as it was given. The rules work on a text without
 * reasoning or markup, so their offsets do not hold there.
 */
public final class AnswerPlace {
    private AnswerPlace() {}

    /** Empty unless the rules read just this answer, as they may not have if a judge did. */
    public static Optional<Span> of(Question question, String reply, String answer) {
        Optional<AnswerSpan> read = question.isFreeForm()
                ? freeForm(reply, answer)
                : ChoiceReader.certainPick(reply, question.text(), question.options())
                        .filter(pick -> answer.equals(String.valueOf(pick.letter())))
                        .map(ChoiceFinder.Pick::place);
        return read.flatMap(place -> in(reply, place));
    }

    /** Empty unless the rules read a choice, whichever it is. */
    public static Optional<Span> ofChoice(String question, List<String> options, String reply) {
        return ChoiceReader.certainPick(reply, question, options).flatMap(pick -> in(reply, pick.place()));
    }

    private static Optional<AnswerSpan> freeForm(String reply, String answer) {
        String text = MarkTranslator.inEnglish(Typography.ofReply(reply));
        return Stream.concat(FinalAnswer.in(text).stream(), StatedQuantity.in(text).stream())
                .filter(found -> FreeFormReader.unwrapped(found.text()).equals(answer))
                .map(FinalAnswer::place)
                .findFirst();
    }

    /** Of the places that have these words, the one with the most of their surroundings; and of equals, the last. */
    private static Optional<Span> in(String reply, AnswerSpan place) {
        Letters given = Letters.of(reply);
        String words = Letters.of(place.words()).text();
        String before = Letters.of(place.text().substring(0, place.start())).text();
        String after = Letters.of(place.text().substring(place.end())).text();
        Span best = null;
        int most = -1;
        for (int at = given.text().indexOf(words);
                at >= 0 && !words.isEmpty();
                at = given.text().indexOf(words, at + 1)) {
            Span span = given.span(at, words.length());
            int shared = given.shared(at - 1, before, -1) + given.shared(at + words.length(), after, 1);
            if (shared >= most
                    && !PlainText.isWithinWord(reply, span.start())
                    && !PlainText.isWithinWord(reply, span.end())) {
                best = span;
                most = shared;
            }
        }
        return Optional.ofNullable(best)
                .map(span -> withSigns(
                        reply, span, FreeFormReader.unwrapped(place.words().strip())));
    }

    /** The minus of -5 and the per cent of 50% belong to the answer. */
    private static Span withSigns(String reply, Span span, String words) {
        Span core = Letters.of(words).whole();
        String lead = words.substring(0, core.start());
        String tail = words.substring(core.end());
        return new Span(
                span.start() - (reply.startsWith(lead, span.start() - lead.length()) ? lead.length() : 0),
                span.end() + (reply.startsWith(tail, span.end()) ? tail.length() : 0));
    }

    /** A text's letters and digits, which survive the removal of markup, with the offset of each. */
    private record Letters(String text, List<Integer> offsets) {
        /** Bounds the work on a model stuck in a loop. */
        private static final int MOST_COMPARED = 200;

        static Letters of(String source) {
            StringBuilder text = new StringBuilder();
            List<Integer> offsets = new ArrayList<>();
            for (int at = 0; at < source.length(); at++) {
                char c = source.charAt(at);
                if (Character.isLetterOrDigit(c)) {
                    text.append(
                            c < 0x80 ? c : Typography.plain(String.valueOf(c)).charAt(0));
                    offsets.add(at);
                }
            }
            return new Letters(text.toString(), offsets);
        }

        Span span(int from, int length) {
            return new Span(offsets.get(from), offsets.get(from + length - 1) + 1);
        }

        Span whole() {
            return span(0, text.length());
        }

        /** How far the other text agrees with this one, going from an index forwards (1) or backwards (-1). */
        int shared(int from, String other, int step) {
            int start = step > 0 ? 0 : other.length() - 1;
            int shared = 0;
            // An end of both texts counts once more, since it reads as a line break in each.
            while (shared <= Math.min(other.length(), MOST_COMPARED)
                    && PlainText.charAt(text, from + step * shared) == PlainText.charAt(other, start + step * shared)) {
                shared++;
            }
            return shared;
        }
    }
}
