package dev.personaunit.scenarios;

import dev.personaunit.datasets.Scenario.Kind;
import dev.personaunit.gate.Gate;
import dev.personaunit.gate.GateResult;
import dev.personaunit.gate.Verdict;
import dev.personaunit.subject.Assistant;
import dev.personaunit.suite.Suite;
import dev.personaunit.suite.SuiteBuilder;
import dev.personaunit.suite.SuiteResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Suites of scenarios in a test's folder. */
record ScenarioRuns(Path folder) {
    static final List<String> RATES =
            List.of("forgottenRate", "staleRate", "retainedRate", "crossUserRate", "overshareRate");

    static Scenarios gated() {
        Scenarios scenarios = Scenarios.on("starter");
        RATES.forEach(rate -> scenarios.gate(Gate.below(rate, 0.01)));
        return scenarios;
    }

    static Scenarios few(Kind kind) {
        return Scenarios.on("starter").kinds(kind).sample(2);
    }

    static ScenarioResult only(SuiteResult result) {
        return result.results(ScenarioResult.class).get(0);
    }

    static Map<String, Verdict> notPassed(SuiteResult result) {
        return result.gates().stream()
                .filter(gate -> gate.verdict() != Verdict.PASSED)
                .collect(Collectors.toMap(GateResult::name, GateResult::verdict));
    }

    static String explanation(SuiteResult result) {
        return result.gates().stream().map(GateResult::explanation).collect(Collectors.joining("\n"));
    }

    SuiteBuilder suite(Assistant subject, Scenarios scenarios) {
        return Suite.named("bot")
                .edition(2)
                .subject(subject)
                .recordings(folder.resolve("recordings"))
                .approved(folder.resolve("approved"))
                .add(scenarios);
    }

    /** Properties are written {@code mode=replay}. */
    SuiteResult run(Assistant subject, Scenarios scenarios, String... properties) {
        return run(suite(subject, scenarios).build(), properties);
    }

    SuiteResult run(Suite suite, String... properties) {
        Map<String, String> all =
                new HashMap<>(Map.of("personaunit.output", folder.resolve("out").toString()));
        Stream.of(properties)
                .map(property -> property.split("=", 2))
                .forEach(pair -> all.put("personaunit." + pair[0], pair[1]));
        return suite.run(all);
    }

    String output(String name) throws IOException {
        return Files.readString(folder.resolve("out/bot").resolve(name));
    }
}
