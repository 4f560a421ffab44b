package dev.personaunit.llm.internal.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class ThrottleTest {
    private static final int UNLIMITED = HttpOptions.UNLIMITED;

    private final ServerHealth health = new ServerHealth();

    private Thread entering(Throttle throttle, CompletableFuture<Boolean> entered) {
        Thread thread = new Thread(() -> {
            try {
                throttle.enter(health);
                entered.complete(true);
            } catch (InterruptedException | RuntimeException e) {
                entered.completeExceptionally(e);
            }
        });
        thread.start();
        while (!entered.isDone() && !(LockSupport.getBlocker(thread) instanceof Condition)) {
            LockSupport.parkNanos(100_000);
        }
        return thread;
    }

    /** Takes all places that are free now, and says how many there were. */
    private int fill(Throttle throttle) throws InterruptedException {
        for (int places = 0; ; places++) {
            CompletableFuture<Boolean> entered = new CompletableFuture<>();
            Thread thread = entering(throttle, entered);
            thread.interrupt();
            thread.join();
            if (entered.isCompletedExceptionally()) {
                return places;
            }
        }
    }

    private static void answer(Throttle throttle, int calls) {
        for (int i = 0; i < calls; i++) {
            throttle.answered();
            throttle.leave();
        }
    }

    @Test
    void dropsToWhatTheServerAcceptedAndRecoversToTheCap() throws InterruptedException {
        Throttle throttle = new Throttle(64, UNLIMITED);
        assertThat(fill(throttle)).isEqualTo(64);
        for (int refused = 0; refused < 60; refused++) {
            throttle.rateLimited(Duration.ofMinutes(2));
            throttle.leave();
        }

        List<Integer> rounds = new ArrayList<>();
        for (int inFlight = 4; rounds.size() < 8; rounds.add(inFlight)) {
            answer(throttle, inFlight);
            inFlight = fill(throttle);
        }

        assertThat(rounds).containsExactly(4, 5, 8, 15, 30, 60, 64, 64);
    }

    @Test
    void aLoneRefusalPausesAllCalls() throws InterruptedException {
        Throttle throttle = new Throttle(UNLIMITED, UNLIMITED);
        throttle.enter(health);

        assertThat(throttle.rateLimited(Duration.ofMinutes(2))).isTrue();
        throttle.leave();

        assertThat(fill(throttle)).isZero();
    }

    @Test
    void spacesRequests() throws InterruptedException {
        assertThat(fill(new Throttle(UNLIMITED, 1))).isOne();
    }

    @Test
    void theEndOfASpellEndsTheWait() throws InterruptedException {
        Throttle throttle = new Throttle(1, UNLIMITED);
        throttle.enter(health);
        List<CompletableFuture<Boolean>> waiting = List.of(new CompletableFuture<>(), new CompletableFuture<>());
        waiting.forEach(entered -> entering(throttle, entered));

        health.end("bad key");
        throttle.reset();

        assertThat(waiting)
                .allSatisfy(entered -> assertThatThrownBy(entered::get).hasRootCauseMessage("bad key"));
    }
}
