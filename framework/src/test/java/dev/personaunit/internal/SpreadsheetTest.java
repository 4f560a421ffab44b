package dev.personaunit.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SpreadsheetTest {

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"=1+1", "+1+1", "-1+1", "@SUM(A1)", "  =1+1", "\tx", "\rx", "\uFF1D1+1"})
    void aFormulaIsMarkedAsText(String cell) throws IOException {
        assertThat(written(cell)).isEqualTo("'" + cell);
    }

    @ParameterizedTest
    @ValueSource(strings = {"-3.5", "007", "a=b", "one, \"two\"\nthree", "語 🙂"})
    void otherTextComesBackAsItWas(String cell) throws IOException {
        assertThat(written(cell)).isEqualTo(cell);
    }

    @Test
    void whatAFileCannotHoldIsReplaced() throws IOException {
        assertThat(written("a\0b\uD83C")).isEqualTo("a\uFFFDb?");
        assertThat(written(null)).isEmpty();
    }

    private String written(String cell) throws IOException {
        Path file = folder.resolve("table.csv");
        Spreadsheet.write(file, List.of("id", "text"), Stream.of(Arrays.asList("1", cell)));
        return CSVFormat.DEFAULT
                .parse(new StringReader(Files.readString(file)))
                .getRecords()
                .get(1)
                .get(1);
    }
}
