package dev.personaunit.goal.internal;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

class FetchGoalTest {
    @Test
    void refusesAMalformedMirrorWithoutQuotingIt() {
        assertThatThrownBy(() -> FetchGoal.run("http://localhost/a b?key=canary-7731", line -> {}))
                .hasMessageContaining("personaunit.mirror is not a URL")
                .hasMessageNotContaining("canary")
                .hasNoCause();
    }
}
