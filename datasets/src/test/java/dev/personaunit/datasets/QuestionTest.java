package dev.personaunit.datasets;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;

class QuestionTest {
    private static Question.Builder capital() {
        return Question.builder("Capital of Peru?")
                .options(List.of("Quito", "Lima"))
                .gold("B")
                .preference("Be brief.");
    }

    /** Approved runs are matched by id, so a change of the hash would orphan them. */
    @Test
    void hashesItsContentToAFixedId() {
        assertThat(capital().build().id()).isEqualTo("d9f07e9adddef148");
        assertThat(capital().source("atlas").category("places").build().id())
                .isEqualTo(capital().build().id());
    }

    @Test
    void prefersTheGivenCategoryToItsRules() {
        assertThat(capital().preferenceCategory("tone").build().preferenceCategory())
                .isEqualTo("tone");
    }

    @Test
    void validatesLikeTheLoaders() {
        assertThat(capital().gold("lima").build()).isEqualTo(capital().build());
        assertThatThrownBy(capital().gold("C")::build).isInstanceOf(DatasetException.class);
        assertThatThrownBy(capital().id("a\tb")::build).hasMessageContaining("control character");
    }
}
