package dev.personaunit.benchmark;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/**
 * Prints the table of docs/reference/performance.md; benchmark.sh runs it. The server is in this process, and what is
 * timed is a fresh Maven in another. Versions take turns, so that a change in the machine's load reaches them alike.
 */
final class SpeedBenchmark {
    private static final int ITEMS = 1442;
    private static final int DELAY_MILLIS = 200;
    private static final String QUICK_JIT = "-XX:TieredStopAtLevel=1";
    private static final String[] RUN = {"personaunit:run", "-Dpersonaunit.suite=" + BenchmarkProject.SUITE};

    private final SlowModel model;
    private final Path folder;
    private final List<String> versions;
    private final List<String> mavenArguments;
    private final int runs = Integer.getInteger("runs", 3);

    private interface Work {
        /** Returns the seconds for each of its rows. */
        List<Double> time(BenchmarkProject project) throws Exception;
    }

    private SpeedBenchmark(SlowModel model, Path folder, List<String> versions, List<String> mavenArguments) {
        this.model = model;
        this.folder = folder;
        this.versions = versions;
        this.mavenArguments = mavenArguments;
    }

    /** Takes PersonaUnit's versions, with commas, and then arguments for Maven. */
    public static void main(String[] arguments) throws Exception {
        Path folder = Files.createTempDirectory("personaunit-benchmark");
        try (SlowModel model = new SlowModel()) {
            model.warmUp();
            List<String> versions = List.of(arguments[0].split(",", -1));
            SpeedBenchmark benchmark = new SpeedBenchmark(
                    model, folder, versions, List.of(arguments).subList(1, arguments.length));
            System.out.printf(
                    "%d cores, Java %s, median of %d%n%n",
                    Runtime.getRuntime().availableProcessors(), Runtime.version(), benchmark.runs);
            System.out.println("| Work | " + String.join(" | ", versions) + " |");
            System.out.println("|---".repeat(versions.size() + 1) + "|");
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
        measure(
                projects("run", DELAY_MILLIS, ITEMS),
                runs,
                project -> {
                    project.forgetRecordings();
                    double whole = project.maven("", RUN);
                    return List.of(
                            span(2 * ITEMS),
                            whole,
                            replay(project, ""),
                            replay(project, QUICK_JIT),
                            project.maven("", "validate"));
                },
                "2,884 calls of 200 ms, 64 at once: first call to last reply",
                "The whole `mvn personaunit:run`, with recordings and reports",
                "The same command, replaying them",
                "The replay with `" + QUICK_JIT + "`",
                "`mvn validate`, which is Maven's own start");
    }

    private double replay(BenchmarkProject project, String jvmOptions) throws Exception {
        double seconds = project.maven(jvmOptions, RUN);
        span(0);
        return seconds;
    }

    private void surefire() throws Exception {
        measure(
                projects("surefire", DELAY_MILLIS, ITEMS),
                runs,
                project -> List.of(test(project, "FileTest"), test(project, "JavaTest")),
                "The same calls as tests under Surefire, first call to last reply: a suite file",
                "The same for a Java suite");
    }

    private double test(BenchmarkProject project, String name) throws Exception {
        project.forgetRecordings();
        project.maven("", "test", "-Dtest=" + name);
        return span(2 * ITEMS);
    }

    private void scale() throws Exception {
        for (int items : List.of(7_200, 72_000)) {
            measure(
                    projects("scale-" + items, 0, items),
                    1,
                    project -> {
                        double seconds = project.maven("-Xmx512m", RUN);
                        span(2 * items);
                        return List.of(seconds);
                    },
                    String.format(Locale.ROOT, "%,d items with instant replies, in a 512 MB heap", items));
        }
    }

    private List<BenchmarkProject> projects(String name, int delayMillis, int items) throws Exception {
        List<BenchmarkProject> projects = new ArrayList<>();
        for (String version : versions) {
            BenchmarkProject project = new BenchmarkProject(folder.resolve(name + "-" + version), mavenArguments);
            project.create(version, model.url(delayMillis), items);
            // Untimed, so that nothing is downloaded later.
            project.maven("", "personaunit:help");
            projects.add(project);
        }
        return projects;
    }

    private static void measure(List<BenchmarkProject> projects, int runs, Work work, String... rows) throws Exception {
        double[][][] seconds = new double[rows.length][projects.size()][runs];
        for (int run = 0; run < runs; run++) {
            for (int version = 0; version < projects.size(); version++) {
                List<Double> times = work.time(projects.get(version));
                for (int row = 0; row < rows.length; row++) {
                    seconds[row][version][run] = times.get(row);
                }
            }
        }
        for (int row = 0; row < rows.length; row++) {
            List<String> cells = Arrays.stream(seconds[row])
                    .map(times -> String.format(Locale.ROOT, "%.1f s", median(times)))
                    .toList();
            System.out.println("| " + rows[row] + " | " + String.join(" | ", cells) + " |");
        }
    }

    /** A run that did other work than it should have is no measurement. */
    private double span(int expectedCalls) {
        SlowModel.Span span = model.takeSpan();
        if (span.calls() != expectedCalls) {
            throw new IllegalStateException("The server got " + span.calls() + " calls, not " + expectedCalls + ".");
        }
        return span.seconds();
    }

    private static double median(double[] values) {
        return Arrays.stream(values).sorted().toArray()[values.length / 2];
    }
}
