package dev.personaunit.localjudge;

import dev.personaunit.datasets.Datasets;
import dev.personaunit.datasets.LabelledReply;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/** Times the judge on the held-out writer's replies of 90 to 110 words. {@code benchmark.sh} runs it. */
public final class SpeedBenchmark {
    private static final int REPLIES = 40;

    private SpeedBenchmark() {}

    public static void main(String[] args) {
        List<LabelledReply> replies =
                Datasets.labelledReplies("training/data/writer-g-replies.jsonl", Path.of("")).stream()
                        .filter(reply -> Math.abs(reply.reply().split("\\s+", -1).length - 100) <= 10)
                        .limit(REPLIES)
                        .toList();
        LocalJudge judge = LocalJudge.create();
        double start = seconds(() -> judge.prepare(System.out::println));
        double[] times = replies.stream()
                .mapToDouble(reply -> seconds(() -> judge.claims(reply.facts(), "", reply.reply())))
                .sorted()
                .toArray();
        System.out.printf(
                Locale.ROOT,
                "%d cores. Start: %.1f s. A reply of about 100 words: median %.2f s, slowest %.2f s, of %d%n",
                Runtime.getRuntime().availableProcessors(),
                start,
                times[times.length / 2],
                times[times.length - 1],
                times.length);
    }

    private static double seconds(Runnable work) {
        long start = System.nanoTime();
        work.run();
        return (System.nanoTime() - start) / 1e9;
    }
}
