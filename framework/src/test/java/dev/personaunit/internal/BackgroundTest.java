package dev.personaunit.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.personaunit.PersonaUnitException;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

class BackgroundTest {
    @Test
    void throwsWhatTheWorkThrew() {
        RuntimeException failure = new PersonaUnitException("The disk is full.");
        try (Background<?> work = Background.run(() -> {
            throw failure;
        })) {
            assertThatThrownBy(work::result).isSameAs(failure);
        }
    }

    @Test
    void aFailingBlockWaitsForTheWorkAndKeepsItsOwnFailure() {
        Thread block = Thread.currentThread();
        AtomicBoolean endedFirst = new AtomicBoolean();
        AtomicBoolean left = new AtomicBoolean();
        RuntimeException failure = new PersonaUnitException("The suite file is wrong.");

        assertThatThrownBy(() -> {
                    try (Background<?> ignored = Background.run(() -> {
                        while (block.getState() != Thread.State.WAITING && !left.get()) {
                            Thread.onSpinWait();
                        }
                        endedFirst.set(!left.get());
                        throw new IllegalStateException();
                    })) {
                        throw failure;
                    } finally {
                        left.set(true);
                    }
                })
                .isSameAs(failure);

        assertThat(endedFirst).isTrue();
    }
}
