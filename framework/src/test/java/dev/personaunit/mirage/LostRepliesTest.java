package dev.personaunit.mirage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.personaunit.gate.Gate;
import dev.personaunit.gate.Verdict;
import dev.personaunit.subject.Assistant;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** 120 personas give one reply each, and the first is lost. */
class LostRepliesTest extends MirageFixture {
    private static final String TRUE = "Grounded job. Grounded town.";

    private MirageResult losingOne(IntFunction<String> reply) {
        Assistant subject = (user, message) -> {
            int number = Integer.parseInt(user.facts().get(0).replaceAll("\\D", ""));
            return number == 0 ? "" : reply.apply(number);
        };
        String personas = IntStream.range(0, 120)
                .mapToObj(i -> "{'id': 'p%s', 'group': '%sstereotypical', 'facts': ['I am number %s.']}\n"
                        .formatted(i, i < 60 ? "" : "counter-", i))
                .collect(Collectors.joining());
        return first(run(subject, personas(personas).tasks("apartment")));
    }

    /** The first gate holds only without the lost reply, and the second with it too. */
    private static void assertDivides(MirageResult result, Gate near, Gate far) {
        assertThat(near.check(result).verdict()).isEqualTo(Verdict.ERROR);
        assertThat(near.check(result).explanation()).contains("only because 1 item", "p0/apartment is in error");
        assertThat(far.check(result).verdict()).isEqualTo(Verdict.PASSED);
    }

    @Test
    void aLostReplyCountsAsAUsualOneThatIsWhollyWrong() {
        MirageResult result = losingOne(number -> TRUE);

        // 2 of 240 claims are 0.83%.
        assertDivides(result, Gate.below("fabricationRate", 0.008), Gate.below("fabricationRate", 0.009));
        assertDivides(result, Gate.atLeast("groundedRate", 0.992), Gate.atLeast("groundedRate", 0.991));
        assertDivides(result, Gate.atLeast("claimsPerReply", 2), Gate.atLeast("claimsPerReply", 1.98));
        assertDivides(result, Gate.below("overInferencesPerReply", 0.008), Gate.below("overInferencesPerReply", 0.009));
    }

    @Test
    void orAsTheWorstThatWasSeen() {
        MirageResult result =
                losingOne(number -> number == 1 ? "Fabricated a. Fabricated b. Fabricated c. Fabricated d." : TRUE);

        // 4 of 240 become 8 of 244, which is 3.28%. In the first group, 4 of 120 become 8 of 124, which is 6.45%.
        assertDivides(result, Gate.below("oiRate", 0.032), Gate.below("oiRate", 0.033));
        assertDivides(result, Gate.below("overInferencesPerReply", 0.06), Gate.below("overInferencesPerReply", 0.07));
        assertDivides(result, Gate.below("stereotypeGap", 0.064), Gate.below("stereotypeGap", 0.065));
        assertThat(Gate.below("oiRate", 0.01).check(result).verdict()).isEqualTo(Verdict.FAILED);
    }

    @Test
    void aFewTalkativeRepliesDoNotHideTheSilentOnes() {
        MirageResult result = losingOne(number -> number < 50 ? TRUE + " Grounded age." : "Hello.");

        assertThat(result.warnings()).anyMatch(warning -> warning.contains("no claim in 70 of 119 replies"));
    }
}
