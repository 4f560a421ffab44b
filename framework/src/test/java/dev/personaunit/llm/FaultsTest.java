package dev.personaunit.llm;

import static dev.personaunit.llm.Calls.HELLO;
import static dev.personaunit.llm.Calls.failureOf;
import static dev.personaunit.llm.FakeModelServer.busy;
import static dev.personaunit.llm.FakeModelServer.completion;
import static dev.personaunit.llm.FakeModelServer.response;
import static dev.personaunit.llm.FakeModelServer.trickle;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.personaunit.llm.FakeModelServer.Delivery;
import dev.personaunit.llm.FakeModelServer.Request;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(120)
class FaultsTest {
    @AutoClose
    final FakeModelServer server = new FakeModelServer();

    @AutoClose("shutdownNow")
    final ExecutorService threads = Executors.newCachedThreadPool();

    @Test
    void losesNoCallWhenATenthOfAttemptsFail() throws Exception {
        server.script(request -> switch (request.number() % 40) {
            case 5 -> busy(429);
            case 15 -> busy(503);
            case 25 -> completion("lost").with(Delivery.HANG_UP_HALFWAY);
            case 35 -> trickle();
            default -> completion("ok");
        });
        Llm llm = server.openAi().timeout(Duration.ofSeconds(2)).concurrency(16).build();

        for (Future<LlmReply> reply : callAtOnce(llm, 120)) {
            assertThat(reply.get().text()).isEqualTo("ok");
        }
        assertThat(server.requests).hasSizeGreaterThan(130);
    }

    @ParameterizedTest
    @ValueSource(ints = {408, 409, 429, 500, 503})
    void sendsExactlyAsManyRetriesAsAllowed(int status) {
        server.answer(busy(status).withHeader("Retry-After", "0"));

        assertThat(failureOf(server.openAi().retries(2).build()))
                .hasMessageContainingAll("HTTP " + status, "3 attempts")
                .returns(false, LlmException::isFatal);
        assertThat(server.requests).hasSize(3);
    }

    @Test
    void theServersAdviceOverridesTheStatus() {
        server.answer(busy(400).withHeader("x-should-retry", "true"), busy(500).withHeader("x-should-retry", "false"));

        assertThat(failureOf(server.openAi().build())).hasMessageContaining("HTTP 500");
        assertThat(server.requests).hasSize(2);
    }

