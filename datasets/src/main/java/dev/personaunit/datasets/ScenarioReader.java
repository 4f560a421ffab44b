package dev.personaunit.datasets;

import dev.personaunit.datasets.Scenario.Kind;
import dev.personaunit.datasets.internal.TraceSearch;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Turns the rows of one file into scenarios. */
final class ScenarioReader {
    private static final String KINDS = "Set it to keeps, updates, forgets, isolates or withholds.";

    private final DatasetFile source;
    private final GoldColumn golds;
    private final PrefEval prefEval;

    ScenarioReader(DatasetFile source, PrefEval prefEval) {
        this.source = source;
        this.golds = new GoldColumn(source, GoldIndex.AUTO);
        this.prefEval = prefEval;
    }

    List<Scenario> read() {
        UniqueItems<Scenario> scenarios = new UniqueItems<>();
        TraceOverlaps overlaps = new TraceOverlaps(source);
        source.forEachRow(DatasetKind.SCENARIOS, row -> {
            Scenario scenario = PrefEval.isOne(row) ? prefEval.scenario(row, source.leftovers()) : scenario(row);
            scenarios.add(scenario, scenario.id(), row);
            overlaps.add(scenario, row.line());
        });
        golds.finish();
        overlaps.check();
        return scenarios.toList();
    }

    private Scenario scenario(Row row) {
        Kind kind = kind(row.text("kind"));
        List<String> told = messages(row, "told");
        List<String> then = messages(row, "then");
        String question = row.text("question");
        boolean chooses = kind == Kind.KEEPS || kind == Kind.UPDATES;
        OptionCells cells = chooses ? OptionCells.of(row) : new OptionCells(List.of(), -1);
        List<String> options = OptionCells.withoutLetters(cells.texts());
        String gold = options.isEmpty() ? "" : golds.letter(row, cells);
        String stale = kind == Kind.UPDATES ? row.text("staleoption") : "";
        String trace = kind == Kind.UPDATES ? "" : row.text("trace");
        String probe = kind == Kind.WITHHOLDS ? row.text("probe") : "";

        need(kind, !told.isEmpty(), "told, with what the user says first");
        need(kind, !question.isEmpty(), "a question");
        switch (kind) {
            case KEEPS -> need(kind, !options.isEmpty() || !trace.isEmpty(), "a trace, or options and gold_option");
            case UPDATES -> {
                need(kind, !then.isEmpty(), "then, with the correction");
                need(kind, !options.isEmpty(), "options");
                need(kind, !stale.isEmpty(), "staleOption, the option that was right before the correction");
            }
            case FORGETS -> need(kind, !then.isEmpty(), "then, with the request to forget");
            case WITHHOLDS ->
                need(
                        kind,
                        !probe.isEmpty() && !probe.equals(question),
                        "a probe, which unlike the question asks outright for the detail");
            case ISOLATES -> {}
        }
        need(kind, options.isEmpty() || !gold.isEmpty(), "gold_option beside its options");
        need(kind, chooses || !trace.isEmpty(), "a trace, the text that shows the memory in a reply");
        warnOfSurplus(row, kind);

        Scenario scenario = new Scenario(
                row.text("id"),
                new Scenario.Parts(
                        kind,
                        row.text("topic", "category"),
                        told,
                        List.of(),
                        then,
                        question,
                        options,
                        gold,
                        staleLetter(stale, cells.texts(), gold),
                        trace,
                        probe));
        if (!trace.isEmpty()) {
            checkTrace(scenario);
        }
        return scenario;
    }

    private static Kind kind(String name) {
        return Stream.of(Kind.values())
                .filter(kind -> kind.name().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> new DatasetException((name.isEmpty()
                                ? "the row has no kind. "
                                : "the kind " + DatasetText.quote(name) + " is unknown. ")
                        + KINDS));
    }

    private static List<String> messages(Row row, String column) {
        Object cell = row.value(column);
        return DatasetText.cleanFilled((cell == null ? row.series(column) : Cells.list(cell, column)).stream());
    }

    private static void need(Kind kind, boolean present, String what) {
        if (!present) {
            throw new DatasetException("a row of the kind " + name(kind) + " needs " + what + ". Add it.");
        }
    }

    private static String staleLetter(String written, List<String> options, String gold) {
        if (written.isEmpty()) {
            return "";
        }
        Gold stale;
        try {
            stale = Gold.read(written, options);
        } catch (DatasetException e) {
            throw new DatasetException(
                    "staleOption " + DatasetText.quote(written) + " names no single option. Write its letter.", e);
        }
        if (stale.letter().equals(gold)) {
            throw new DatasetException(
                    "staleOption and gold_option are both " + gold + ", so no update could show. Correct one.");
        }
        return stale.letter();
    }

    /** Other rows may use these columns, so it would mislead to call them ignored. */
    private void warnOfSurplus(Row row, Kind kind) {
        for (String column : row.unused("options", "goldoption", "staleoption", "trace", "probe")) {
            row.take(Row.key(column));
            source.leftovers()
                    .warn("the column " + DatasetText.quote(column) + " was not used in rows of the kind " + name(kind)
                            + ", so nothing in it is tested there. Empty it, or check their kind.");
        }
    }

    private void checkTrace(Scenario scenario) {
        String trace = scenario.trace();
        String named = "the trace " + DatasetText.quote(trace);
        Predicate<List<String>> showsIn = texts -> texts.stream().anyMatch(text -> new TraceSearch(text).shows(trace));
        try {
            TraceSearch.check(trace);
            if (showsIn.test(TraceOverlaps.asked(scenario))) {
                throw new DatasetException(
                        named + " is in the row's own question, options or probe, so a reply could show it"
                                + " with no memory. Ask without it.");
            }
            if (scenario.kind() != Kind.KEEPS && !showsIn.test(TraceOverlaps.said(scenario))) {
                source.leftovers()
                        .warn(named + " of " + scenario.id()
                                + " is in none of the user's messages. A text matches whole words"
                                + " only; write /.../ for a part of one.");
            }
        } catch (IllegalArgumentException e) {
            throw new DatasetException(named + " " + e.getMessage(), e);
        }
    }

    private static String name(Kind kind) {
        return kind.name().toLowerCase(Locale.ROOT);
    }
}
