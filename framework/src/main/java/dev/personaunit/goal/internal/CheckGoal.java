package dev.personaunit.goal.internal;

import dev.personaunit.PersonaUnitException;
import dev.personaunit.gate.Verdict;
import dev.personaunit.internal.Names;
import dev.personaunit.internal.Text;
import dev.personaunit.suite.internal.RunOptions;
import dev.personaunit.suite.internal.RunRecord;
import dev.personaunit.suite.internal.ShardFile;
import dev.personaunit.suite.internal.SuiteRun;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The last line of defence against a false green: whatever Surefire did or left out, each suite must have passed.
 *
 * @param pom empty if Maven runs without one
 * @param buildStart runs that started before it belong to another build
 */
public record CheckGoal(Reactor reactor, Optional<Pom> pom, Instant buildStart, Set<String> excludes) {
    /**
     * Checks the wanted suite, or all.
     *
     * @param properties Maven's, which may skip the tests
     */
    public void run(
            Optional<String> wanted,
            Function<String, @Nullable String> properties,
            Supplier<List<NamedSuite>> javaSuites) {
        // A merge needs no tests, and to skip one that was asked for would pass shards unseen.
        if (!isMerging() && pom.filter(model -> model.skipsTests(properties)).isPresent()) {
            options().log().accept("Skipped, since tests are skipped.");
            return;
        }
        List<NamedSuite> suites = expected(wanted, javaSuites.get());
        if (suites.isEmpty() && pom.isEmpty()) {
            throw new PersonaUnitException(
                    "There is no POM and no suite to check. Name a suite file with -Dpersonaunit.suite=FILE.");
        }
        if (suites.isEmpty()) {
            options().log().accept("Skipped, since this module has no suite.");
        }
        NamedSuite.forEach(suites, this::check);
    }

    private List<NamedSuite> expected(Optional<String> wanted, List<NamedSuite> javaSuites) {
        Optional<NamedSuite> wantedFile = wanted.flatMap(path -> reactor.fileAt(path, options()));
        if (wantedFile.isPresent()) {
            return List.of(wantedFile.get());
        }
        List<NamedSuite> suites = new ArrayList<>(NamedSuite.filesOf(options().module()));
        suites.addAll(javaSuites);
        NamedSuite.requireDistinct(suites);
        Set<String> names = suites.stream().map(NamedSuite::name).collect(Collectors.toCollection(TreeSet::new));
        for (String name : shardedSuites()) {
            if (!names.contains(name) && !reactor.isElsewhere(name)) {
                names.add(name);
                suites.add(NamedSuite.ofName(name));
            }
        }
        if (wanted.isPresent() && !names.contains(wanted.get()) && !reactor.isElsewhere(wanted.get())) {
            throw new PersonaUnitException(
                    "personaunit.suite names no file. " + Names.unknown("suite", wanted.get(), names));
        }
        return suites.stream()
                .filter(suite -> wanted.map(suite.name()::equals).orElse(true))
                .toList();
    }

    /** A relative input starts at each module, so in a build of several it may be missing from those without suites. */
    private Set<String> shardedSuites() {
        boolean othersHaveInputs = reactor.modules().stream()
                .filter(module -> !module.module().equals(options().module()))
                .flatMap(module -> module.inputs().stream())
                .anyMatch(Files::isDirectory);
        if (!isMerging() || (othersHaveInputs && options().inputs().stream().noneMatch(Files::isDirectory))) {
            return Set.of();
        }
        List<ShardFile> shards = ShardFile.findIn(options().inputs());
        if (shards.isEmpty()) {
            throw new PersonaUnitException(
                    "There is no shard in " + options().inputs() + ". Collect each shard job's output folder there.");
        }
        return shards.stream().map(shard -> shard.header().suite()).collect(Collectors.toCollection(TreeSet::new));
    }

    private void check(NamedSuite suite) {
        if (excludes.contains(suite.name())) {
            options().log().accept("Suite " + suite.name() + ": excluded.");
            return;
        }
        Path folder = options().outputOf(suite.name());
        if (isMerging()
                && suite.file() != null
                && RunRecord.read(folder).filter(this::isOfThisBuild).isEmpty()) {
            SuiteRun.whole(suite.name(), suite::load, options());
        }
        Optional<RunRecord> last = RunRecord.read(folder);
        RunRecord run = last.filter(this::isOfThisBuild)
                .orElseThrow(() -> new PersonaUnitException("Suite " + suite.name() + ": did not run in this build"
                        + (last.isPresent() ? ", and an earlier run does not count" : "") + ".\n  " + howToRun(suite)));
        if (run.verdict() != Verdict.PASSED) {
            throw new PersonaUnitException(
                    Failures.describe(run, options()) + (run.verdict() == Verdict.INCOMPLETE ? howToComplete() : ""));
        }
        options().log().accept("Suite " + suite.name() + ": passed. Report: " + folder.resolve("report.html"));
    }

    private String howToRun(NamedSuite suite) {
        if (isMerging()) {
            String inputs = options().inputs().stream().map(Path::toString).collect(Collectors.joining(","));
            return "It is not among the module's suite files. A Java suite's shards"
                    + " are merged by its tests: run mvn verify "
                    + Text.shellWord("-Dpersonaunit.inputs=" + inputs)
                    + ". For a suite file elsewhere, add -Dpersonaunit.suite=FILE.";
        }
        if (pom.isEmpty()) {
            return "Run it with personaunit:run, or merge its shards with -Dpersonaunit.inputs=FOLDER.";
        }
        if (suite.file() != null && !pom.get().ours().runs("generate")) {
            return "A suite file needs its test class: add <goal>generate</goal> to the plugin's execution.";
        }
        return PomAdvice.onSurefire(pom.get())
                .orElse("Run mvn verify, and see that -Dtest, @Disabled or Surefire's"
                        + " includes, excludes and groups do not"
                        + " leave it out. If that is meant, add -Dpersonaunit.excludes="
                        + Text.shellWord(suite.name()) + ".");
    }

    private String howToComplete() {
        return options().isPartial()
                ? "\n  Only a whole run passes. Run shards and single items with mvn test or mvn personaunit:run, not"
                        + " verify, and merge shards with mvn verify -Dpersonaunit.inputs=FOLDER."
                : "";
    }

    private boolean isOfThisBuild(RunRecord run) {
        // A run from the future was restored from a cache, and made under another clock.
        return run.startedAt() >= buildStart.toEpochMilli() && run.startedAt() <= System.currentTimeMillis();
    }

    private boolean isMerging() {
        return !options().inputs().isEmpty();
    }

    private RunOptions options() {
        return reactor.current();
    }
}
