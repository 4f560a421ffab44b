package dev.personaunit.suite;

import static org.assertj.core.api.Assertions.assertThat;

import dev.personaunit.gate.Verdict;
import dev.personaunit.subject.Assistant;
import dev.personaunit.subject.Fingerprint;
import org.junit.jupiter.api.Test;

/** Code that ignores its user must not be recorded, or its replay would pass. */
class BlindReplayTest extends InProject {

    @Test
    void aSecondRunIsAnErrorToo() {
        Assistant blind = (user, message) -> "The answer is A.";
        SuiteBuilder suite =
                project.suite(blind.withFingerprint(Fingerprint.ofVersion("1"))).edition(2);

        for (int run = 0; run < 2; run++) {
            SuiteResult result = project.run(suite);

            assertThat(result.verdict()).isEqualTo(Verdict.ERROR);
            assertThat(result.toString()).contains("never read user.preferences()");
        }
    }
}
