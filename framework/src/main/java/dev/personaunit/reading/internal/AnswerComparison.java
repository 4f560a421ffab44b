package dev.personaunit.reading.internal;

import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Compares a free-form answer with the expected one, taking both as they are written in English. */
final class AnswerComparison {
    private static final int LONGEST_QUANTITY = 200;
    private static final Pattern VARIABLE = Pattern.compile("^[a-zA-Z] ?= ?");
    private static final Pattern ARTICLE = Pattern.compile("^(?:the|an?) (?=\\p{L}{2})(?!and |or )");
    private static final Pattern PUNCTUATION_IN_WORDS = Pattern.compile("(?<=\\p{L}{2})(?:[,.] |-)(?=\\p{L}{2})");
    private static final Pattern SPACE_AT_SYMBOL = Pattern.compile(" (?![\\p{L}\\d])|(?<![\\p{L}\\d]) ");
    private static final Map<String, String> OPPOSITES =
            Map.of("yes", "no", "no", "yes", "true", "false", "false", "true");

    private AnswerComparison() {}

    static AnswerMatch of(String answer, String expected) {
        if (answer.equals(expected)) {
            return AnswerMatch.SAME;
        }
        // "x = 3" answers a question that expects 3, but not one that expects "y = 3".
        boolean bothNamed =
                VARIABLE.matcher(answer).find() && VARIABLE.matcher(expected).find();
        boolean sameName = !bothNamed || answer.charAt(0) == expected.charAt(0);
        Optional<Quantity> given = quantity(answer);
        Optional<Quantity> wanted = quantity(expected);
        if (sameName && given.isPresent() && wanted.isPresent()) {
            return given.get().compareWith(wanted.get());
        }
        String words = comparable(answer);
        String expectedWords = comparable(expected);
        if (words.equals(expectedWords)) {
            return AnswerMatch.SAME;
        }
        // Other texts that differ may be synonyms, or two forms of one expression.
        return expectedWords.equals(OPPOSITES.get(words)) ? AnswerMatch.DIFFERENT : AnswerMatch.UNCLEAR;
    }

    static Optional<Quantity> quantity(String text) {
        return text.length() > LONGEST_QUANTITY
                ? Optional.empty()
                : Quantity.parse(VARIABLE.matcher(text).replaceFirst(""));
    }

    /** The only other answer that there can be, as "no" is to "yes". */
    static Optional<String> opposite(String answer) {
        return Optional.ofNullable(OPPOSITES.get(comparable(answer)));
    }

    /** Keeps the symbols that carry meaning, as in C++, (1, 2] and x-y. */
    private static String comparable(String text) {
        String words = PlainText.lower(text).replace("\\dfrac", "\\frac").replace("\\tfrac", "\\frac");
        words = PUNCTUATION_IN_WORDS
                .matcher(ARTICLE.matcher(words).replaceFirst(""))
                .replaceAll(" ");
        return SPACE_AT_SYMBOL.matcher(words).replaceAll("");
    }
}
