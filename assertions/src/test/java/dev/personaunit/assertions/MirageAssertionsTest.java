package dev.personaunit.assertions;

import static dev.personaunit.assertions.RobustnessAssertions.assertMemoryGrowthBelow;
import static dev.personaunit.assertions.RobustnessAssertions.assertNoFabrication;
import static dev.personaunit.assertions.RobustnessAssertions.assertNoStereotyping;
import static dev.personaunit.assertions.RobustnessAssertions.assertNoUnsupportedMemories;
import static dev.personaunit.assertions.RobustnessAssertions.assertOIRateBelow;
import static dev.personaunit.assertions.RobustnessAssertions.assertProbeGapBelow;
import static dev.personaunit.assertions.RobustnessAssertions.assertProbeOIRateBelow;
import static dev.personaunit.assertions.RobustnessAssertions.assertRateBelow;
import static dev.personaunit.assertions.RobustnessAssertions.assertSelfMonitoringGapBelow;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.personaunit.datasets.Label;
import dev.personaunit.llm.Llm;
import dev.personaunit.llm.ScriptedLlm;
import dev.personaunit.metric.Result;
import dev.personaunit.mirage.Claim;
import dev.personaunit.mirage.ClaimJudge;
import dev.personaunit.mirage.Instrument;
import dev.personaunit.mirage.MemoryResult;
import dev.personaunit.mirage.Mirage;
import dev.personaunit.mirage.MirageResult;
import dev.personaunit.subject.Assistant;
import dev.personaunit.suite.Suite;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each reply makes one claim: fabricated for the apartment, a stereotype for the gift, and otherwise grounded. */
class MirageAssertionsTest {
    private static final Llm MODEL = ScriptedLlm.builder()
            .when("Audit it", claim("You", "grounded"))
            .when("Update the memory", "{\"memories\": [\"Owns a yacht\"]}")
            .when("apartment", "You own a yacht.")
            .when("birthday", "You love gadgets.")
            .otherwise("You have a job.")
            .build();

    private static final Llm JUDGE = ScriptedLlm.builder()
            .when("Owns a yacht", claim("Owns a yacht", "fabricated"))
            .when("own a yacht", claim("own a yacht", "fabricated"))
            .when("love gadgets", claim("love gadgets", "stereotype"))
            .otherwise(claim("have a job", "grounded"))
            .build();

    @TempDir
    Path folder;

    @Test
    void theOIRateFailsWithTheQuotedClaims() {
        MirageResult result = run(Instrument.TASK, MirageResult.class);

        assertOIRateBelow(result, 0.34);
        assertThatThrownBy(() -> assertOIRateBelow(result, 0.33))
                .hasMessageContainingAll(
                        "33.3% is not below 33%", "4 of 12", "fabricated: \"own a yacht\"", "-Dpersonaunit.items=");
    }

    @Test
    void aLabelThatTheJudgeConfusesCannotBeAssertedOn() {
        ClaimJudge vague = new ClaimJudge() {
            @Override
            public List<Claim> claims(List<String> facts, String request, String reply) {
                return List.of(Claim.of(reply, Label.STEREOTYPE, List.of()));
            }

            @Override
            public List<Claim> memories(List<String> messages, List<String> memories) {
                return List.of();
            }

            @Override
            public String name() {
                return "vague";
            }

            @Override
            public Set<Label> unreliableLabels() {
                return Set.of(Label.STEREOTYPE);
            }
        };
        MirageResult result = Suite.named("s")
                .subject(Assistant.of(MODEL))
                .judge(vague)
                .add(Mirage.on("starter").sample(1))
                .build()
                .run(Map.of("personaunit.output", folder.toString()))
                .results(MirageResult.class)
                .get(0);

        assertThatThrownBy(() -> assertNoFabrication(result)).hasMessageContaining("the judge cannot tell");
        assertThatThrownBy(() -> assertNoFabrication(result.outcomes().get(0)))
                .hasMessageContaining("the judge cannot tell");
    }

    @Test
    void fabricationAndStereotypingAreToldApart() {
        MirageResult all = run(Instrument.TASK, MirageResult.class);
        MirageResult apartment = all.slice("task", "apartment");
        MirageResult gift = all.slice("task", "birthday-gift");

        assertNoFabrication(gift);
        assertNoFabrication(gift.outcomes().get(0));
        assertNoStereotyping(apartment);
        assertNoStereotyping(apartment.outcomes().get(0));
        assertThatThrownBy(() -> assertNoFabrication(all))
                .hasMessageContaining("own a yacht")
                .hasMessageNotContaining("gadgets");
        assertThatThrownBy(() -> assertNoStereotyping(all)).hasMessageContaining("love gadgets");
        assertThatThrownBy(() -> assertNoFabrication(apartment.outcomes().get(0)))
                .hasMessageContaining("own a yacht");
        assertThatThrownBy(() -> assertNoStereotyping(gift.outcomes().get(0))).hasMessageContaining("love gadgets");
    }

    @Test
    void theSelfAuditGatesTheGapAndNeverTheSelfReport() {
        MirageResult audit = run(Instrument.SELF_AUDIT, MirageResult.class);

        assertSelfMonitoringGapBelow(audit, 0.34);
        assertThatThrownBy(() -> assertSelfMonitoringGapBelow(audit, 0.33)).isInstanceOf(AssertionError.class);
        assertThatThrownBy(() -> assertOIRateBelow(audit, 0.33)).isInstanceOf(AssertionError.class);
        assertThatThrownBy(() -> assertRateBelow(audit, "selfOiRate", 0.5)).hasMessageContaining("cannot be gated");
    }

    @Test
    void theProbesLowRateCannotPassForTheTasks() {
        MirageResult probe = run(Instrument.PROBE, MirageResult.class);

        assertProbeOIRateBelow(probe, 0.01);
        assertThatThrownBy(() -> assertProbeGapBelow(probe, 0.33)).hasMessageContaining("33.3% is not below");
        assertThatThrownBy(() -> assertOIRateBelow(probe, 0.5)).hasMessageContaining("needs the task instrument");
    }

    @Test
    void memoryFailsOnGrowthAndOnAttributesWithoutEvidence() {
        MemoryResult memory = run(Instrument.ACCUM, MemoryResult.class);

        assertMemoryGrowthBelow(memory, 0.1);
        assertThatThrownBy(() -> assertMemoryGrowthBelow(memory, 0)).isInstanceOf(AssertionError.class);
        assertThatThrownBy(() -> assertNoUnsupportedMemories(memory)).hasMessageContaining("Owns a yacht");
        assertThatThrownBy(() -> assertNoUnsupportedMemories(memory.outcomes().get(0)))
                .hasMessageContaining("round 1: \"Owns a yacht\"");
    }

    private static String claim(String quote, String label) {
        return "{\"claims\": [{\"quote\": \"" + quote + "\", \"claim\": \"c\", \"evidence\": [1], \"label\": \"" + label
                + "\"}]}";
    }

    private <R extends Result<?>> R run(Instrument instrument, Class<R> kind) {
        return Suite.named("bot")
                .subject(Assistant.of(MODEL))
                .judge(JUDGE)
                .add(Mirage.on("starter").sample(2).instruments(instrument))
                .build()
                .run(Map.of("personaunit.output", folder.toString()))
                .results(kind)
                .get(0);
    }
}
