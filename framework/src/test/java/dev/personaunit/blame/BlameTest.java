package dev.personaunit.blame;

import static dev.personaunit.blame.BlameTrial.OLD;
import static dev.personaunit.blame.BlameTrial.causes;
import static dev.personaunit.blame.BlameTrial.changed;
import static dev.personaunit.blame.BlameTrial.rule;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.personaunit.gate.Gate;
import dev.personaunit.suite.Suite;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BlameTest {
    private static final String GUILTY = rule(2);
    private static final String OTHER = rule(8);

    private BlameTrial trial;

    @BeforeEach
    void inAFolder(@TempDir Path folder) {
        trial = new BlameTrial(folder, 120, 1);
    }

    private Suite breaking(String prompt, Predicate<String> harmful) {
        return trial.suite(prompt, text -> harmful.test(text) ? 0.7 : 0.03, Gate.noRegression());
    }

    private JsonNode blame(String old, String prompt, Predicate<String> harmful) {
        trial.approve(old, text -> 0.03);
        return trial.runAndBlame(breaking(prompt, harmful));
    }

    @Test
    void namesTheLineWithItsEffectAndSuggestsThePromptWithoutIt() {
        JsonNode blame = blame(OLD, changed(), text -> text.contains(GUILTY));

        assertThat(causes(blame)).containsExactly(Set.of(GUILTY));
        JsonNode cause = blame.at("/causes/0");
        assertThat(cause.get("metric").asText()).isEqualTo("breakageRate");
        assertThat(List.of(
                        0.0,
                        cause.get("low").asDouble(),
                        0.67,
                        cause.get("high").asDouble()))
                .isSorted();
        assertThat(cause.get("effect").asDouble())
                .isBetween(cause.get("low").asDouble(), cause.get("high").asDouble());
        assertThat(blame.get("unexplained")).isEmpty();
        assertThat(blame.get("calls").asInt()).isEqualTo(trial.calls.get()).isLessThan(240);
        assertThat(blame.at("/suggested/0/value").asDouble()).isLessThan(0.2);
        assertThat(trial.read("suggested-prompt.txt")).isEqualTo(changed().replace("\n" + GUILTY, "") + "\n");
        assertThat(trial.read("summary.md"))
                .containsSubsequence("failed", "### Lines at fault", "**New line:** " + GUILTY, "### Gates");
        assertThat(String.join("\n", trial.log))
                .containsSubsequence(
                        "12 lines of the prompt changed", "at most 300 items, which is about 600 calls", "+ " + GUILTY);
    }

    @Test
    void findsTwoLinesThatHarmOnlyTogether() {
        assertThat(causes(blame(OLD, changed(), text -> text.contains(GUILTY) && text.contains(OTHER))))
                .containsExactly(Set.of(GUILTY, OTHER));
    }

    @Test
    void findsTwoSeparateCausesThatEachHideTheOther() {
        assertThat(causes(blame(OLD, changed(), text -> text.contains(GUILTY) || text.contains(OTHER))))
                .containsExactlyInAnyOrder(Set.of(GUILTY), Set.of(OTHER));
        assertThat(trial.read("suggested-prompt.txt")).doesNotContain(GUILTY, OTHER);
    }

    @Test
    void blamesARemovedLineAndPutsItBack() {
        String kept = "Check each sum twice.";

        assertThat(causes(blame(kept + "\n" + OLD, changed(), text -> !text.contains(kept))))
                .containsExactly(Set.of(kept));
        assertThat(trial.read("suggested-prompt.txt")).isEqualTo(kept + "\n" + changed() + "\n");
    }

    @Test
    void blamesNoLineWhenOnlyTheModelGotWorse() {
        JsonNode blame = blame(OLD, changed(), text -> true);

        assertThat(causes(blame)).isEmpty();
        assertThat(blame.get("unexplained")).hasToString("[\"breakageRate\"]");
        assertThat(trial.read("summary.md")).contains("Undoing the whole change to the prompt does not help");
        assertThat(trial.output("suggested-prompt.txt")).doesNotExist();
    }

    @Test
    void aFailureThatWasChanceBlamesNoLineThoughEveryItemMends() {
        trial.approve(OLD, text -> 0.03);
        trial.run(breaking(changed(), text -> true), Map.of());

        assertThat(causes(trial.blame(breaking(changed(), text -> false)))).isEmpty();
    }

    @Test
    void anUnchangedPromptCostsNothing() {
        assertThat(blame(OLD, OLD, text -> true).at("/reasons/0/reason").asText())
                .startsWith("The prompt is the approved run's");
        assertThat(trial.calls).hasValue(0);
    }

    @Test
    void withNoApprovedRunItRemovesLinesInTurn() {
        // Without its first line the tutor is no better, so undoing everything would show nothing.
        Suite suite = trial.suite(
                changed(),
                text -> text.contains(GUILTY) || !text.contains("tutor") ? 0.7 : 0.03,
                Gate.below("breakageRate", 0.1));

        assertThat(causes(trial.runAndBlame(suite))).containsExactly(Set.of(GUILTY));
    }

    @Test
    void itObeysMaxCallsAndGoesOnWhereItStoppedAndThenReplays() {
        trial.recorded = true;
        trial.approve(OLD, text -> 0.03);
        trial.run(breaking(changed(), text -> text.contains(GUILTY)), Map.of());
        trial.maxCalls = 40;

        assertThatThrownBy(() -> trial.blame(breaking(changed(), text -> text.contains(GUILTY))))
                .hasMessageContaining("The budget of 40 calls is spent");
        assertThat(trial.calls).hasValue(40);
        assertThat(trial.output("blame.json")).doesNotExist();

        trial.maxCalls = Integer.MAX_VALUE;
        JsonNode resumed = trial.blame(breaking(changed(), text -> text.contains(GUILTY)));
        assertThat(trial.calls).hasValue(resumed.get("calls").asInt() - 40);

        assertThat(trial.blame(breaking(changed(), text -> false)).get("causes"))
                .isEqualTo(resumed.get("causes"))
                .isNotEmpty();
        assertThat(trial.calls).hasValue(0);
        assertThat(trial.read("summary.md")).containsOnlyOnce("Lines at fault");
        assertThat(trial.read("report.html")).containsOnlyOnce("id=\"blame-data\"");
    }

    @Test
    void aNewRunRemovesWhatBlameWrote() {
        blame(OLD, changed(), text -> text.contains(GUILTY));

        trial.run(breaking(OLD, text -> false), Map.of());

        assertThat(List.of(trial.output("blame.json"), trial.output("suggested-prompt.txt")))
                .noneMatch(Files::exists);
        assertThatThrownBy(() -> trial.blame(breaking(OLD, text -> false)))
                .hasMessageContaining("There is nothing to blame");
    }

    @Test
    void itRefusesAnotherPromptThanTheRunsAndCallsThatFail() {
        trial.approve(OLD, text -> 0.03);
        trial.run(breaking(changed(), text -> true), Map.of());

        assertThatThrownBy(() -> trial.blame(breaking(changed() + "\nMore.", text -> true)))
                .hasMessageContaining("is not that of its last run");
        assertThatThrownBy(() -> trial.blame(breaking(changed(), text -> {
                    throw new IllegalStateException("down");
                })))
                .hasMessageContainingAll("ended in error", "down");
    }

    @Test
    void aFailedGatePrintsTheCommand() {
        trial.approve(OLD, text -> 0.03);

        assertThat(trial.run(breaking(changed(), text -> true), Map.of()).explanation())
                .contains("Find the lines of the prompt at fault: run it again with -Dpersonaunit.blame=true");
    }
}
