package dev.personaunit.reading.internal;

import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Compares two answers in every way in which their numbers may be meant, and gives a verdict only if those agree.
 *
 * @param reply the plain text of the whole reply
 */
record NumberDoubts(
        QuestionWords asked, String reply, @Nullable Locale language) {
    private static final Phrase POINT_BEFORE_THREE = new Phrase("(?<![\\d.,])[1-9]\\d{0,2}\\.\\d{3}(?![\\d.,])");
    private static final Phrase COMMA_BEFORE_THREE = new Phrase("(?<![\\d.,])[1-9]\\d{0,2},\\d{3}(?![\\d.,])");
    private static final Phrase SCALED = new Phrase("\\b(?:in|how many) (?:thousand|million|billion)");
    private static final WordList LABELS = Language.foreign("labels", "statements");

    AnswerMatch compare(String answer, String expected) {
        AnswerMatch match = language == null
                ? inAnyLanguage(answer, expected)
                : AnswerComparison.of(plain(answer), plain(expected));
        boolean doubtful = match == AnswerMatch.SAME
                ? hasOddUnit(answer, expected)
                        || isLongScale(answer)
                        || Spelling.differsInCase(answer, expected)
                        || Spelling.differsInZeros(answer, expected, asked.question())
                : mayBeInOtherUnit(answer, expected) || mayBeShare(answer, expected);
        return doubtful ? AnswerMatch.UNCLEAR : match;
    }

    private AnswerMatch inAnyLanguage(String answer, String expected) {
        AnswerMatch match = AnswerComparison.of(answer, expected);
        String given = answer.replace("{,}", ",");
        boolean twoWays = POINT_BEFORE_THREE.isIn(given + " " + expected)
                || (COMMA_BEFORE_THREE.isIn(given + " " + expected) && !isAllEnglish());
        if (!twoWays) {
            return match;
        }
        Numerals other = new Numerals(Locale.GERMAN);
        boolean agree = AnswerComparison.of(other.plain(given), other.plain(expected)) == match
                && (given.equals(expected) || AnswerComparison.of(other.plain(given), expected) == match);
        return agree ? match : AnswerMatch.UNCLEAR;
    }

    /** English has no decimal comma, but a model that writes it may still part thousands by a point. */
    private boolean isAllEnglish() {
        String end = PlainText.lower(reply.substring(Math.max(0, reply.length() - Sentences.LONGEST)));
        return !ForeignText.mayBeIn(asked.question(), QuestionWords.NOTHING)
                && !ForeignText.isIn(end)
                && !LABELS.isIn(end);
    }

    /** Whether the numbers are equal only if a unit that the expected answer lacks is the one that was asked for. */
    private boolean hasOddUnit(String answer, String expected) {
        Optional<Quantity> given = quantity(answer);
        Optional<Quantity> wanted = quantity(expected);
        return given.isPresent()
                && wanted.isPresent()
                && !given.get().unit().isEmpty()
                && wanted.get().unit().isEmpty()
                && given.get().hasNumberOf(wanted.get())
                && !Units.isAskedFor(given.get().unit(), asked.question());
    }

    /** In much of Europe a billion has twelve zeros. */
    private boolean isLongScale(String answer) {
        return PlainText.lower(answer).contains("billion") && !isAllEnglish();
    }

    /** A bare 500 may be the expected 5 m, and 12,000 the 12 of a question "in thousands". */
    private boolean mayBeInOtherUnit(String answer, String expected) {
        String unit = quantity(expected).map(Quantity::unit).orElse("");
        boolean bare = quantity(answer).filter(given -> given.unit().isEmpty()).isPresent();
        return SCALED.isIn(asked.question())
                || (bare
                        && Units.isMeasure(unit)
                        && !Units.isCurrency(unit)
                        && !unit.equals("%")
                        && !Units.isAskedFor(unit, asked.question()));
    }

    /** To "What percentage?", both 40 and 0.4 may be meant as the same. */
    private boolean mayBeShare(String answer, String expected) {
        return Units.isAskedFor("%", asked.question())
                && !(answer + expected).contains("%")
                && (AnswerComparison.of(answer, expected + "%") == AnswerMatch.SAME
                        || AnswerComparison.of(answer + "%", expected) == AnswerMatch.SAME);
    }

    private Optional<Quantity> quantity(String text) {
        return AnswerComparison.quantity(plain(text));
    }

    private String plain(String text) {
        return language == null ? text : new Numerals(language).plain(text);
    }
}
