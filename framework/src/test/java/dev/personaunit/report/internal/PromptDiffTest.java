package dev.personaunit.report.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.personaunit.internal.LineEdits.Kind;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

class PromptDiffTest {
    @Test
    void keepsTwoLinesAroundEachChangeAndCountsTheRest() {
        PromptDiff diff = PromptDiff.between(lines("a b c d e f g h i j k l m"), lines("a b c d X f g h i j k l m Y"));

        assertThat(diff.lines())
                .extracting(line -> line.skipped() + line.kind().name().substring(0, 1) + line.text())
                .containsExactly("2Kc", "0Kd", "0Re", "0AX", "0Kf", "0Kg", "4Kl", "0Km", "0AY");
        assertThat(diff.extent()).isEqualTo("2 lines added and 1 removed");
    }

    @Test
    void findsWhereALineWasEditedWithoutSplittingACharacter() {
        PromptDiff diff = PromptDiff.between(
                List.of("Be brief and kind.", "Sign off with \uD83D\uDE00 always.", "Unrelated."),
                List.of("Be long and kind.", "Sign off with \uD83D\uDE01 always.", "Other words"));

        assertThat(diff.lines())
                .extracting(line -> line.text().substring(line.start(), line.end()))
                .containsExactly("brief", "\uD83D\uDE00", "", "long", "\uD83D\uDE01", "");
    }

    @Property(seed = "3", tries = 300)
    void accountsForEveryLineOfBothPrompts(
            @ForAll("prompts") List<String> before, @ForAll("prompts") List<String> after) {
        List<PromptDiff.Line> lines = PromptDiff.between(before, after).lines();

        assertThat(lines.isEmpty()).isEqualTo(before.equals(after));
        assertThat(count(lines, Kind.ADDED) - count(lines, Kind.REMOVED)).isEqualTo(after.size() - before.size());
        assertThat(lines)
                .allSatisfy(line -> assertThat(line.end())
                        .isBetween(line.start(), line.text().length()));
    }

    @Provide
    Arbitrary<List<String>> prompts() {
        return Arbitraries.of("", "a", "aa", "aba", "abba", "b").list().ofMaxSize(9);
    }

    private static long count(List<PromptDiff.Line> lines, Kind kind) {
        return lines.stream().filter(line -> line.kind() == kind).count();
    }

    private static List<String> lines(String words) {
        return List.of(words.split(" ", -1));
    }
}
