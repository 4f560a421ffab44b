package dev.personaunit.tools.internal;

import dev.personaunit.PersonaUnitException;
import dev.personaunit.internal.Folders;
import dev.personaunit.internal.Names;
import dev.personaunit.internal.Text;
import dev.personaunit.suite.internal.RunOptions;
import dev.personaunit.suite.internal.SuiteDefinition;
import dev.personaunit.suite.internal.file.SuiteFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * The goals, from their properties as users type them. A blank property counts as unset.
 *
 * @param suite a suite file's path or a suite's name; needed when the module has several
 */
public record ToolGoals(RunOptions options, Optional<String> suite) {
    private static final List<String> FLOORS = List.of("kappa", "binaryKappa", "claimRecall", "sentenceKappa");
    private static final int EXPORTED_CLAIMS = 100;
    private static final int PROPOSED_PREFERENCES = 12;
    private static final int QUESTIONS_SHOWN = 20;

    /** Scores the judge or, with {@code export}, writes a sample to label. */
    public void calibrate(Map<String, String> properties) {
        Typed typed = new Typed(properties);
        Map<String, Double> floors = new LinkedHashMap<>();
        for (String metric : FLOORS) {
            typed.number(Calibration.floorProperty(metric), Double::valueOf)
                    .ifPresent(floor -> floors.put(metric, floor));
        }
        Optional<String> export = typed.text("export");
        Optional<String> replies = typed.text("replies");
        if (replies.isPresent() && export.or(() -> typed.text("claims")).isPresent()) {
            throw new PersonaUnitException(
                    "personaunit.replies takes the place of personaunit.claims and personaunit.export. Set only one.");
        }
        if (replies.isEmpty() && (floors.containsKey("claimRecall") || floors.containsKey("sentenceKappa"))) {
            throw new PersonaUnitException(
                    "A floor on claimRecall or sentenceKappa needs whole replies. Set personaunit.replies.");
        }
        if (export.isEmpty()) {
            Function<Path, CalibrationReference> reference =
                    module -> replies.map(location -> CalibrationReference.ofReplies(location, module))
                            .orElseGet(() -> CalibrationReference.ofClaims(
                                    typed.text("claims").orElse("starter"), module));
            new Calibration(reference, floors).run(load(suiteFile()), options);
            return;
        }
        if (!floors.isEmpty()) {
            throw new PersonaUnitException("With personaunit.export the judge is not scored, so its floor would pass"
                    + " unchecked. To export, clear the floor, as with -Dpersonaunit.minKappa=.");
        }
        Path run = typed.text("from")
                .map(options.module()::resolve)
                .or(() -> suite.map(name -> options.outputOf(SuiteFiles.nameOf(Path.of(name)))))
                .orElse(options.output());
        new BlindSample(
                        typed.number("sample", Integer::valueOf).orElse(EXPORTED_CLAIMS),
                        typed.number("seed", Long::valueOf).orElse(0L))
                .export(run, options.module().resolve(export.get()), options.log());
    }

    /** Refuses a limit that {@code calibrate} does not have, which would otherwise pass unchecked. */
    public static void checkLimits(Set<String> properties) {
        List<String> known = FLOORS.stream()
                .map(Calibration::floorProperty)
                .map(RunOptions.PREFIX::concat)
                .toList();
        for (String property : properties) {
            if (property.matches("personaunit\\.(min|max)[A-Z].*") && !known.contains(property)) {
                throw new PersonaUnitException(Names.unknown("limit", property, known));
            }
        }
    }

    /** Compares the runs in a comma-separated list. */
    public void compare(String runs) {
        Comparison.write(
                Stream.of(runs.split(",", -1)).filter(run -> !run.isBlank()).toList(), options);
    }

    /** Saves the suite's questions with proposed preferences. */
    public void propose(Map<String, String> properties) {
        Typed typed = new Typed(properties);
        Path file = suiteFile();
        new Proposal(
                        typed.number("preferences", Integer::valueOf).orElse(PROPOSED_PREFERENCES),
                        typed.number("sample", Integer::valueOf).orElse(QUESTIONS_SHOWN))
                .write(
                        load(file),
                        typed.text("export")
                                .map(options.module()::resolve)
                                .orElse(file.resolveSibling(SuiteFiles.nameOf(file) + "-proposed.csv")),
                        options);
    }

    private Path suiteFile() {
        List<Path> all = SuiteFiles.in(options.module().resolve(Folders.SUITES));
        List<Path> named = all.stream()
                .filter(file -> suite.map(SuiteFiles.nameOf(file)::equals).orElse(true))
                .toList();
        return suite.map(options.module()::resolve)
                .filter(Files::isRegularFile)
                .or(() -> named.size() == 1 ? Optional.of(named.get(0)) : Optional.empty())
                .orElseThrow(() -> new PersonaUnitException(suite.map(name -> "There is no suite file '" + name + "'.")
                                .orElse("This goal needs one suite file.")
                        + " Give its path with -Dpersonaunit.suite=FILE."
                        + (all.isEmpty()
                                ? ""
                                : " Known: "
                                        + Text.some(all.stream()
                                                .map(SuiteFiles::nameOf)
                                                .toList()) + ".")));
    }

    private static SuiteDefinition load(Path file) {
        return SuiteFiles.read(file, System::getenv);
    }

    private record Typed(Map<String, String> properties) {
        Optional<String> text(String name) {
            return Optional.ofNullable(properties.get(name)).map(String::strip).filter(value -> !value.isEmpty());
        }

        <T> Optional<T> number(String name, Function<String, T> parser) {
            try {
                return text(name).map(parser);
            } catch (NumberFormatException e) {
                throw new PersonaUnitException(
                        RunOptions.PREFIX + name + " is '"
                                + Text.excerpt(text(name).orElseThrow(), 40)
                                + "'. Give a number: a whole one, or for a floor one such as 0.7.",
                        e);
            }
        }
    }
}
