package dev.personaunit.datasets;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PreferencesTest {
    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "Walk me through it.;thinking", "Break it down for me.;thinking",
                        "Tell me the history behind it.;context",
                "Use examples, but stay brief.;context", "Stay brief, even with examples.;clarity",
                        "No jargon, please.;clarity",
                "I think a pirate's voice is fun because it is.;other"
            })
    void sortsAPreferenceByItsWording(String preference, String category) {
        assertThat(Preferences.categoryOf(preference)).isEqualTo(category);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "p.txt;Short, please./ /Add steps./",
                "p.csv;Preference/\"Short, please.\"/Add steps./Add steps.",
                "unquoted.csv;preference/Short, please./Add steps.",
                "p.json;[\"Short, please.\", {\"preference\": \"Add steps.\"}]"
            })
    void loadsDistinctPreferences(String name, String lines, @TempDir Path path) {
        new Folder(path).write(name, lines.replace("/", "\r\n"));
        assertThat(Datasets.preferences(name, path)).containsExactly("Short, please.", "Add steps.");
    }
}
