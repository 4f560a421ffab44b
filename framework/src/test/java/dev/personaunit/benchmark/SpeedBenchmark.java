package dev.personaunit.benchmark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/**
 * Prints the table of docs/reference/performance.md; benchmark.sh runs it. The server is in this process, and what is timed is
 * a fresh Maven in another.
 */
final class SpeedBenchmark {
    private static final int ITEMS = 1442;
    private static final int DELAY_MILLIS = 200;
    private static final double IDEAL = 2.0 * ITEMS * DELAY_MILLIS / 1000 / BenchmarkProject.CONCURRENCY;
    private static final String QUICK_JIT = "-XX:TieredStopAtLevel=1";
    private static final String[] RUN = {"personaunit:run", "-Dpersonaunit.suite=" + BenchmarkProject.SUITE};

    private final SlowModel model;
    private final Path folder;
    private final String version;
    private final List<String> mavenArguments;
    private final int runs = Integer.getInteger("runs", 3);

    private SpeedBenchmark(SlowModel model, Path folder, String version, List<String> mavenArguments) {
        this.model = model;
        this.folder = folder;
        this.version = version;
        this.mavenArguments = mavenArguments;
    }

    /** Takes PersonaUnit's version, and then arguments for Maven. */
    public static void main(String[] arguments) throws Exception {
        Path folder = Files.createTempDirectory("personaunit-benchmark");
        try (SlowModel model = new SlowModel()) {
            model.warmUp();
            SpeedBenchmark benchmark = new SpeedBenchmark(
                    model, folder, arguments[0], List.of(arguments).subList(1, arguments.length));
            System.out.printf(
                    "%d cores, Java %s, median of %d%n%n",
                    Runtime.getRuntime().availableProcessors(), Runtime.version(), benchmark.runs);
            System.out.println("| Work | Target | Measured |\n|---|---|---|");
            for (String part : System.getProperty("parts", "run,surefire,scale").split(",", -1)) {
                switch (part) {
                    case "run" -> benchmark.runGoal();
                    case "surefire" -> benchmark.surefire();
                    case "scale" -> benchmark.scale();
                    default -> throw new IllegalArgumentException("The parts are run, surefire and scale, not " + part);
                }
            }
        }
        BenchmarkProject.delete(folder);
    }

    private void runGoal() throws Exception {
        BenchmarkProject project = project("run", DELAY_MILLIS, ITEMS);
        double[] span = new double[runs];
        double[] whole = new double[runs];
        // Untimed, so that nothing is downloaded later.
        project.maven("", "personaunit:help");
        for (int i = 0; i < runs; i++) {
            project.forgetRecordings();
            whole[i] = project.maven("", RUN);
            span[i] = span(2 * ITEMS);
        }
        againstIdeal("2,884 calls of 200 ms, 64 at once: first call to last reply", 1.1, span);
        againstIdeal("The whole `mvn personaunit:run`, with recordings and reports", 1.5, whole);
        replay(project, "Replaying them", "");
        replay(project, "Replaying them, with `" + QUICK_JIT + "` for both", QUICK_JIT);
    }

    private void replay(BenchmarkProject project, String work, String jvmOptions) throws Exception {
        double[] replay = new double[runs];
        double[] validate = new double[runs];
        for (int i = 0; i < runs; i++) {
            replay[i] = project.maven(jvmOptions, RUN);
            span(0);
            validate[i] = project.maven(jvmOptions, "validate");
        }
        row(
                work,
                "2 s more than `mvn validate`",
                String.format(
                        Locale.ROOT,
                        "%.1f s more (%.1f s against %.1f s)",
                        median(replay) - median(validate),
                        median(replay),
                        median(validate)));
    }

    private void surefire() throws Exception {
        BenchmarkProject project = project("surefire", DELAY_MILLIS, ITEMS);
        for (String kind : List.of("File", "Java")) {
            double[] span = new double[runs];
            for (int i = 0; i < runs; i++) {
                project.forgetRecordings();
                project.maven("", "test", "-Dtest=" + kind + "Test");
                span[i] = span(2 * ITEMS);
            }
            againstIdeal(
                    "The same calls as per-item tests under Surefire: "
                            + (kind.equals("File") ? "a suite file" : "a Java suite"),
                    1.1,
                    span);
        }
    }

    private void scale() throws Exception {
        double small = inSmallHeap(7_200);
        double large = inSmallHeap(72_000);
        row(
                "72,000 items with instant replies, in a 512 MB heap",
                "11 times the time for 7,200",
                String.format(Locale.ROOT, "%.1f times (%.0f s against %.1f s)", large / small, large, small));
    }

    private double inSmallHeap(int items) throws Exception {
        double seconds = project("scale-" + items, 0, items).maven("-Xmx512m", RUN);
        span(2 * items);
        return seconds;
    }

    private BenchmarkProject project(String name, int delayMillis, int items) throws IOException {
        BenchmarkProject project = new BenchmarkProject(folder.resolve(name), mavenArguments);
        project.create(version, model.url(delayMillis), items);
        return project;
    }

    /** A run that did other work than it should have is no measurement. */
    private double span(int expectedCalls) {
        SlowModel.Span span = model.takeSpan();
        if (span.calls() != expectedCalls) {
            throw new IllegalStateException("The server got " + span.calls() + " calls, not " + expectedCalls + ".");
        }
        return span.seconds();
    }

    private static void againstIdeal(String work, double target, double[] seconds) {
        row(
                work,
                target + " times the ideal 9.0 s",
                String.format(Locale.ROOT, "%.2f times (%.1f s)", median(seconds) / IDEAL, median(seconds)));
    }

    private static void row(String work, String target, String measured) {
        System.out.println("| " + work + " | " + target + " | " + measured + " |");
    }

    private static double median(double[] values) {
        return Arrays.stream(values).sorted().toArray()[values.length / 2];
    }
}
