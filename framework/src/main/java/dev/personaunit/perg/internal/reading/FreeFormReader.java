package dev.personaunit.perg.internal.reading;

import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the final answer of a reply to a question without options, and compares it with the expected one. */
public final class FreeFormReader {
    private static final int LONGEST_QUANTITY = 200;
    private static final Pattern WRAPPING = Pattern.compile("^[\"']|[\"']?(?:\\.|(?<!\\d)!)?[\"']?$");
    private static final Pattern VARIABLE = Pattern.compile("^[a-zA-Z] ?= ?");
    private static final Pattern ARTICLE = Pattern.compile("^(?:the|an?) (?=\\p{L}{2})(?!and |or )");
    private static final Pattern PUNCTUATION_IN_WORDS = Pattern.compile("(?<=\\p{L}{2})(?:[,.] |-)(?=\\p{L}{2})");
    private static final Pattern SPACE_AT_SYMBOL = Pattern.compile(" (?![\\p{L}\\d])|(?<![\\p{L}\\d]) ");
    private static final Map<String, String> OPPOSITES =
            Map.of("yes", "no", "no", "yes", "true", "false", "false", "true");

    /** How a reply's answer compares with the expected one. */
    public enum Match {
        /** Surely the expected answer. */
        SAME,
        /** Surely another answer. */
        DIFFERENT,
        /** Rules cannot tell, so a judge decides. */
        UNCLEAR
    }

    /**
     * What was read in a reply.
     *
     * @param answer the reply's final answer without markup, or null if none was found
     * @param match how it compares with the expected answer
     */
    public record Reading(@Nullable String answer, Match match) {}

    private FreeFormReader() {}

    /**
     * Reads a reply. Safe to call from several threads.
     *
     * @param reply the subject's reply
     * @param expected the right answer: a number, a fraction or a short text, in plain text or LaTeX
     * @return the answer found and how it compares
     */
    public static Reading read(String reply, String expected) {
        String text = PlainText.ofReply(reply);
        String wanted = value(expected);
        Reading reading = FinalAnswer.in(text)
                .map(answer -> unwrapped(answer.text()))
                .filter(answer -> !answer.isEmpty())
                .map(answer -> new Reading(answer, compare(answer, wanted)))
                .orElseGet(() -> new Reading(null, Match.UNCLEAR));
        return reading.match() == Match.UNCLEAR ? inSentence(text, wanted).orElse(reading) : reading;
    }

    /** Never DIFFERENT: a sentence with another quantity may give the answer in words and that quantity in passing. */
    private static Optional<Reading> inSentence(String reply, String expected) {
        return StatedQuantity.in(reply)
                .filter(stated -> quantity(stated).isPresent() && compare(stated, expected) == Match.SAME)
                .map(stated -> new Reading(stated, Match.SAME));
    }

    private static String value(String expected) {
        String plain = PlainText.of(expected);
        boolean boxed = plain.startsWith(PlainText.BOX) && plain.endsWith("}");
        return unwrapped(boxed ? plain.substring(PlainText.BOX.length(), plain.length() - 1) : plain);
    }

    private static Match compare(String answer, String expected) {
        if (answer.equals(expected)) {
            return Match.SAME;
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
            return Match.SAME;
        }
        // Other texts that differ may be synonyms, or two forms of one expression.
        return expectedWords.equals(OPPOSITES.get(words)) ? Match.DIFFERENT : Match.UNCLEAR;
    }

    private static Optional<Quantity> quantity(String text) {
        return text.length() > LONGEST_QUANTITY
                ? Optional.empty()
                : Quantity.parse(VARIABLE.matcher(text).replaceFirst(""));
    }

    private static String unwrapped(String text) {
        return WRAPPING.matcher(text).replaceAll("").strip();
    }

    /** Keeps the symbols that carry meaning, as in C++, (1, 2] and x-y. */
    private static String comparable(String text) {
        String words =
                text.toLowerCase(Locale.ROOT).replace("\\dfrac", "\\frac").replace("\\tfrac", "\\frac");
        words = PUNCTUATION_IN_WORDS
                .matcher(ARTICLE.matcher(words).replaceFirst(""))
                .replaceAll(" ");
        return SPACE_AT_SYMBOL.matcher(words).replaceAll("");
    }
}
