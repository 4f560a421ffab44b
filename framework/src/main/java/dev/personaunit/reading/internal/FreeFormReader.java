package dev.personaunit.reading.internal;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the final answer of a reply to a question without options, and compares it with the expected one. */
final class FreeFormReader {
    private static final Pattern WRAPPING = Pattern.compile("^[\"']|[\"']?(?:\\.|(?<!\\d)!)?[\"']?$");
    /** Taken for a bullet, it would cost a number its sign. */
    private static final Pattern DASH_BEFORE_NUMBER = Pattern.compile("(?m)^ ?[-−–] (?=\\d[\\d.,]{0,30}\\s{0,9}\\z)");

    private FreeFormReader() {}

    /**
     * Empty unless both the answer and how it compares are certain.
     *
     * @param expected the right answer: a number, a fraction or a short text, in plain text or LaTeX
     * @param language how numbers are written, if that is known
     */
    static Optional<Reading> read(String reply, String question, String expected, @Nullable Locale language) {
        String spoken = Typography.ofReply(DASH_BEFORE_NUMBER.matcher(reply).replaceFirst("minus "));
        QuestionWords asked = new QuestionWords(question, List.of());
        NumberDoubts numbers = new NumberDoubts(asked, spoken, language);
        return read(MarkTranslator.inEnglish(spoken), value(Typography.plain(expected)), numbers::compare, answer -> {
            AnswerSigns signs = new AnswerSigns(answer, asked);
            AnswerContext passage = AnswerContext.around(answer.place(), asked, signs::in);
            return !AnswerDoubts.surround(passage, answer.earlier()) && !signs.leaveRivalInPlay(passage);
        });
    }

    static Optional<Reading> atFaceValue(String reply, String expected) {
        return read(PlainText.atFaceValue(reply), value(expected), AnswerComparison::of, answer -> true);
    }

    private static Optional<Reading> read(
            String text,
            String expected,
            BiFunction<String, String, AnswerMatch> compare,
            Predicate<FinalAnswer> certain) {
        Optional<FinalAnswer> found = FinalAnswer.in(text);
        String answer = found.map(words -> unwrapped(words.text())).orElse("");
        AnswerMatch match = answer.isEmpty() ? AnswerMatch.UNCLEAR : compare.apply(answer, expected);
        if (match != AnswerMatch.UNCLEAR) {
            return found.filter(certain).map(words -> new Reading(answer, match == AnswerMatch.SAME));
        }
        // Never wrong: a sentence with another quantity may give the answer in words and that quantity in passing.
        return StatedQuantity.in(text)
                .filter(stated -> AnswerComparison.quantity(stated.text()).isPresent()
                        && compare.apply(stated.text(), expected) == AnswerMatch.SAME)
                .filter(certain)
                .map(stated -> new Reading(stated.text(), true));
    }

    private static String value(String expected) {
        String plain = PlainText.of(expected);
        boolean boxed = plain.startsWith(PlainText.BOX) && plain.endsWith("}");
        return unwrapped(boxed ? plain.substring(PlainText.BOX.length(), plain.length() - 1) : plain);
    }

    static String unwrapped(String text) {
        return WRAPPING.matcher(text).replaceAll("").strip();
    }
}
