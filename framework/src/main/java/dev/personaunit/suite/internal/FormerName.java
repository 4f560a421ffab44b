package dev.personaunit.suite.internal;

import dev.personaunit.PersonaUnitException;
import dev.personaunit.gate.internal.ApprovedRun;
import dev.personaunit.llm.internal.Mode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * Finds what earlier releases stored for a suite under a name that it shared with others: the invocations of a
 * parameterized class, or the heirs of a nested one. The former files are never changed.
 */
final class FormerName {
    private FormerName() {}

    /** The folder for this run. A suite starts its own with a copy of the former one, except in a replay. */
    static Path recordings(SuiteDefinition suite, RunOptions options) {
        Optional<Path> former = formerRecordings(suite);
        if (options.mode() == Mode.REPLAY) {
            return former.orElse(suite.recordings());
        }
        if (former.isPresent() && options.mode() != Mode.LIVE) {
            copy(former.get(), suite.recordings());
            options.log()
                    .accept("Copied the recordings in " + former.get() + " to " + suite.recordings()
                            + ". Commit them, and delete the former folder once no suite needs it.");
        }
        return suite.recordings();
    }

    static Optional<String> whyNotPrunable(SuiteDefinition suite, RunOptions options) {
        return formerRecordings(suite)
                .filter(former -> options.mode() == Mode.REPLAY)
                .map(former -> "It replayed the recordings of " + former.getFileName()
                        + ", which other suites may need. A run in auto mode gives it its own.");
    }

    /** Present if the suite has no approved run of its own, and an earlier release left one. */
    static Optional<Path> approvedFile(SuiteDefinition suite, RunOptions options) {
        Path own = suite.approvedFile(options);
        return Optional.ofNullable(suite.origin().formerName())
                .filter(name -> !Files.exists(own))
                .map(name -> own.resolveSibling(name + ".json"))
                // A later file is that of the suite which has the name today.
                .filter(file -> ApprovedRun.read(file).stream()
                        .flatMap(run -> run.evaluations().stream())
                        .anyMatch(entry -> entry.conditions() == null));
    }

    static Optional<String> warning(SuiteDefinition suite, RunOptions options) {
        return approvedFile(suite, options)
                .map(file -> "Its approved run is " + file.getFileName() + ", a name that it shared with other suites,"
                        + " so that run may be another's. Approve one of its own.");
    }

    private static Optional<Path> formerRecordings(SuiteDefinition suite) {
        return Optional.ofNullable(suite.origin().formerName())
                .map(suite.recordings()::resolveSibling)
                .filter(former -> Files.isDirectory(former) && !Files.exists(suite.recordings()));
    }

    /** By way of a draft, since half a copy would pass for the whole. */
    private static void copy(Path from, Path to) {
        Path draft = to.resolveSibling("." + UUID.randomUUID() + ".tmp");
        try (Stream<Path> paths = Files.walk(from.toRealPath())) {
            for (Path path :
                    paths.filter(path -> !path.toString().endsWith(".tmp")).toList()) {
                Files.copy(path, draft.resolve(from.toRealPath().relativize(path)));
            }
            Files.move(draft, to, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException | UncheckedIOException e) {
            throw new PersonaUnitException("Cannot copy " + from + " to " + to + " (" + e + "). Copy it by hand.", e);
        }
    }
}
