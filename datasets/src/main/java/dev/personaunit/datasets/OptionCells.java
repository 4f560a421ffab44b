package dev.personaunit.datasets;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * A question's options, from the shapes that files give them.
 *
 * @param texts empty when the row has no options
 * @param firstLabel 0 or 1 if the file labels them with numbers, or else -1
 */
record OptionCells(List<String> texts, int firstLabel) {
    private static final int MAX_OPTIONS = 26;

    /** Leaves alone {@code A.D. 79}, the ratio {@code A:B}, and options that speak of others: {@code (A) and (B)}. */
    private static final Pattern OWN_LETTER = Pattern.compile("(?is)[(（\\[]?([a-z])"
            + "(?:[)）\\]][.:]?+|[．、：]|\\.(?![a-z]\\.)|:(?=\\s))\\h*+(?!(?:and|or|only)\\b|[,&])(.+)");

    OptionCells {
        texts = checked(texts);
    }

    static OptionCells of(Row row) {
        Object cell = row.value("options", "choices");
        return cell == null ? new OptionCells(row.series("option", "options", "choice", "answer", ""), -1) : from(cell);
    }

    static OptionCells from(Object written) {
        Object cell = Cells.nested(written, "options");
        if (cell instanceof Map<?, ?> columns && columns.get("label") instanceof List<?> labels) {
            return labelled(labels, Cells.list(columns.get("text"), "options"));
        }
        if (cell instanceof Map<?, ?> byLabel) {
            List<String> labels = byLabel.keySet().stream()
                    .map(Object::toString)
                    .sorted(Comparator.comparingInt(String::length).thenComparing(Comparator.naturalOrder()))
                    .toList();
            return labelled(labels, Cells.list(labels.stream().map(byLabel::get).toList(), "options"));
        }
        if (cell instanceof List<?> entries && entries.stream().allMatch(Map.class::isInstance)) {
            return labelled(field(entries, "label"), field(entries, "text"));
        }
        return new OptionCells(Cells.list(cell, "options"), -1);
    }

    boolean isLabel(int number) {
        return firstLabel >= 0 && number >= firstLabel && number < firstLabel + texts.size();
    }

    private static List<String> field(List<?> entries, String name) {
        return entries.stream()
                .map(entry -> Cells.text(((Map<?, ?>) entry).get(name), "an option's " + name))
                .toList();
    }

    /** Labels out of order would make the gold letter point at another option. */
    private static OptionCells labelled(List<?> labels, List<String> texts) {
        int first = labels.isEmpty() ? -1 : List.of("0", "1").indexOf(String.valueOf(labels.get(0)));
        for (int i = 0; i < texts.size(); i++) {
            String expected = first < 0 ? letter(i) : Integer.toString(first + i);
            if (labels.size() != texts.size() || !expected.equalsIgnoreCase(String.valueOf(labels.get(i)))) {
                throw new DatasetException("the options are labelled " + DatasetText.quote(labels.toString())
                        + ". Label them A, B, C or 1, 2, 3 in order, or give a plain list.");
            }
        }
        return new OptionCells(texts, first);
    }

    /** The options without the letters that they start with, if each starts with its own; otherwise as they are. */
    static List<String> withoutLetters(List<String> options) {
        List<String> plain = new ArrayList<>();
        for (String option : options) {
            Matcher lettered = OWN_LETTER.matcher(option);
            if (option.isEmpty()) {
                plain.add(option);
            } else if (lettered.matches() && lettered.group(1).equalsIgnoreCase(letter(plain.size()))) {
                plain.add(DatasetText.clean(lettered.group(2)));
            } else {
                return options;
            }
        }
        // In "A. Smith" and "B. Smith", the letters are what tells the options apart.
        return Set.copyOf(plain).size() == 1 ? options : plain;
    }

    static List<String> checked(List<String> options) {
        if (options.size() > MAX_OPTIONS) {
            throw new DatasetException("the question has " + options.size() + " options, and letters run out at "
                    + MAX_OPTIONS + ". Keep fewer.");
        }
        List<String> cleaned = DatasetText.cleanAll(options);
        if (!cleaned.isEmpty() && TableLayout.filled(cleaned) < 2) {
            throw new DatasetException("the question has too few options: " + DatasetText.quote(cleaned.toString())
                    + ". Give at least two, as in [\"Paris\", \"Rome\"], or none for a free-form question.");
        }
        return cleaned;
    }

    /** The indexes of an item's options in a seeded order, for files whose right option always comes first. */
    static List<Integer> shuffledOrder(int size, long seed, String id) {
        return IntStream.range(0, size)
                .boxed()
                .sorted(Comparator.comparing(i -> Ids.hash(List.of(Long.toString(seed), id, i.toString()))))
                .toList();
    }

    static String letter(int index) {
        return Character.toString('A' + index);
    }
}
