package dev.personaunit.datasets;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import javax.xml.stream.XMLInputFactory;
import org.dhatim.fastexcel.VisibilityState;
import org.dhatim.fastexcel.Worksheet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WorkbookTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "24|General|24",
                "0.30000000000000004|General|0.3",
                "1.5|0.00|1.50",
                "7|000|007",
                "0.5|0%|50%",
                "-1200|\"$\"#,##0.00_);[Red]\\(\"$\"#,##0.00\\)|-$1,200.00",
                "9.9|#,##0.00\\ [$€-407]|9.90 €",
                "2.5|0.0 \"kg\"|2.5 kg",
                "45292|dd/mm/yyyy|2024-01-01"
            })
    void readsANumberAsItsFormatMeansIt(double stored, String format, String gold) throws IOException {
        assertThat(answer(stored, format).load().items()).map(Question::gold).containsExactly(gold);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"45293|d-mmm", "18323|mmm-yy", "0.5|# ?/?", "0.125|h:mm", "45292.5|yyyy-mm-dd"})
    void refusesANumberThatMayHaveBeenTypedAsSomethingElse(double stored, String format) throws IOException {
        assertThatThrownBy(answer(stored, format)::load)
                .hasMessageContaining("q.xlsx, sheet \"Quiz\", row 2: the cell B2 has the number format")
                .hasMessageContaining("Format the cell as text");
    }

    @Test
    void aNumberGetsTheDecimalCommaOfItsLanguage() throws IOException {
        assertThat(answer(1200.125, "#,##0.000").language(Locale.GERMAN).load().items())
                .map(Question::gold)
                .containsExactly("1200,125");
    }

    @Test
    void aCellThatCannotBeReadMattersOnlyIfItIsUsed() throws IOException {
        QuestionLoader loader = sheet(sheet -> {
            rows(sheet, "question,answer,took", "Q?,yes");
            sheet.value(1, 2, 0.125);
            sheet.style(1, 2).format("h:mm").set();
        });

        assertThat(loader.load().ignoredColumns()).containsExactly("took");
    }

    @Test
    void refusesAFormulaWithoutItsResult() throws IOException {
        QuestionLoader loader = sheet(sheet -> {
            rows(sheet, "question,answer", "Q?");
            sheet.formula(1, 1, "2+2");
        });

        assertThatThrownBy(loader::load).hasMessageContaining("B2 has a formula whose result was not saved");
    }

    @Test
    void aMergedCellCountsInEachOfItsRows() throws IOException {
        QuestionLoader loader = sheet(sheet -> {
            rows(sheet, "Our quiz", "", "passage,question,answer", "Ann rows.,Who?,Ann", ",What?,rows", ",Why?,fun");
            sheet.range(3, 0, 4, 0).merge();
        });

        assertThat(loader.load().items()).map(Question::context).containsExactly("Ann rows.", "Ann rows.", "");
    }

    @Test
    void readsTheVisibleSheetWithAHeaderAndNamesTheOthers() throws IOException {
        Dataset<Question> loaded = sheet(first -> {
                    rows(first, "Fill in the next sheet.");
                    Worksheet hidden = first.getWorkbook().newWorksheet("Old");
                    rows(hidden, "id,question,answer", "1,Old?,no");
                    hidden.setVisibilityState(VisibilityState.HIDDEN);
                    rows(first.getWorkbook().newWorksheet("New"), "question,answer", "New?,yes");
                })
                .load();

        assertThat(loaded.items()).map(Question::text).containsExactly("New?");
        assertThat(loaded.warnings())
                .singleElement()
                .asString()
                .contains("only the sheet \"New\" was read, and not the sheet \"Quiz\"");
    }

    @Test
    void holdsPersonasToo() throws IOException {
        sheet(sheet -> rows(sheet, "Pair,Fact 1,Fact 2", "p,I weld.,I swim."));

        assertThat(Datasets.personas("q.xlsx", folder)).singleElement().satisfies(persona -> {
            assertThat(persona.pair()).isEqualTo("p");
            assertThat(persona.facts()).isEqualTo(List.of("I weld.", "I swim."));
        });
    }

    @Test
    void refusesWhatIsNoWorkbook() throws IOException {
        Files.writeString(folder.resolve("q.xlsx"), "question,answer\nQ?,yes");

        assertThatThrownBy(() -> Datasets.questions("q.xlsx", folder))
                .isInstanceOf(DatasetException.class)
                .hasMessageContaining("q.xlsx is no workbook that we can read");
    }

    @Test
    @EnabledIfSystemProperty(named = "packaged", matches = "true")
    void ourJarLeavesTheProductItsOwnXmlParser() {
        assertThat(XMLInputFactory.newFactory()).hasSameClassAs(XMLInputFactory.newDefaultFactory());
    }

    private QuestionLoader answer(double stored, String format) throws IOException {
        return sheet(sheet -> {
            rows(sheet, "question,answer", "Q?");
            sheet.value(1, 1, stored);
            sheet.style(1, 1).format(format).set();
        });
    }

    private QuestionLoader sheet(Consumer<Worksheet> filling) throws IOException {
        try (OutputStream out = Files.newOutputStream(folder.resolve("q.xlsx"));
                org.dhatim.fastexcel.Workbook book = new org.dhatim.fastexcel.Workbook(out, "Test", "1.0")) {
            filling.accept(book.newWorksheet("Quiz"));
        }
        return QuestionLoader.at("q.xlsx", folder);
    }

    private static void rows(Worksheet sheet, String... rows) {
        for (int row = 0; row < rows.length; row++) {
            String[] cells = rows[row].split(",", -1);
            for (int column = 0; column < cells.length; column++) {
                sheet.value(row, column, cells[column]);
            }
        }
    }
}
