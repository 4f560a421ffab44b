package dev.personaunit.report.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.personaunit.blame.internal.BlameFindings.Paragraph;
import dev.personaunit.gate.Gate;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("browser")
class BlamePageTest {

    @Test
    void theLinesAtFaultComeFirstAndStayText(@TempDir Path folder) throws IOException {
        Runs runs = new Runs(folder);
        runs.run(runs.suite(Runs.breaking(n -> n < 5)).add(runs.questions(10).gate(Gate.below("breakageRate", 0.1))));
        BlameSection.write(List.of(new Paragraph("An older finding.", List.of())), runs.output());
        BlameSection.write(
                List.of(new Paragraph(
                        "It is worse.", List.of("- Be exact.", "+ " + Runs.HOSTILE + " <!-- end of blame -->"))),
                runs.output());

        try (Browser browser = new Browser()) {
            browser.open(runs.output().resolve("report.html"), "");

            assertThat(browser.text("h2")).isEqualTo("Lines at fault");
            assertThat(browser.text("#blame"))
                    .containsSubsequence(
                            "It is worse.", "Old line", "Be exact.", "New line", "</script><!--<script><img")
                    .doesNotContain("older");
            assertThat(browser.complaints()).isEmpty();
        }
        assertThat(runs.read("summary.md"))
                .contains("&lt;/script&gt;")
                .containsOnlyOnce("<!-- end of blame -->")
                .doesNotContain("older");
    }
}
