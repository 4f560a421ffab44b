package dev.personaunit.maven;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A process that has ended: a Maven build, or the Console Launcher. */
record Run(int exitCode, String log) {
    static final String VERSION = property("version");
    static final String QUICK_JVM = "-XX:TieredStopAtLevel=1";
    static final Path JAVA = Path.of(System.getProperty("java.home"));

    /** Only a guard against a hang: a first build downloads its plugins. */
    private static final int MINUTES = 20;

    private static final Pattern RERUN = Pattern.compile("Rerun one item: mvn (.*)");
    private static final Pattern BLAME = Pattern.compile("at fault: mvn (.*)");
    private static final Pattern APPROVE = Pattern.compile("approve it and commit the file: mvn (.*)");

    /** Runs the Maven that runs this test, on a repository that holds this reactor's artifacts. */
    static Run maven(Path folder, Path javaHome, String... arguments) throws Exception {
        return maven(folder, Map.of("JAVA_HOME", javaHome.toString()), arguments);
    }

    static Run maven(Path folder, Map<String, String> variables, String... arguments) throws Exception {
        String script = System.getProperty("os.name").startsWith("Windows") ? "mvn.cmd" : "mvn";
        List<String> command = new ArrayList<>(List.of(
                Path.of(property("maven"), "bin", script).toString(),
                "--batch-mode",
                "--no-transfer-progress",
                "-Dstyle.color=never",
                "-Dmaven.repo.local=" + property("repository"),
                "--global-settings",
                property("settings")));
        if (Files.isRegularFile(Path.of(property("userSettings")))) {
            command.addAll(List.of("--settings", property("userSettings")));
        }
        command.addAll(List.of(arguments));
        Map<String, String> environment = new HashMap<>(Map.of(
                "JAVA_HOME",
                JAVA.toString(),
                "MAVEN_SKIP_RC",
                "true",
                "MAVEN_ARGS",
                "",
                "MAVEN_OPTS",
                System.getenv().getOrDefault("MAVEN_OPTS", "") + " " + QUICK_JVM,
                "OUTER_REPOSITORY",
                Path.of(property("outerRepository")).toUri().toString()));
        environment.putAll(variables);
        return of(folder, command, environment);
    }

    static Run of(Path folder, List<String> command, Map<String, String> environment)
            throws IOException, InterruptedException {
        Path log = Files.createTempFile(folder, "run-", ".log");
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        builder.environment().putAll(environment);
        Process process = builder.start();
        try {
            assertThat(process.waitFor(MINUTES, TimeUnit.MINUTES))
                    .as("%s ended; see %s", command, log)
                    .isTrue();
            return new Run(process.exitValue(), new String(Files.readAllBytes(log), StandardCharsets.UTF_8));
        } finally {
            process.descendants().forEach(ProcessHandle::destroyForcibly);
            process.destroyForcibly();
        }
    }

    static Path java25() {
        String home = System.getProperty("java25.home", System.getenv().getOrDefault("JAVA25_HOME", ""));
        assertThat(home)
                .withFailMessage("Set JAVA25_HOME, or -Djava25.home, to the folder of a JDK 25.")
                .isNotBlank();
        return Path.of(home);
    }

    /** A goal's full name, which needs no POM. */
    static String goal(String name) {
        return "dev.personaunit:personaunit-maven-plugin:" + VERSION + ":" + name;
    }

    Run passed() {
        assertThat(exitCode).withFailMessage(() -> "It failed:\n" + log).isZero();
        return this;
    }

    Run failed() {
        assertThat(exitCode).withFailMessage(() -> "It passed:\n" + log).isNotZero();
        return this;
    }

    /** Maven's closing message for a module, which must have failed in this goal, such as {@code check}. */
    String failureOf(String module, String goal) {
        failed();
        Pattern start = Pattern.compile(
                "\\S+:" + Pattern.quote(goal) + " \\(\\S+\\) on project " + Pattern.quote(module) + ": ");
        return Stream.of(log.split("Failed to execute goal ", -1))
                .filter(message -> start.matcher(message).lookingAt())
                .findFirst()
                .orElseThrow(() -> new AssertionError(module + " did not fail in " + goal + ":\n" + log));
    }

    /** Maven's arguments in the first rerun command of a failure's text. */
    static String[] rerunIn(String failure) {
        return commandIn(failure, RERUN);
    }

    static String[] approveIn(String failure) {
        return commandIn(failure, APPROVE);
    }

    static String[] blameIn(String failure) {
        return commandIn(failure, BLAME);
    }

    private static String[] commandIn(String failure, Pattern command) {
        String words = command.matcher(failure)
                .results()
                .findFirst()
                .orElseThrow(() -> new AssertionError("No such command in:\n" + failure))
                .group(1);
        return Stream.of(words.strip().split(" ", -1))
                .map(word -> word.replaceAll("^(['\"])(.*)\\1$", "$2"))
                .toArray(String[]::new);
    }

    private static String property(String name) {
        String value = System.getProperty("builds." + name);
        assertThat(value)
                .withFailMessage("These tests need the set-up of mvn -Pci verify.")
                .isNotNull();
        return value;
    }
}