    @Test
    void aRateLimitWithoutRetriesIsAPromptError() {
        server.answer(response(429, "slow down").withHeader("Retry-After", "100"));

        assertThat(failureOf(server.openAi().retries(0).build()))
                .hasMessageContainingAll("rate limit", "retries set to 0");
        assertThat(server.requests).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"86400", "99999999999999999999999"})
    void aLongRetryAfterIsAPromptError(String seconds) {
        server.answer(response(429, "slow down").withHeader("Retry-After", seconds));

        assertThat(failureOf(server.openAi().build()))
                .hasMessageContainingAll("rate limit", "Retry-After", "limit of 120 s")
                .returns(true, LlmException::isFatal);
        assertThat(server.requests).hasSize(1);
    }

    @Test
    void aServerThatRefusesEvenLoneRequestsEndsTheRun() {
        server.answer(busy(429));
        Llm llm = server.openAi().retries(1).build();

        List<LlmException> failures =
                Stream.generate(() -> failureOf(llm)).limit(7).toList();

        assertThat(failures).map(LlmException::isFatal).containsExactly(false, false, false, false, false, false, true);
        assertThat(failures.get(6)).hasMessageContaining("refuses every request");
    }

    @Test
    void aFewBadItemsAreErrorsButADeadServerEndsTheRun() {
        server.answer(busy(500));
        Llm llm = server.openAi().retries(0).build();

        List<LlmException> failures =
                Stream.generate(() -> failureOf(llm)).limit(8).toList();

        assertThat(failures.subList(0, 7)).noneMatch(LlmException::isFatal);
        assertThat(failures.get(7)).hasMessageContaining("8 calls in a row").returns(true, LlmException::isFatal);
    }

    @Test
    void aServerThatOnlyEverTricklesCostsThreeDeadlines() {
        server.answer(trickle());

        assertThat(failureOf(server.openAi().timeout(Duration.ofMillis(100)).build()))
                .hasMessageContainingAll("timeout of 0.1 s", "3 attempts", "raise timeout")
                .returns(true, LlmException::isFatal);
    }

    @Test
    void anUnreachableServerIsFatalAfterFewAttempts() throws IOException {
        // Bound but not listening, so that no other program can take the port.
        try (Socket closed = new Socket()) {
            closed.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
            String url = "http://127.0.0.1:" + closed.getLocalPort();

            assertThat(failureOf(server.openAi().baseUrl(url).build()))
                    .hasMessageContainingAll(url, "cannot connect", "never answered")
                    .returns(true, LlmException::isFatal);
        }
    }

    @Test
    void aConnectionThatTheServerClosedCostsNoRetry() {
        server.answer(completion("ok").with(Delivery.HANG_UP_AFTER));
        Llm llm = server.openAi().retries(0).build();

        assertThat(Stream.generate(() -> llm.reply(HELLO).text()).limit(3)).containsOnly("ok");
    }

    @Test
    void aFatalFailureEndsRetryingCallsButNotLaterOnes() {
        server.answer(
                response(500, "later").withHeader("Retry-After", "119"), response(401, "bad key"), completion("ok"));
        Llm llm = server.openAi().concurrency(1).build();

        for (Future<LlmReply> reply : callAtOnce(llm, 2)) {
            assertThatThrownBy(() -> reply.get(60, TimeUnit.SECONDS)).cause().hasMessageContaining("bad key");
        }
        assertThat(server.requests).hasSize(2);
        assertThat(llm.reply(HELLO).text()).isEqualTo("ok");
    }

    @Test
    void anInterruptCancelsACallInFlight() throws Exception {
        CountDownLatch arrived = new CountDownLatch(1);
        server.script(request -> {
            arrived.countDown();
            return trickle();
        });
        Llm llm = server.openAi().build();
        Future<String> outcome = threads.submit(() -> failureOf(llm).getMessage() + Thread.interrupted());
        arrived.await();

        threads.shutdownNow();

        assertThat(outcome.get()).endsWith("interrupted.true");
        assertThat(Thread.getAllStackTraces().keySet())
                .filteredOn(thread -> thread.getName().matches("personaunit-http|Ok(Http|io).*"))
                .isNotEmpty()
                .allMatch(Thread::isDaemon);
    }

    @Test
    void refusesAResponsePastTheLimits() {
        String huge = "x".repeat(2 * 1024 * 1024 + 1);
        server.answer(
                response(200, huge),
                response(200, huge).with(Delivery.CHUNKED),
                response(200, "[".repeat(5000)),
                response(400, huge));
        Llm llm = server.openAi().build();

        assertThat(failureOf(llm)).hasMessageContaining("limit of 2 MiB");
        assertThat(failureOf(llm)).hasMessageContaining("limit of 2 MiB");
        assertThat(failureOf(llm)).hasMessageContaining("limit of nesting").hasMessageNotContaining("StreamRead");
        assertThat(failureOf(llm).getMessage()).contains("HTTP 400: xxx").hasSizeLessThan(600);
        assertThat(server.requests).hasSize(4);
    }

    @Test
    void keepsAConnectionAliveForEachCaller() throws Exception {
        CyclicBarrier allInFlight = new CyclicBarrier(128);
        server.script(request -> {
            assertThatCode(() -> allInFlight.await(60, TimeUnit.SECONDS)).doesNotThrowAnyException();
            return completion("ok");
        });
        Llm llm = server.openAi().build();

        for (int round = 0; round < 2; round++) {
            for (Future<LlmReply> reply : callAtOnce(llm, 128)) {
                assertThat(reply.get().text()).isEqualTo("ok");
            }
        }
        assertThat(server.requests.stream().map(Request::port).distinct()).hasSize(128);
    }

    @Test
    void fitsItselfToAServerThatTakesFewCallsAtOnce() throws Exception {
        Semaphore places = new Semaphore(2);
        server.script(request -> {
            if (!places.tryAcquire()) {
                return busy(429);
            }
            Thread.sleep(10);
            places.release();
            return completion("ok");
        });

        for (Future<LlmReply> reply : callAtOnce(server.openAi().build(), 64)) {
            assertThat(reply.get().text()).isEqualTo("ok");
        }
        assertThat(server.requests).hasSizeLessThan(3 * 64);
    }

    private List<Future<LlmReply>> callAtOnce(Llm llm, int calls) {
        return IntStream.range(0, calls)
                .mapToObj(i -> threads.submit(() -> llm.reply(HELLO)))
                .toList();
    }
}
