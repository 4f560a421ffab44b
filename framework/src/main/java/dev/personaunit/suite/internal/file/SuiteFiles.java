package dev.personaunit.suite.internal.file;

import dev.personaunit.PersonaUnitException;
import dev.personaunit.config.internal.Section;
import dev.personaunit.config.internal.Yaml;
import dev.personaunit.internal.Folders;
import dev.personaunit.run.internal.BenchmarkKind;
import dev.personaunit.run.internal.Planner;
import dev.personaunit.suite.Suite;
import dev.personaunit.suite.SuiteBuilder;
import dev.personaunit.suite.internal.Benchmarks;
import dev.personaunit.suite.internal.Input;
import dev.personaunit.suite.internal.Origin;
import dev.personaunit.suite.internal.SuiteDefinition;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns suite files into suites. */
public final class SuiteFiles {
    static final List<String> KEYS = Stream.of(
                    List.of("formatVersion", "edition", "subject", "judge"),
                    Benchmarks.keys(),
                    List.of("concurrency", "repeats", "earlyStop", "failOnItem", "maxCalls", "maxErrorRate"),
                    List.of("seed", "prompts", "recordings", "approved"))
            .flatMap(List::stream)
            .toList();

    private static final int FORMAT_VERSION = 1;
    private static final Pattern EXTENSION = Pattern.compile("(?i)\\.ya?ml$");

    private SuiteFiles() {}

    /** The suite files in a folder; none if it does not exist. */
    public static List<Path> in(Path folder) {
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        try (Stream<Path> files = Files.list(folder)) {
            return files.filter(SuiteFiles::isSuiteFile).sorted().toList();
        } catch (IOException e) {
            throw new PersonaUnitException("Cannot list " + folder + ": " + e, e);
        }
    }

    public static boolean isSuiteFile(Path file) {
        String name = String.valueOf(file.getFileName());
        return !name.startsWith(".") && EXTENSION.matcher(name).find();
    }

    public static String nameOf(Path file) {
        return nameOf(String.valueOf(file.getFileName()));
    }

    public static String nameOf(String fileName) {
        return EXTENSION.matcher(fileName).replaceFirst("");
    }

    /** A folder lists a file even if the JVM's locale cannot spell its name, and nothing can then be named after it. */
    public static void requireSpellable(Path file) {
        Folders.resolve(file.resolveSibling(""), String.valueOf(file.getFileName()));
    }

    /** Reads the file and the prompts that it names. It needs no API key, and loads no dataset. */
    public static SuiteDefinition read(Path suiteFile, UnaryOperator<@Nullable String> env) {
        Path file = Folders.module().resolve(suiteFile).normalize();
        requireSpellable(file);
        return YamlReader.read(file, env).convert(root -> suite(file, root));
    }

    private static SuiteDefinition suite(Path file, Yaml root) {
        // Before the keys are checked, since a later format's keys would be unknown.
        Yaml version = root.entries().get("formatVersion");
        if (version != null && version.integer() != FORMAT_VERSION) {
            throw version.error("is " + version.integer() + ", and this release reads " + FORMAT_VERSION
                    + ". Upgrade PersonaUnit.");
        }
        Section keys = root.section(KEYS);
        SuiteBuilder suite = Suite.named(nameOf(file))
                .recordings(keys.get("recordings").map(Yaml::relativePath).orElse(file.resolveSibling("recordings")))
                .approved(keys.get("approved").map(Yaml::relativePath).orElse(file.resolveSibling("approved")))
                .earlyStop(keys.isOn("earlyStop"))
                .failOnItem(keys.isOn("failOnItem"));
        keys.with("edition", value -> suite.edition(value.integer()));
        keys.required("subject");
        keys.with("subject", subject -> ModelSections.subject(subject, suite));
        keys.with("judge", judge -> ModelSections.judge(judge, suite));
        keys.with("concurrency", value -> suite.concurrency(value.integer()));
        keys.with("repeats", value -> suite.repeats(value.integer()));
        keys.with("maxCalls", value -> suite.maxCalls(value.integer()));
        keys.with("maxErrorRate", value -> suite.maxErrorRate(value.number()));
        keys.with("seed", value -> suite.seed(value.integer()));
        keys.with("prompts", value -> suite.prompts(value.relativePath()));
        Map<Object, String> places = new HashMap<>();
        Benchmarks.ALL.forEach(kind -> keys.with(kind.key(), value -> suite.add(benchmark(kind, value, places))));
        return ((SuiteDefinition) suite.build()).from(Origin.ofFile(file, inputs(file, root), places));
    }

    /** Notes in {@code places} where the benchmark and each gate are written. */
    private static Planner benchmark(BenchmarkKind kind, Yaml value, Map<Object, String> places) {
        Section keys = value.section(
                Stream.concat(kind.suiteKeys().stream(), Stream.of("gates")).toList());
        Planner benchmark = kind.read(keys, ModelSections::ownJudge);
        keys.with("gates", all -> GateSection.read(all, places).forEach(benchmark::gate));
        places.put(benchmark, value.place());
        return benchmark;
    }

    /** The file, and each that a value in it names, whatever its key. */
    private static List<Input> inputs(Path file, Yaml root) {
        Path folder = file.resolveSibling("");
        List<Input> inputs = new ArrayList<>(List.of(Input.of(file)));
        root.scalars().forEach(value -> {
            String text = value.text(unset -> {});
            switch (value.path()) {
                case "prompts" -> inputs.add(Input.of(value.relativePath()));
                case "subject.fingerprint", "subject.fingerprint.files" -> inputs.add(Input.matching(folder, text));
                default -> Input.named(folder, text).ifPresent(inputs::add);
            }
        });
        return inputs;
    }
}
