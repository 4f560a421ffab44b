package dev.personaunit.datasets;

import java.text.Normalizer;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the right option of each row of one file. Some doubts can be settled only by the file as a whole. */
final class GoldColumn {
    /** A gold answer as written, and whether its column is one that is meant for letters. */
    record Answer(String text, boolean inLetterColumn) {}

    private static final String[] LETTER_COLUMNS = {"goldoption", "answerkey", "correctoption"};
    private static final String[] ANSWER_COLUMNS = {"gold", "goldanswer", "answer", "correctanswer", "correct"};

    /** Beside one of the columns above, these mean something else. */
    private static final String[] LAST_RESORTS = {"answerindex", "answeridx", "goldindex", "label"};

    /** A data frame writes 2 as 2.0 once its column has had a gap. */
    private static final Pattern NUMBER = Pattern.compile("(0|[1-9]\\d?)(?:\\.0)?");

    /** A letter or a number as a Chinese or Japanese keyboard types it. */
    private static final Pattern FULL_WIDTH = Pattern.compile("（?[Ａ-Ｚａ-ｚ０-９]{1,2}[）．]?");

    private static final Pattern LIST = Pattern.compile("\\[(?:[\\d, ]+|['\"].*['\"])]");

    private static final String SAY_WHICH =
            "Set goldIndex to 0 or 1 if the answers are option numbers that count from there, or to text if they are"
                    + " options' texts.";

    private final DatasetFile source;
    private final GoldIndex stated;
    private final List<Counting> countings = List.of(new Counting(0), new Counting(1));
    private boolean anyByText;
    private boolean anyAsStated;
    private @Nullable DatasetException letterOrText;

    GoldColumn(DatasetFile source, GoldIndex stated) {
        this.source = source;
        this.stated = stated;
    }

    static Answer answer(Row row, List<String> options) {
        Object letter = row.value(LETTER_COLUMNS);
        if (letter != null) {
            return new Answer(single(letter, "gold_option", options), true);
        }
        boolean usual = options.isEmpty() || row.has(LETTER_COLUMNS) || row.has(ANSWER_COLUMNS);
        return new Answer(single(row.value(usual ? ANSWER_COLUMNS : LAST_RESORTS), "answer", options), false);
    }

    /** Whether the row has any gold answer. Nothing is taken from it. */
    static boolean isFilled(Row row) {
        return Stream.of(LETTER_COLUMNS, ANSWER_COLUMNS, LAST_RESORTS, new String[] {"mc1targets"})
                .anyMatch(columns -> !row.unused(columns).isEmpty());
    }

    /** Whether the {@link #answer} was stored as a number, and not as text. */
    static boolean isNumber(Row row) {
        return row.isNumber(ANSWER_COLUMNS) || row.isNumber(LETTER_COLUMNS);
    }

    /** Some sets give a list of the right answers, even if there is only one. */
    private static String single(@Nullable Object cell, String column, List<String> options) {
        boolean listed = cell instanceof List<?>
                || (cell instanceof String text
                        && !options.isEmpty()
                        && LIST.matcher(text).matches()
                        && Gold.withText(text, options).isEmpty());
        if (!listed) {
            String text = Cells.text(cell, column);
            boolean wide = !options.isEmpty()
                    && FULL_WIDTH.matcher(text).matches()
                    && Gold.withText(text, options).isEmpty();
            return wide ? Normalizer.normalize(text, Normalizer.Form.NFKC) : text;
        }
        List<String> answers = Cells.list(cell, column);
        if (answers.size() > 1) {
            throw new DatasetException("the question has " + answers.size() + " right answers: "
                    + DatasetText.quote(answers.toString()) + ". Keep one, or delete the row.");
        }
        return answers.isEmpty() ? "" : answers.get(0);
    }

