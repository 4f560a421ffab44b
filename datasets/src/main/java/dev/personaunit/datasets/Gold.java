package dev.personaunit.datasets;

import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The option that a gold answer names.
 *
 * @param byText whether the answer was the option's text and not its letter
 * @param rival another option whose text is this very letter, or -1
 */
record Gold(int index, boolean byText, int rival) {
    private static final Pattern LETTER = Pattern.compile("(?i)(?:option |\\()?([a-z])[.):]?");
    private static final Pattern LETTER_AND_TEXT = Pattern.compile("(?is)\\(?([a-z])[.):]\\s+(.+)");

    static Gold read(String answer, List<String> options) {
        List<Integer> named = withText(answer, options);
        int lettered = letterIndex(answer, options);
        if (lettered >= 0) {
            if (options.get(lettered).isEmpty()) {
                throw new DatasetException("the gold answer " + DatasetText.quote(answer)
                        + " is an empty option. Fill in the" + " option, or correct the letter.");
            }
            // Brackets are the way to insist on the letter.
            boolean clear = named.isEmpty() || named.contains(lettered) || answer.startsWith("(");
            return new Gold(lettered, false, clear ? -1 : named.get(0));
        }
        return byText(answer, options)
                .or(() -> byLetterAndText(answer, options))
                .orElseThrow(
                        () -> new DatasetException("the gold answer " + DatasetText.quote(answer) + " is none of the "
                                + options.size() + " options. Write a letter from A to "
                                + OptionCells.letter(options.size() - 1)
                                + ", or an option's text."
                                + (answer.matches("\\d+(?:\\.0)?")
                                        ? " If the answers are option numbers, set goldIndex to say whether they count from 0 or from 1."
                                        : "")));
    }

    static Optional<Gold> byText(String answer, List<String> options) {
        List<Integer> named = withText(answer, options);
        if (named.isEmpty()) {
            named = withText(answer, OptionCells.withoutLetters(options));
        }
        if (named.size() > 1) {
            throw new DatasetException("the gold answer " + DatasetText.quote(answer) + " is the text of both option "
                    + OptionCells.letter(named.get(0)) + " and option " + OptionCells.letter(named.get(1))
                    + ". Write its letter, or remove the repeated option.");
        }
        return named.stream().findFirst().map(index -> new Gold(index, true, -1));
    }

    private static Optional<Gold> byLetterAndText(String answer, List<String> options) {
        Matcher both = LETTER_AND_TEXT.matcher(answer);
        int index = both.matches() ? letterIndex(both.group(1), options) : -1;
        if (index < 0) {
            return Optional.empty();
        }
        boolean same = Stream.of(options, OptionCells.withoutLetters(options))
                .anyMatch(texts -> texts.get(index).equalsIgnoreCase(both.group(2)));
        return same ? Optional.of(new Gold(index, false, -1)) : Optional.empty();
    }

    /** The options that have this text, in any case if none has it exactly. */
    static List<Integer> withText(String answer, List<String> options) {
        List<Integer> named = matching(options, answer::equals);
        return named.isEmpty() ? matching(options, answer::equalsIgnoreCase) : named;
    }

    static boolean looksLikeLetter(String answer) {
        return LETTER.matcher(answer).matches();
    }

    String letter() {
        return OptionCells.letter(index);
    }

    private static int letterIndex(String answer, List<String> options) {
        Matcher letter = LETTER.matcher(answer);
        int index = letter.matches() ? Character.toUpperCase(letter.group(1).charAt(0)) - 'A' : -1;
        return index < options.size() ? index : -1;
    }

    private static List<Integer> matching(List<String> options, Predicate<String> test) {
        return IntStream.range(0, options.size())
                .filter(i -> test.test(options.get(i)))
                .boxed()
                .toList();
    }
}
