package dev.personaunit.goal.internal.compare;

import com.fasterxml.jackson.databind.JsonNode;
import dev.personaunit.PersonaUnitException;
import dev.personaunit.goal.internal.RunFiles;
import dev.personaunit.internal.Folders;
import dev.personaunit.internal.StoredJson;
import dev.personaunit.internal.Text;
import dev.personaunit.report.internal.Reports;
import dev.personaunit.report.internal.SummaryJson;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * One run's {@code summary.json}, under the name that it has in a comparison.
 *
 * @param family runs that share it are not independent; by default it is the label
 */
record ComparedRun(String label, String family, Path file, JsonNode summary) {
    private static final String REMEDY = "Name a summary.json that a run wrote, or its folder.";
    private static final Pattern ENTRY = Pattern.compile("(?s)(?:([^=@]*)(?:@([^=]*))?=)?(.*)");

    /** Reads entries of the form {@code [label][@family]=path}, or a bare path. */
    static List<ComparedRun> read(List<String> entries, Path module) {
        List<ComparedRun> runs = new ArrayList<>();
        entries.forEach(entry -> runs.addAll(read(entry, module)));
        List<Path> files = runs.stream().map(ComparedRun::file).toList();
        repeated(files).ifPresent(file -> {
            throw new PersonaUnitException("personaunit.runs lists " + file + " twice. List each run once.");
        });
        Function<ComparedRun, String> naming = Stream.<Function<ComparedRun, String>>of(
                        run -> run.summary.path("suite").asText(""),
                        ComparedRun::subject,
                        run -> Folders.relative(module, run.file))
                .filter(name -> {
                    List<String> labels =
                            runs.stream().map(run -> run.named(name).label).toList();
                    return !labels.contains("") && repeated(labels).isEmpty();
                })
                .findFirst()
                .orElseThrow(() -> new PersonaUnitException(
                        "personaunit.runs gives two runs the same label. Give each its own, as in label=path."));
        return runs.stream().map(run -> run.named(naming)).toList();
    }

    private static List<ComparedRun> read(String entry, Path module) {
        MatchResult parts = ENTRY.matcher(entry).results().findFirst().orElseThrow();
        String label = Objects.requireNonNullElse(parts.group(1), "").strip();
        String family = Objects.requireNonNullElse(parts.group(2), "").strip();
        String path = parts.group(3).strip();
        if (path.isEmpty()) {
            throw new PersonaUnitException(
                    "The entry '" + entry + "' of personaunit.runs has no path. Write label@family=path.");
        }
        List<Path> files = RunFiles.find(module.resolve(path).normalize(), Reports.SUMMARY);
        return files.stream()
                .map(file -> {
                    JsonNode summary = summary(file);
                    String suite = files.size() == 1 || label.isEmpty()
                            ? ""
                            : " " + summary.path("suite").asText("");
                    return new ComparedRun(label + suite, family, file, summary);
                })
                .toList();
    }

    private static JsonNode summary(Path file) {
        JsonNode summary = StoredJson.read(file, JsonNode.class, SummaryJson.FORMAT_VERSION, REMEDY);
        if (!summary.path("verdict").isTextual() || !summary.path("evaluations").isArray()) {
            throw new PersonaUnitException(file + " has no verdict or no evaluations. " + REMEDY);
        }
        return summary;
    }

    String verdict() {
        return summary.path("verdict").asText();
    }

    /** Only the run's own problems spoil its figures. A gate does not, even one that could not be decided. */
    boolean isSound() {
        JsonNode problems = summary.path("problems");
        return verdict().equals("passed") || verdict().equals("failed") || (problems.isArray() && problems.isEmpty());
    }

    String subject() {
        return summary.path("subject").path("name").asText("");
    }

    String judge() {
        return summary.path("judge").path("name").asText("");
    }

    private ComparedRun named(Function<ComparedRun, String> naming) {
        String name = Text.excerpt(label.isEmpty() ? naming.apply(this) : label, 200);
        return new ComparedRun(name, family.isEmpty() ? name : family, file, summary);
    }

    private static <T> Optional<T> repeated(List<T> values) {
        return values.stream()
                .filter(value -> Collections.frequency(values, value) > 1)
                .findFirst();
    }
}