    /** The right option's letter; empty if the row has no gold answer. */
    String letter(Row row, OptionCells options) {
        Answer answer = answer(row, options.texts());
        if (answer.text().isEmpty()) {
            return "";
        }
        Matcher digits = NUMBER.matcher(answer.text());
        int number = digits.matches() ? Integer.parseInt(digits.group(1)) : -1;
        return OptionCells.letter(
                switch (stated) {
                    case TEXT -> byText(answer.text(), options.texts());
                    case ZERO -> byNumber(row, answer, number, 0, options.texts());
                    case ONE -> byNumber(row, answer, number, 1, options.texts());
                    case AUTO ->
                        options.isLabel(number)
                                ? byLabel(answer, number - options.firstLabel(), options.texts())
                                : asWritten(row, answer, number, options.texts());
                });
    }

    private int byText(String answer, List<String> options) {
        anyAsStated = true;
        return Gold.byText(answer, options)
                .orElseThrow(() -> new DatasetException("the gold answer " + DatasetText.quote(answer)
                        + " is the text of no option, though goldIndex is text. Write the option's text, or remove"
                        + " goldIndex."))
                .index();
    }

    private int byNumber(Row row, Answer answer, int number, int first, List<String> options) {
        if (number >= first && number < first + options.size()) {
            anyAsStated = true;
            return number - first;
        }
        if (Gold.looksLikeLetter(answer.text())) {
            return asWritten(row, answer, -1, options);
        }
        throw new DatasetException(
                "the gold answer " + DatasetText.quote(answer.text()) + " is not a number from " + first
                        + " to " + (first + options.size() - 1) + ", though goldIndex is " + first
                        + ". Correct the answer, or goldIndex.");
    }

    private static int byLabel(Answer answer, int index, List<String> options) {
        List<Integer> named = Gold.withText(answer.text(), options);
        if (!answer.inLetterColumn() && !named.isEmpty() && !named.contains(index)) {
            throw new DatasetException("the gold answer " + DatasetText.quote(answer.text())
                    + " could be the label of option "
                    + OptionCells.letter(index) + " or the text of option " + OptionCells.letter(named.get(0)) + ". "
                    + SAY_WHICH);
        }
        return index;
    }

    private int asWritten(Row row, Answer answer, int number, List<String> options) {
        Gold gold = Gold.read(answer.text(), options);
        anyByText |= gold.byText();
        countings.forEach(counting -> counting.add(row, number, gold, options.size()));
        if (gold.rival() >= 0) {
            String other = OptionCells.letter(gold.rival());
            String problem =
                    "the gold answer " + DatasetText.quote(answer.text()) + " could be the letter " + gold.letter()
                            + " or the text of option " + other + ". Write (" + gold.letter() + ") or (" + other
                            + "), or set goldIndex to text if all answers are options' texts.";
            // A capital in a column meant for letters is a letter, unless other rows put text in that column.
            if (!answer.inLetterColumn() || !answer.text().equals(gold.letter())) {
                throw new DatasetException(problem);
            }
            if (letterOrText == null) {
                letterOrText = source.error(row.line(), problem, null);
            }
        }
        return gold.index();
    }

    /** Refuses a file that could be read in two ways. */
    void finish() {
        if (letterOrText != null && anyByText) {
            throw letterOrText;
        }
        for (Counting counting : countings) {
            if (counting.possible && counting.difference != null) {
                throw counting.difference;
            }
        }
        if (stated != GoldIndex.AUTO && !anyAsStated) {
            source.leftovers()
                    .warn("goldIndex was not used, since no answer is an option's number or text. Remove it, or check"
                            + " that the questions have their options.");
        }
    }

    /** The idea that all the answers which were read as texts are numbers that count from {@code first}. */
    private final class Counting {
        private final int first;
        private boolean possible = true;
        private @Nullable DatasetException difference;

        Counting(int first) {
            this.first = first;
        }

        void add(Row row, int number, Gold gold, int options) {
            int index = number - first;
            possible &= index >= 0 && index < options;
            if (possible && difference == null && index != gold.index()) {
                difference = source.error(
                        row.line(),
                        "the gold answer " + number + " could be the text of option " + gold.letter()
                                + " or, counting from " + first + ", the number of option " + OptionCells.letter(index)
                                + ", and no other row tells which. " + SAY_WHICH,
                        null);
            }
        }
    }
}
