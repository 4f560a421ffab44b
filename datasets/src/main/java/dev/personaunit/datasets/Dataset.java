package dev.personaunit.datasets;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * What a file gave, and what of it was not used. Immutable. Questions come from a {@link QuestionLoader}.
 *
 * @param <T> the type of its items
 */
public final class Dataset<T> {
    private final List<T> items;
    private final List<String> ignoredColumns;
    private final List<String> warnings;
    private final String summary;

    /** With {@code dealt} below 0, the items are of a kind that has no preferences. */
    Dataset(String location, DatasetKind kind, List<T> items, UnusedData leftovers, int dealt) {
        this.items = items;
        ignoredColumns = leftovers.columns();
        String name = DatasetText.printable(location);
        // Nobody can correct the sets that we name.
        warnings = leftovers.warnings(!Datasets.isOurs(location)).stream()
                .map(warning -> name + ": " + warning)
                .toList();
        List<String> parts = new ArrayList<>();
        parts.add("Loaded "
                + String.format(Locale.ROOT, "%,d %s", items.size(), items.size() == 1 ? kind.singular : kind.plural)
                + " from " + name);
        parts.add("ignored " + (ignoredColumns.isEmpty() ? "no column" : DatasetText.named("column", ignoredColumns)));
        if (!leftovers.kept().isEmpty()) {
            parts.add("kept " + DatasetText.named("column", leftovers.kept()));
        }
        if (dealt >= 0) {
            parts.add("dealt " + DatasetText.count(dealt, "preference"));
        }
        summary = String.join("; ", parts) + ".";
    }

    /** Loads what {@link Datasets#personas} does. */
    public static Dataset<Persona> ofPersonas(String location, Path base) {
        DatasetFile source = location.equals(Datasets.STARTER_PAIRS)
                ? DatasetFile.bundled("starter-pairs.jsonl")
                : Datasets.source(location, base, "starter-personas.jsonl");
        return new Dataset<>(location, DatasetKind.PERSONAS, MirageReader.personas(source), source.leftovers(), -1);
    }

    /** Loads what {@link Datasets#preferences} does. */
    public static Dataset<String> ofPreferences(String location, Path base) {
        DatasetFile source = Datasets.source(location, base, "preferences.csv");
        return new Dataset<>(location, DatasetKind.PREFERENCES, Preferences.read(source), source.leftovers(), -1);
    }

    /** Loads chats from the column {@code messages}, a list of {@code role} and {@code content}, and optionally {@code id}. */
    public static Dataset<History> ofHistories(String location, Path base) {
        DatasetFile source = DatasetFile.at(location, base);
        return new Dataset<>(location, DatasetKind.HISTORIES, HistoryReader.chats(source), source.leftovers(), -1);
    }

    /**
     * Loads the distinct values of an {@code identity} column, or the distinct lines of a {@code .txt} file. Each is a
     * sentence in which users say who they are. The {@code starter} set is model-written.
     */
    public static Dataset<String> ofIdentities(String location, Path base) {
        DatasetFile source = Datasets.source(location, base, "identities.txt");
        return new Dataset<>(
                location, DatasetKind.IDENTITIES, source.texts(DatasetKind.IDENTITIES), source.leftovers(), -1);
    }

    /**
     * Loads memory scenarios, or PrefEval's multiple-choice and choice-based files. The {@code starter} set is model-written.
     *
     * @param seed orders the options of PrefEval, whose right option is always first; it changes no id
     */
    public static Dataset<Scenario> ofScenarios(String location, Path base, long seed) {
        DatasetFile source = Datasets.source(location, base, "starter-scenarios.jsonl");
        List<Scenario> scenarios = new ScenarioReader(source, new PrefEval(location, base, seed)).read();
        return new Dataset<>(location, DatasetKind.SCENARIOS, scenarios, source.leftovers(), -1);
    }

    /** The items in the file's order. Never empty. */
    public List<T> items() {
        return items;
    }

    /** The columns, by their names as written, that hold something which is in no item. */
    public List<String> ignoredColumns() {
        return ignoredColumns;
    }

    /** What the file's author may not expect, each with its remedy. */
    public List<String> warnings() {
        return warnings;
    }

    /** One line: what was loaded, which columns were ignored, and how many questions were dealt a preference. */
    public String summary() {
        return summary;
    }

    @Override
    public String toString() {
        return summary;
    }
}
