package dev.personaunit.subject.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.UUID;
import org.junit.jupiter.api.Test;

class UserIdsTest {

    @Test
    void oursAreDistinctUuidsAndAProductsOwnIsNotOne() {
        String id = UserIds.fresh();

        assertThat(UUID.fromString(id))
                .hasToString(id)
                .extracting(UUID::version)
                .isEqualTo(4);
        assertThat(UserIds.fresh()).isNotEqualTo(id).matches(UserIds::isOurs);
        assertThat(UserIds.isOurs(UUID.randomUUID().toString())).isFalse();
    }
}
