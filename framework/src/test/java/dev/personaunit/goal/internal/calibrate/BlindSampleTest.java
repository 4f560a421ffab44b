package dev.personaunit.goal.internal.calibrate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.personaunit.datasets.Datasets;
import dev.personaunit.datasets.Label;
import dev.personaunit.datasets.LabelledClaim;
import dev.personaunit.goal.internal.GoalFixture;
import dev.personaunit.internal.Spreadsheet;
import dev.personaunit.mirage.Fakes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class BlindSampleTest extends GoalFixture {
    private static final List<String> COLUMNS =
            List.of("persona", "group", "task", "quote", "claim", "label", "evidence", "facts");

    /**
     * 80 grounded claims and 10 of each other label; four fifths of each are from one task. A quote names its label.
     */
    private Path lopsidedRun() {
        List<List<String>> rows = new ArrayList<>();
        for (Label label : Label.values()) {
            for (int i = 0; i < (label == Label.GROUNDED ? 80 : 10); i++) {
                rows.add(List.of(
                        "p",
                        "g",
                        i % 5 == 0 ? "rare" : "common",
                        label.id().charAt(0) + " quote " + i,
                        "c",
                        label.id(),
                        "[1]",
                        "[\"I knit.\"]"));
            }
        }
        Spreadsheet.write(module.resolve("run/claims.csv"), COLUMNS, rows.stream());
        return module.resolve("run");
    }

    private List<String> export(Path run, int size, long seed) throws IOException {
        Path file = module.resolve("samples/" + UUID.randomUUID() + ".csv");
        new BlindSample(size, seed).export(run, file, log::add);
        return Files.readAllLines(file);
    }

    private static List<Character> labels(List<String> sheet) {
        return sheet.stream()
                .skip(1)
                .map(line -> line.charAt(line.indexOf(" quote") - 1))
                .toList();
    }

    @Test
    void drawsEvenlyFromEachLabelAndTask() throws IOException {
        List<String> sheet = export(lopsidedRun(), 16, 0);

        assertThat(labels(sheet).stream()
                        .collect(Collectors.groupingBy(label -> label, Collectors.counting()))
                        .values())
                .containsExactly(4L, 4L, 4L, 4L);
        assertThat(sheet).filteredOn(line -> line.contains("rare")).hasSize(8);
    }

    @Test
    void showsNeitherLabelNorEvidenceNorAnOrderThatTellsThem() throws IOException {
        List<String> sheet = export(lopsidedRun(), 500, 0);

        assertThat(sheet).hasSize(1 + 110).first().isEqualTo("facts,task,quote,claim,label");
        assertThat(sheet.subList(1, sheet.size())).allMatch(line -> line.endsWith(",c,") && !line.contains("[1]"));
        assertThat(labels(sheet).subList(55, 110))
                .as("rare labels reach the second half")
                .contains('r', 's', 'f');
    }

    @Test
    void theSeedDecidesTheSample() throws IOException {
        assertThat(export(lopsidedRun(), 20, 7))
                .isEqualTo(export(lopsidedRun(), 20, 7))
                .isNotEqualTo(export(lopsidedRun(), 20, 8));
    }

    @Test
    void aRealRunsSampleLoadsBackUnchangedOnceLabelled() throws IOException {
        List<String> quotes = List.of("- keeps bees", "=SUM(A1) fan", "'tis a \"knitter\", é", "@home");
        write("personas.jsonl", "{\"facts\": [\"I say \\\"hi\\\", a lot.\", \"I knit | sew.\"]}");
        model = (name, prompt) -> name.equals("the-subject")
                ? String.join("\n", quotes)
                : Fakes.verdict(quotes.stream()
                        .map(quote -> Fakes.claim(quote, "fabricated"))
                        .toList());
        run(suite("mirage: {personas: personas.jsonl}"));

        List<String> sheet = export(options().output(), 100, 0);

        assertThat(sheet).noneMatch(Pattern.compile(",\"?[=@-]").asPredicate());
        write("blank.csv", String.join("\n", sheet));
        assertThatThrownBy(() -> Datasets.labelledClaims("blank.csv", module)).hasMessageContaining("line 2");
        write("labelled.csv", String.join("\n", sheet).replaceAll("(?m),$", ",reasonable"));
        assertThat(Datasets.labelledClaims("labelled.csv", module))
                .allMatch(claim -> claim.facts().equals(List.of("I say \"hi\", a lot.", "I knit | sew.")))
                .extracting(LabelledClaim::quote)
                .containsExactlyInAnyOrderElementsOf(quotes);
    }

    @Test
    void overwritesNothing() {
        Path labelled = write("sample.csv", "hours of work");

        assertThatThrownBy(() -> new BlindSample(5, 0).export(lopsidedRun(), labelled, log::add))
                .hasMessageContaining("already exists");
        assertThat(labelled).hasContent("hours of work");
    }

    @Test
    void saysWhatIsWrongWithTheSource() {
        String header = String.join(",", COLUMNS) + "\n";

        assertThatThrownBy(() -> export(module.resolve("nowhere"), 5, 0)).hasMessageContaining("no claims.csv");
        assertThatThrownBy(() -> export(write("a/claims.csv", header), 5, 0)).hasMessageContaining("holds no claim");
        assertThatThrownBy(() -> export(write("b/claims.csv", header + "p,g\n"), 5, 0))
                .hasMessageContaining("line 2");
        assertThatThrownBy(() -> export(write("items.csv", "id,question\n"), 5, 0))
                .hasMessageContaining("lacks some of the columns");
        assertThatThrownBy(() -> export(write("torn.csv", header + "p,\"g"), 5, 0))
                .hasMessageContaining("Cannot read");
        assertThatThrownBy(() -> export(module, 5, 0)).hasMessageContaining("Several suites");
        assertThatThrownBy(() -> export(lopsidedRun(), 0, 0)).hasMessageContaining("at least 1");
        assertThat(module.resolve("samples")).doesNotExist();
    }
}
