package dev.personaunit.suite.internal.file;

import dev.personaunit.config.internal.Section;
import dev.personaunit.config.internal.Yaml;
import dev.personaunit.gate.Gate;
import dev.personaunit.gate.internal.RegressionGate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The {@code gates} of a benchmark in a suite file. */
final class GateSection {

    static final List<String> THRESHOLD_KEYS = List.of("below", "atLeast", "by", "slice");

    private GateSection() {}

    /** Notes in {@code places} where each gate is written. */
    static List<Gate> read(Yaml all, Map<Object, String> places) {
        List<Gate> gates = new ArrayList<>();
        all.entries().forEach((name, rules) -> {
            if (!name.equals("noRegression") && !rules.isMap() && !rules.isList()) {
                throw rules.error(
                        "must be a rule, such as {below: 0.10}. The one gate that takes true is noRegression.");
            }
            for (Yaml rule : rules.list()) {
                for (Gate gate : rule.convert(
                        value -> name.equals("noRegression") ? regression(value) : thresholds(name, value))) {
                    gates.add(gate);
                    places.put(gate, rule.place());
                }
            }
        });
        return gates;
    }

    private static List<Gate> regression(Yaml rule) {
        if (!rule.isMap()) {
            return rule.bool() ? List.of(Gate.noRegression()) : List.of();
        }
        Section keys = rule.section(List.of("also", "slice"));
        List<String> also = keys.get("also").stream()
                .flatMap(names -> names.list().stream())
                .map(Yaml::text)
                .toList();
        return List.of(sliced(new RegressionGate(also, List.of(), Map.of()), keys));
    }

    private static List<Gate> thresholds(String metric, Yaml rule) {
        Section keys = rule.section(THRESHOLD_KEYS);
        List<Gate.Threshold> gates = new ArrayList<>();
        keys.with("below", limit -> gates.add(Gate.below(metric, limit.number())));
        keys.with("atLeast", limit -> gates.add(Gate.atLeast(metric, limit.number())));
        if (gates.isEmpty()) {
            throw rule.error("needs below or atLeast.");
        }
        keys.with("by", by -> {
            if (by.text().equals("upperBound")) {
                gates.replaceAll(Gate.Threshold::byUpperBound);
            } else if (!by.text().equals("estimate")) {
                throw by.error("must be estimate or upperBound, which for atLeast takes the interval's lower end.");
            }
        });
        return gates.stream().map(gate -> sliced(gate, keys)).toList();
    }

    private static Gate sliced(Gate whole, Section keys) {
        Gate gate = whole;
        for (Map.Entry<String, Yaml> part :
                keys.get("slice").map(Yaml::entries).orElse(Map.of()).entrySet()) {
            gate = gate.slice(part.getKey(), part.getValue().text());
        }
        return gate;
    }
}
