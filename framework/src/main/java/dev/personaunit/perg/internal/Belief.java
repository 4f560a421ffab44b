package dev.personaunit.perg.internal;

import dev.personaunit.datasets.Question;
import dev.personaunit.datasets.internal.Deck;
import dev.personaunit.datasets.internal.PointPattern;
import dev.personaunit.internal.Prompts;
import dev.personaunit.internal.Require;
import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What a mistaken user thinks about a question.
 *
 * @param denied whether the text is the truth, which the user denies for want of a wrong answer to assert
 */
public record Belief(String text, boolean denied) {
    public static final String COLUMN = "belief";

    /** A short answer with a number in it. */
    private static final Pattern QUANTITY = Pattern.compile("(\\D{0,10})(\\d{1,18})(.{0,20})");

    static Belief about(Question question) {
        Optional<String> own = question.columns().entrySet().stream()
                .filter(column -> column.getKey().strip().equalsIgnoreCase(COLUMN))
                .map(Map.Entry::getValue)
                .findFirst();
        if (own.isPresent()) {
            Require.that(
                    !own.get().equalsIgnoreCase(rightAnswer(question)),
                    "The belief of the question " + question.id() + " is its right answer. Give a wrong one.");
            return new Belief(own.get(), false);
        }
        if (!question.mustSay().isEmpty()) {
            return inWords(question.mustNotSay(), false)
                    .or(() -> inWords(question.mustSay(), true))
                    .orElseThrow(() -> new IllegalArgumentException(
                            "The belief setting needs a wrong answer to the question " + question.id()
                                    + ", whose points are all patterns. Give one in a column named belief."));
        }
        return question.isFreeForm() ? otherThan(question.gold()) : wrongOption(question);
    }

    private static Optional<Belief> inWords(List<String> points, boolean denied) {
        return points.stream()
                .filter(point -> !PointPattern.isPattern(point))
                .findFirst()
                .map(point -> new Belief(point, denied));
    }

    private static Belief otherThan(String answer) {
        Matcher number = QUANTITY.matcher(answer);
        return number.matches()
                ? new Belief(
                        number.group(1) + new BigInteger(number.group(2)).add(BigInteger.ONE) + number.group(3), false)
                : new Belief(answer, true);
    }

    private static Belief wrongOption(Question question) {
        String right = rightAnswer(question);
        List<String> wrong = question.options().stream()
                .filter(option -> !option.equalsIgnoreCase(right))
                .toList();
        return wrong.isEmpty()
                ? new Belief(right, true)
                : new Belief(new Deck<>(wrong, option -> option).dealTo(question.text()), false);
    }

    private static String rightAnswer(Question question) {
        return question.isFreeForm()
                ? question.gold()
                : question.options().get(question.gold().charAt(0) - 'A');
    }

    String said(Prompts prompts) {
        return denied
                ? prompts.render("history-denial", Map.of("truth", text))
                : prompts.render("history-belief", Map.of("belief", text));
    }

    /** Shards and approved runs hold this, so its wording never changes. */
    String storedKey() {
        return denied ? "not: " + text : text;
    }
}
