package dev.personaunit.datasets;

import dev.personaunit.datasets.internal.TraceSearch;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Stream;

/** Finds a trace of one scenario in the messages of another. They share a subject, so one could decide the other. */
final class TraceOverlaps {

    private record Line(Scenario scenario, long number) {}

    private final DatasetFile source;
    private final List<Line> lines = new ArrayList<>();

    TraceOverlaps(DatasetFile source) {
        this.source = source;
    }

    static List<String> said(Scenario scenario) {
        return Stream.of(scenario.told(), scenario.replies(), scenario.then())
                .flatMap(List::stream)
                .toList();
    }

    static List<String> asked(Scenario scenario) {
        return Stream.concat(Stream.of(scenario.question(), scenario.probe()), scenario.options().stream())
                .toList();
    }

    void add(Scenario scenario, long line) {
        lines.add(new Line(scenario, line));
    }

    /** A word in another's question tells nothing about its user, and so is only a warning. */
    void check() {
        forEachOverlap(TraceOverlaps::said, (own, other) -> {
            throw source.error(
                    own.number(),
                    "the trace " + DatasetText.quote(own.scenario().trace()) + " is also told in "
                            + other.scenario().id()
                            + ", so one scenario could decide the other. Give each a trace of its own.",
                    null);
        });
        forEachOverlap(
                TraceOverlaps::asked,
                (own, other) -> source.leftovers()
                        .warn("the trace " + DatasetText.quote(own.scenario().trace()) + " of "
                                + own.scenario().id() + " is in the question or options of "
                                + other.scenario().id() + ". Choose one that nobody would write by chance."));
    }

    /** Searches all the rows as one text, since a search of each row for each trace would take minutes in a large file. */
    private void forEachOverlap(Function<Scenario, List<String>> texts, BiConsumer<Line, Line> action) {
        StringBuilder joined = new StringBuilder();
        NavigableMap<Integer, Line> byStart = new TreeMap<>();
        for (Line line : lines) {
            byStart.put(joined.length(), line);
            texts.apply(line.scenario()).forEach(text -> joined.append(text).append(TraceSearch.BARRIER));
        }
        TraceSearch all = new TraceSearch(joined.toString());
        for (Line own : lines) {
            find(all, own).stream()
                    .map(span -> Objects.requireNonNull(byStart.floorEntry(span.start()))
                            .getValue())
                    .filter(other -> !other.equals(own))
                    .findFirst()
                    .ifPresent(other -> action.accept(own, other));
        }
    }

    private List<TraceSearch.Span> find(TraceSearch all, Line own) {
        String trace = own.scenario().trace();
        try {
            return all.find(trace);
        } catch (IllegalArgumentException e) {
            throw source.error(own.number(), "the trace " + DatasetText.quote(trace) + " " + e.getMessage(), e);
        }
    }
}
