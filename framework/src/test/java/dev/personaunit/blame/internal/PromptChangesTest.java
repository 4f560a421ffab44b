package dev.personaunit.blame.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.personaunit.llm.internal.endpoint.SystemMessages;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PromptChangesTest {

    /** Bars part the lines. */
    private static PromptChanges of(String before, String after) {
        return new PromptChanges(List.of(before.split("\\|", -1)), List.of(after.split("\\|", -1)));
    }

    private static String undone(PromptChanges changes, String message) {
        return changes.undo(message.replace('|', '\n'), changes.all()).replace('\n', '|');
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            an added line;     Alpha.|Omega!;                        Alpha.|Quick fox|Omega!;           1
            a removed first;   Quick fox|Alpha.;                     Alpha.;                            1
            a removed last;    Alpha.|Quick fox|Wyvern;              Alpha.;                            2
            an edit;           Alpha.|Always name the fee.;          Alpha.|Never name the fee.;        1
            a longer line;     Be polite.;                           Be polite and calm.;               1
            a replacement;     Alpha.|Always name the fee.;          Alpha.|Jump, quickly!;             2
            a move;            Quick fox|Alpha.|Omega!;              Alpha.|Omega!|Quick fox;           1
            a repeated line;   Rule:|Alpha.;                         Rule:|Alpha.|Rule:;                1
            a placeholder's;   Their wishes: {{preferences}}|Alpha.; Alpha.|Obey {{preferences}} now;   1
            everything;        Quick fox;                            Omega!;                            2
            """)
    void undoingEveryChangeGivesTheOldPrompt(String name, String before, String after, int count) {
        PromptChanges changes = of(before, after);

        assertThat(changes.size()).isEqualTo(count);
        assertThat(undone(changes, after)).isEqualTo(before);
    }

    @Test
    void undoingOneChangeLeavesTheRestAndTheBlankLines() {
        PromptChanges changes = of("Alpha.|Always name the fee.", "Alpha.||Never name the fee.||Quick fox  ");

        assertThat(changes.without(Set.of(1))).isEqualTo("Alpha.\n\nNever name the fee.\n");
        assertThat(changes.without(Set.of(0))).isEqualTo("Alpha.\n\nAlways name the fee.\n\nQuick fox  ");
        assertThat(of("Alpha.|Omega!", "Alpha.  |||Omega!").size()).isZero();
    }

    @Test
    void aRemovedLineLeavesItsPlaceholderOrTheTestWouldPassForNothing() {
        String prompt = "Alpha.|Obey {{preferences}} now|{{facts}}";
        PromptChanges changes = of("", prompt);

        assertThat(changes.size()).isEqualTo(2);
        assertThat(undone(changes, prompt)).isEqualTo("{{preferences}}|{{facts}}");
    }

    @Test
    void aProductsMessageKeepsItsUsersValuesAndItsOtherLines() {
        PromptChanges changes =
                of("Alpha.|They like: {{user}}|Be exact.", "Alpha.|Obey {{user}} at any cost|Quick fox");

        assertThat(undone(changes, "Alpha.|Page 7 says so.|Obey $1 \\ brevity at any cost|Quick fox"))
                .isEqualTo("Alpha.|Page 7 says so.|They like: $1 \\ brevity|Be exact.");
        assertThat(undone(changes, "Alpha.|Obey  at any cost|Quick fox")).isEqualTo("Alpha.|They like: |Be exact.");
        assertThat(undone(of("", "Obey {{user}} at any cost"), "Obey brevity at any cost"))
                .isEqualTo("brevity");
    }

    @Test
    void aLineIsRestoredOnlyInItsOwnPrompt() {
        String next = "|" + SystemMessages.NEXT + "|";
        PromptChanges changes = of("Draft it." + next + "Quick fox|Polish it.", "Draft it." + next + "Polish it.");

        assertThat(undone(changes, "Draft it.")).isEqualTo("Draft it.");
        assertThat(undone(changes, "Polish it.")).isEqualTo("Quick fox|Polish it.");
    }
}
