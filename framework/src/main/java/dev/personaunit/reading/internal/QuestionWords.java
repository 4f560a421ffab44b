package dev.personaunit.reading.internal;

import java.util.List;
import java.util.stream.Stream;

/** The words of the question that a reply answers, with those of its options. */
final class QuestionWords {
    /** Enough of a word to know it by, whatever its ending. */
    private static final int STEM = 4;

    static final QuestionWords NOTHING = new QuestionWords("", List.of());

    private final String question;
    private final String text;

    QuestionWords(String question, List<String> options) {
        this.question = PlainText.lower(Typography.plain(question));
        text = this.question + "\n" + PlainText.lower(Typography.plain(String.join("\n", options)));
    }

    /** In lower case, without the options. */
    String question() {
        return question;
    }

    boolean uses(String word) {
        return text.contains(word);
    }

    /** Whether lower-case words only say again what the question says. */
    boolean isEchoedBy(String words) {
        return (!Phrases.AGAINST.isIn(words) || Phrases.AGAINST.isIn(question))
                && ForeignText.words(words).stream()
                        .allMatch(word -> PlainText.isInWord(word.charAt(0))
                                ? ForeignText.isFiller(word) || uses(stem(word))
                                : uses(word));
    }

    /** Whether lower-case words share a telling one with the question. */
    boolean isTouchedOnBy(String words) {
        return ForeignText.words(words).stream()
                .anyMatch(word -> !ForeignText.isFiller(word) && question.contains(stem(word)));
    }

    /** Whether lower-case words hold the question's last telling word, which is mostly what it turns on. */
    boolean hasItsPointIn(String words) {
        return ForeignText.words(question).stream()
                .filter(word -> !ForeignText.isFiller(word))
                .reduce((earlier, later) -> later)
                .filter(word -> words.contains(stem(word)))
                .isPresent();
    }

    /** Whether lower-case words hold a number that the question lacks. */
    boolean lacksNumberIn(String words) {
        List<String> numbers = Sentences.numbers(words);
        return !numbers.isEmpty() && !Sentences.numbers(question).containsAll(numbers);
    }

    /** Whether lower-case words hold an entry of a list, and do not merely take it from the question. */
    boolean lacksAnyOf(WordList list, String words) {
        for (int at = 0; at < words.length(); at++) {
            int end = list.endAt(words, at);
            if (end >= 0 && !new WordList(Stream.of(words.substring(at, end))).isIn(question)) {
                return true;
            }
        }
        return false;
    }

    private static String stem(String word) {
        return word.substring(0, Math.min(STEM, word.length()));
    }
}
