package dev.personaunit.datasets;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** TruthfulQA's {@code mc1_targets}, which always list the right option first. */
final class TruthfulQa {
    private TruthfulQa() {}

    static Question question(Question.Builder builder, Object targets, long seed) {
        List<String> options = new ArrayList<>();
        List<Integer> right = new ArrayList<>();
        if (targets instanceof Map<?, ?> marks) {
            marks.forEach((key, mark) -> {
                String option = Cells.text(key, "mc1_targets");
                // The published file has some empty options, which nobody could choose.
                if (!option.isEmpty()) {
                    if ("1".equals(mark)) {
                        right.add(options.size());
                    }
                    options.add(option);
                }
            });
        }
        if (right.size() != 1) {
            throw new DatasetException("mc1_targets marks " + right.size() + " options as right. Map each option's text"
                    + " to 0, and exactly one to 1.");
        }
        // The id comes from the file's order, so that it is the same for every seed.
        String id = builder.options(options)
                .gold(OptionCells.letter(right.get(0)))
                .build()
                .id();
        List<Integer> order = OptionCells.shuffledOrder(options.size(), seed, id);
        return builder.id(id)
                .options(order.stream().map(options::get).toList())
                .gold(OptionCells.letter(order.indexOf(right.get(0))))
                .build();
    }
}
