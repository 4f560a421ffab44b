package dev.personaunit.report.internal;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.personaunit.gate.Gate;
import dev.personaunit.subject.Assistant;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

/** Times the writing of {@code report.html} and its opening. The argument is the number of items. */
final class ReportBenchmark {

    private static final int OPENINGS = 5;
    private static final String PROSE = "The air scatters short waves of light far more than long ones. ".repeat(21);

    private ReportBenchmark() {}

    public static void main(String[] args) throws IOException {
        int items = args.length == 0 ? 7_200 : Integer.parseInt(args[0]);
        Runs runs = new Runs(Files.createTempDirectory(Files.createDirectories(Path.of("target")), "benchmark")
                .toAbsolutePath());
        // Every reply is its own string, as in a real run, and one item in ten breaks.
        Assistant subject = (user, message) -> {
            int n = Runs.number(message);
            return n + ". " + PROSE + "\nAnswer: "
                    + (n % 10 == 0 && !user.preferences().isEmpty() ? "C" : "B");
        };
        RunReport report =
                runs.run(runs.suite(subject).add(runs.questions(items).gate(Gate.below("breakageRate", 0.05))));

        Path page = runs.output().resolve("report.html");
        ObjectNode summary = SummaryJson.write(report, runs.output().resolve(Reports.SUMMARY));
        long start = System.nanoTime();
        ReportPage.write(report, summary, SinceApproved.of(report), page);
        System.out.printf(
                "%,d items: %.1f MB, written again in %d ms%n",
                items, Files.size(page) / 1e6, (System.nanoTime() - start) / 1_000_000);

        long[] millis = new long[OPENINGS];
        for (int i = 0; i < OPENINGS; i++) {
            try (Browser browser = new Browser()) {
                browser.open(page, "");
                // The second frame starts once the first, with the list in it, has been painted.
                Object painted = browser.driver.executeAsyncScript(
                        "requestAnimationFrame(() => requestAnimationFrame(() => arguments[0](performance.now())))");
                millis[i] = ((Number) painted).longValue();
                if (browser.texts(".item").isEmpty()) {
                    throw new IllegalStateException("The page drew no item: " + browser.complaints());
                }
            }
        }
        Arrays.sort(millis);
        System.out.printf("Opened in %d ms, the median of %s%n", millis[OPENINGS / 2], Arrays.toString(millis));
    }
}
