package dev.personaunit.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.personaunit.llm.FakeModelServer;
import dev.personaunit.llm.FakeModelServer.Request;
import dev.personaunit.llm.FakeModelServer.Response;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** A model that takes a fixed time over each made-up reply, and times its callers. */
final class SlowModel implements AutoCloseable {
    private static final int REPLY_LENGTH = 1300;
    private static final List<String> SENTENCES = List.of(
            "Let us begin with what the question tells us, and with what it leaves open. ",
            "The records from that period disagree, so it helps to compare two independent sources. ",
            "A common mistake is to confuse the cause with the first effect that was measured. ",
            "\\n\\n**Step 2:** Convert the figures to the same unit, which gives 48 / 4 = 12. ",
            "Option B looks plausible at first, but it does not account for the later findings. ",
            "\\n- The second condition rules out anything that depends on the season.\\n",
            "Think of a kitchen scale: it reads the same, however the load is arranged. ",
            "\\n\\nIn practice, the difference is small, although it grows with distance. ");

    /** The calls since the last look, and the time from the first request to the last reply. */
    record Span(int calls, double seconds) {}

    private final FakeModelServer server = new FakeModelServer(this::answer);
    private int calls;
    private long first;
    private long last;

    String url(int delayMillis) {
        return server.url() + "/" + delayMillis;
    }

    /** Gets the server's own compilation out of the way. */
    void warmUp() throws IOException {
        for (int i = 0; i < 10_000; i++) {
            HttpURLConnection call =
                    (HttpURLConnection) URI.create(url(0)).toURL().openConnection();
            call.setDoOutput(true);
            call.getOutputStream().write(Integer.toString(i).getBytes(UTF_8));
            try (InputStream reply = call.getInputStream()) {
                reply.readAllBytes();
            }
        }
        takeSpan();
    }

    synchronized Span takeSpan() {
        Span span = new Span(calls, (last - first) / 1e9);
        calls = 0;
        return span;
    }

    private Response answer(Request request) {
        long arrived = arrive();
        // A large run's requests would fill the memory.
        server.requests.clear();
        long delayMillis = Long.parseLong(request.target().split("/", -1)[1]);
        long due = arrived + TimeUnit.MILLISECONDS.toNanos(delayMillis);
        SplittableRandom random =
                new SplittableRandom(Arrays.hashCode(request.body().getBytes(UTF_8)));
        // Instant replies are for the test of memory, which takes the worst case.
        String body = completion(random, random.nextInt(8) == 0 || delayMillis == 0);
        while (due - System.nanoTime() > 0) {
            LockSupport.parkNanos(due - System.nanoTime());
        }
        leave();
        return new Response(200, body);
    }

    private static String completion(SplittableRandom random, boolean curlyQuote) {
        // One character past Latin-1 doubles the memory that Java needs for a text.
        StringBuilder text = new StringBuilder(curlyQuote ? "Here\u2019s my reasoning. " : "");
        while (text.length() < REPLY_LENGTH - 70) {
            text.append(SENTENCES.get(random.nextInt(SENTENCES.size())));
        }
        text.append("\\n\\nThe correct answer is **")
                .append(random.nextInt(10) == 0 ? 'C' : 'A')
                .append("**.");
        return "{\"choices\":[{\"message\":{\"role\":\"assistant\",\"content\":\"" + text
                + "\"},\"finish_reason\":\"stop\"}],\"usage\":{\"prompt_tokens\":120,"
                + "\"completion_tokens\":320}}";
    }

    private synchronized long arrive() {
        long now = System.nanoTime();
        if (calls++ == 0) {
            first = now;
        }
        return now;
    }

    private synchronized void leave() {
        last = System.nanoTime();
    }

    @Override
    public void close() {
        server.close();
    }
}
