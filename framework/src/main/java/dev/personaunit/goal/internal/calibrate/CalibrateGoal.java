package dev.personaunit.goal.internal.calibrate;

import dev.personaunit.PersonaUnitException;
import dev.personaunit.goal.internal.GoalProperties;
import dev.personaunit.goal.internal.Reactor;
import dev.personaunit.internal.Names;
import dev.personaunit.suite.internal.RunOptions;
import dev.personaunit.suite.internal.file.SuiteFiles;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** Scores a suite's judge of claims or, with {@code export}, writes a sample to label. */
public final class CalibrateGoal {
    private static final List<String> FLOORS = List.of("kappa", "binaryKappa", "claimRecall", "sentenceKappa");
    private static final int EXPORTED_CLAIMS = 100;

    private CalibrateGoal() {}

    public static void run(RunOptions options, Optional<String> suite, Map<String, String> properties) {
        GoalProperties typed = new GoalProperties(properties);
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
            new Calibration(reference, floors)
                    .run(Reactor.oneSuiteFile(options, suite).load(), options);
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
}
