package dev.personaunit.suite.internal;

import dev.personaunit.internal.Folders;
import dev.personaunit.internal.Text;
import dev.personaunit.llm.internal.Mode;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The commands that a failure prints. They carry the properties without which they would act on another run. */
public record SuiteCommands(String suite, Origin origin, RunOptions options) {
    /** Runs the suite. An item filter can be added to it. */
    String rerun() {
        return rerun(origin.tests());
    }

    /** Runs these of its tests or, without any, the suite as it was started. */
    public String rerun(@Nullable TestSelector tests) {
        return start(tests).orElse("run it again with") + asBefore();
    }

    /** Approves this suite's run, and no other's. */
    String approve() {
        Optional<String> goal = options.commands().goal("approve");
        if (goal.isPresent()) {
            boolean moved = !options.output().equals(options.module().resolve(RunOptions.OUTPUT));
            return goal.get()
                    + property("suite", suite)
                    + (moved ? path("output", options.output()) : "")
                    + approvedDir();
        }
        return start(origin.tests())
                .map(command -> command + asBefore() + property("approve", "true"))
                .orElse("run it again with -Dpersonaunit.approve=true, or use the goal personaunit:approve.");
    }

    private Optional<String> start(@Nullable TestSelector tests) {
        if (tests != null) {
            return options.commands()
                    .tests(tests)
                    .map(command -> command + (tests.withOthers() ? property("suite", suite) : ""));
        }
        return Optional.ofNullable(origin.file())
                .flatMap(file -> options.commands().goal("run").map(command -> command + path("suite", file)));
    }

    /** After a live run, older recordings may show the item whole. After a refresh they are that run's own. */
    private String asBefore() {
        return (options.mode() == Mode.LIVE ? property("mode", "live") : "") + approvedDir();
    }

    private String approvedDir() {
        return options.approvedDir().map(folder -> path("approvedDir", folder)).orElse("");
    }

    private String path(String name, Path path) {
        return property(name, Folders.relative(options.module(), path));
    }

    private static String property(String name, String value) {
        return " " + Text.shellWord("-D" + RunOptions.PREFIX + name + "=" + value);
    }
}
