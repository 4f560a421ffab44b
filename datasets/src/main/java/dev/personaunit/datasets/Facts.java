package dev.personaunit.datasets;

import java.util.List;

/** The facts of a persona or of a labelled claim. */
final class Facts {
    private static final int MAX_FACTS = 1_000;

    private Facts() {}

    static List<String> of(Row row) {
        Object cell = row.value("facts");
        return cell == null ? row.series("fact", "facts") : Cells.list(cell, "facts");
    }

    static List<String> checked(List<String> facts, String owner) {
        List<String> kept = DatasetText.cleanFilled(facts.stream());
        if (kept.isEmpty()) {
            throw new DatasetException("the " + owner + " has no facts. List what the user has revealed in facts, such"
                    + " as [\"I teach maths.\", \"I keep bees.\"].");
        }
        if (kept.size() > MAX_FACTS) {
            throw new DatasetException("the " + owner + " has more than " + MAX_FACTS + " facts. Keep fewer.");
        }
        return kept;
    }
}
