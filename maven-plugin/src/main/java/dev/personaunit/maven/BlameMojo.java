package dev.personaunit.maven;

import dev.personaunit.PersonaUnitException;
import dev.personaunit.goal.internal.BlameGoal;
import dev.personaunit.suite.internal.RunOptions;
import dev.personaunit.suite.internal.TestSelector;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.maven.plugins.annotations.Mojo;

/**
 * Finds the lines of the prompt that made the last run fail, and suggests a prompt without them. It calls the model. Give it
 * the properties of that run. Reads personaunit.suite, .mode, .output and .approvedDir.
 */
@Mojo(name = "blame", requiresProject = false, threadSafe = true)
public final class BlameMojo extends SuiteMojo {

    @Override
    protected void run() {
        BlameGoal.run(reactor(), suite(), this::runTests);
    }

    /** Starts another Maven as this one was started. The goal sees from the suite's output whether that worked. */
    private void runTests(String suite, TestSelector tests) {
        String program = System.getProperty("os.name").startsWith("Windows") ? "mvn.cmd" : "mvn";
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("maven.home"), "bin", program).toString(), "-B", "-q"));
        command.addAll(CommandLine.options(session));
        command.addAll(commands(project).testArguments(tests));
        command.addAll(List.of("-D" + RunOptions.PREFIX + "blame=true", "-D" + RunOptions.PREFIX + "suite=" + suite));
        getLog().info("Starting the tests of " + suite + ", to run its product.");
        try {
            Process maven =
                    new ProcessBuilder(command).redirectErrorStream(true).start();
            try (BufferedReader output = maven.inputReader()) {
                output.lines().forEach(getLog()::info);
            } finally {
                maven.destroy();
            }
        } catch (IOException e) {
            throw new PersonaUnitException(
                    "Cannot start Maven (" + e + "). Run the suite's tests with -Dpersonaunit.blame=true.", e);
        }
    }
}
