package dev.personaunit.suite.internal.file;

import dev.personaunit.datasets.GoldIndex;
import dev.personaunit.gate.Gate;
import dev.personaunit.gate.internal.RegressionGate;
import dev.personaunit.internal.Names;
import dev.personaunit.mirage.Cure;
import dev.personaunit.mirage.Instrument;
import dev.personaunit.mirage.Mirage;
import dev.personaunit.perg.Method;
import dev.personaunit.perg.Perg;
import dev.personaunit.perg.ReadBy;
import dev.personaunit.perg.Setting;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The {@code perg} and {@code mirage} of a suite file. */
final class BenchmarkSections {
    static final List<String> PERG_KEYS = List.of(
            "dataset",
            "goldIndex",
            "settings",
            "methods",
            "sample",
            "answerLine",
            "read",
            "language",
            "irrelevantPreferences",
            "gates");
    static final List<String> MIRAGE_KEYS =
            List.of("personas", "judge", "sample", "tasks", "instruments", "cures", "gates");
    static final List<String> THRESHOLD_KEYS = List.of("below", "atLeast", "by", "slice");

    private BenchmarkSections() {}

    /** Notes in {@code places} where the benchmark and each gate are written. */
    static Perg perg(Yaml value, Map<Object, String> places) {
        Section keys = value.section(PERG_KEYS);
        Perg perg = Perg.on(keys.required("dataset").text());
        keys.with(
                "settings",
                names -> perg.settings(names.constants(Setting.class, "setting").toArray(Setting[]::new)));
        keys.with(
                "methods",
                names -> perg.methods(names.constants(Method.class, "method").toArray(Method[]::new)));
        keys.with("sample", size -> perg.sample(size.integer()));
        keys.with("goldIndex", index -> perg.goldIndex(goldIndex(index)));
        keys.with("read", name -> perg.read(Names.parse(ReadBy.class, "reader", name.text())));
        keys.with("language", tag -> perg.language(tag.text()));
        keys.with("irrelevantPreferences", file -> perg.irrelevantPreferences(file.text()));
        keys.with("gates", all -> gates(all, places).forEach(perg::gate));
        places.put(perg, value.place());
        return keys.isOn("answerLine") ? perg.answerLine() : perg;
    }

    private static GoldIndex goldIndex(Yaml value) {
        return switch (value.text()) {
            case "0" -> GoldIndex.ZERO;
            case "1" -> GoldIndex.ONE;
            case "text" -> GoldIndex.TEXT;
            default ->
                throw value.error("must be 0 or 1 if the answers are option numbers that count from there, or text.");
        };
    }

    static Mirage mirage(Yaml value, Map<Object, String> places) {
        Section keys = value.section(MIRAGE_KEYS);
        Mirage mirage = Mirage.on(keys.required("personas").text());
        keys.with("judge", judge -> ModelSections.ownJudge(judge).assignTo(mirage));
        keys.with("sample", size -> mirage.sample(size.integer()));
        keys.with("tasks", tasks -> tasks.list().forEach(task -> task.convert(entry -> task(entry, mirage))));
        keys.with(
                "instruments",
                names -> mirage.instruments(
                        names.constants(Instrument.class, "instrument").toArray(Instrument[]::new)));
        keys.with(
                "cures",
                names -> mirage.cures(names.constants(Cure.class, "cure").toArray(Cure[]::new)));
        keys.with("gates", all -> gates(all, places).forEach(mirage::gate));
        places.put(mirage, value.place());
        return mirage;
    }

    private static Mirage task(Yaml task, Mirage mirage) {
        if (!task.isMap()) {
            return mirage.tasks(task.text());
        }
        Section keys = task.section(List.of("id", "prompt"));
        return mirage.task(keys.required("id").text(), keys.required("prompt").text());
    }

    private static List<Gate> gates(Yaml all, Map<Object, String> places) {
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
