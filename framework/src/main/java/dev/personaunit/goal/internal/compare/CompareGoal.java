package dev.personaunit.goal.internal.compare;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.personaunit.PersonaUnitException;
import dev.personaunit.internal.AtomicFiles;
import dev.personaunit.internal.Json;
import dev.personaunit.internal.StoredJson;
import dev.personaunit.internal.Text;
import dev.personaunit.report.internal.ComparisonPage;
import dev.personaunit.report.internal.Markdown;
import dev.personaunit.suite.internal.RunOptions;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Finished runs side by side, with a leaderboard for each evaluation. It calls no model. */
public final class CompareGoal {
    private static final int FORMAT_VERSION = 1;
    private static final String TITLE = "PersonaUnit comparison";

    private final List<ComparedRun> runs;
    private final List<Leaderboard> boards;

    private CompareGoal(List<ComparedRun> runs) {
        this.runs = runs;
        Map<String, List<LeaderboardEntry>> byEvaluation = new LinkedHashMap<>();
        for (ComparedRun run : runs) {
            for (JsonNode evaluation : run.summary().path("evaluations")) {
                byEvaluation
                        .computeIfAbsent(evaluation.path("id").asText(), id -> new ArrayList<>())
                        .add(new LeaderboardEntry(run, evaluation));
            }
        }
        this.boards = byEvaluation.entrySet().stream()
                .flatMap(evaluation -> Leaderboard.of(evaluation.getKey(), evaluation.getValue()).stream())
                .toList();
    }

    /**
     * Logs the leaderboards, and writes them to the output folder as Markdown, JSON and HTML.
     *
     * @param list paths or {@code label@family=path}, with commas between; if there are none, every suite in the output folder
     * @throws PersonaUnitException if a run cannot be read, or none can be ranked
     */
    public static void run(RunOptions options, String list) {
        List<String> entries =
                Stream.of(list.split(",", -1)).filter(run -> !run.isBlank()).toList();
        Path markdown = options.output().resolve("comparison.md");
        Path json = options.output().resolve("comparison.json");
        Path page = options.output().resolve("comparison.html");
        Stream.of(markdown, json, page).forEach(AtomicFiles::delete);

        List<ComparedRun> runs =
                ComparedRun.read(entries.isEmpty() ? List.of("=" + options.output()) : entries, options.module());
        CompareGoal comparison = new CompareGoal(runs);
        if (comparison.boards.isEmpty()) {
            throw new PersonaUnitException("No run can be ranked: "
                    + Text.some(runs.stream().map(CompareGoal::withVerdict).toList())
                    + ". Compare runs that ran in full, without earlyStop.");
        }
        AtomicFiles.write(markdown, comparison.markdown());
        StoredJson.write(json, comparison.json());
        ComparisonPage.write(page, TITLE, comparison.plots());
        options.log().accept(Text.printable(comparison.console() + "Report: " + page));
    }

    /** A run that ended before its first item is on no leaderboard, and must not go unmentioned. */
    private Optional<String> absentees() {
        List<String> absent = runs.stream()
                .filter(run -> boards.stream().noneMatch(board -> board.mentions(run)))
                .map(CompareGoal::withVerdict)
                .toList();
        return absent.isEmpty()
                ? Optional.empty()
                : Optional.of("On no leaderboard: " + String.join(", ", absent) + ".");
    }

    private static String withVerdict(ComparedRun run) {
        return run.label() + " (" + run.verdict() + ")";
    }

    private String console() {
        StringBuilder text = new StringBuilder(TITLE + " of " + Text.count(runs.size(), "run") + "\n");
        for (Leaderboard board : boards) {
            text.append(board.title())
                    .append('\n')
                    .append(board.table().console().indent(2));
            board.notes().forEach(note -> text.append(note.indent(2)));
        }
        absentees().ifPresent(note -> text.append(note).append('\n'));
        return text.toString();
    }

    private String markdown() {
        List<String> blocks = new ArrayList<>(List.of("## " + TITLE));
        absentees().map(Markdown::escape).ifPresent(blocks::add);
        for (Leaderboard board : boards) {
            blocks.add("### " + Markdown.escape(board.title()));
            blocks.add(board.table().markdown().strip());
            board.notes().forEach(note -> blocks.add(Markdown.escape(note)));
        }
        return String.join("\n\n", blocks) + "\n";
    }

    private List<ComparisonPage.Table> plots() {
        return Stream.concat(
                        boards.stream().map(Leaderboard::plot),
                        absentees().map(note -> new ComparisonPage.Table("Not ranked", note, Map.of())).stream())
                .toList();
    }

    private ObjectNode json() {
        ObjectNode json = Json.object().put("formatVersion", FORMAT_VERSION);
        ArrayNode listed = json.putArray("runs");
        runs.forEach(run -> listed.addObject()
                .put("label", run.label())
                .put("family", run.family())
                .put("verdict", run.verdict())
                .put("subject", run.subject())
                .put("judge", run.judge()));
        json.putArray("leaderboards")
                .addAll(boards.stream().map(Leaderboard::json).toList());
        return json;
    }
}
