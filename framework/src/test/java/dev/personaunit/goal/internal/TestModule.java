package dev.personaunit.goal.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.personaunit.internal.AtomicFiles;
import dev.personaunit.internal.Folders;
import dev.personaunit.llm.FakeModelServer;
import dev.personaunit.suite.internal.Commands;
import dev.personaunit.suite.internal.RunOptions;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;

/** A module in a temporary folder, with what Maven would tell the goals about it. */
final class TestModule {
    static final Pom.Plugin SUREFIRE = plugin("3.2.5", Map.of(), "test");
    static final Set<String> DEPENDENCIES =
            Set.of("dev.personaunit:personaunit-framework", "org.junit.jupiter:junit-jupiter-api");
    static final Pom POM = pom(DEPENDENCIES, SUREFIRE);
    static final Optional<String> ALL = Optional.empty();

    final Path folder;
    private final List<String> log = new CopyOnWriteArrayList<>();

    TestModule(Path folder) {
        this.folder = folder;
    }

    static Pom.Plugin plugin(String version, Map<String, String> configuration, String... goals) {
        return new Pom.Plugin(version, List.of(new Pom.Execution(Set.of(goals), configuration)));
    }

    static Pom pom(Set<String> dependencies, Pom.Plugin surefire) {
        return pom(dependencies, surefire, Pom.Plugin.ABSENT);
    }

    static Pom pom(Set<String> dependencies, Pom.Plugin surefire, Pom.Plugin failsafe) {
        return new Pom(
                "1.2.3",
                "jar",
                dependencies,
                false,
                Set.of(),
                plugin("3.13.0", Map.of(), "compile"),
                surefire,
                failsafe,
                plugin("1.2.3", Map.of(), "generate", "check"));
    }

    /** Properties are written as on the command line, without their prefix: {@code shard=1/2}. */
    RunOptions options(String... properties) {
        Map<String, String> values = new HashMap<>(Map.of("personaunit.revision", "r1"));
        Stream.of(properties)
                .map(property -> property.split("=", 2))
                .forEach(pair -> values.put(RunOptions.PREFIX + pair[0], pair[1]));
        return RunOptions.of(values::get, folder, Commands.NONE, log::add);
    }

    Reactor alone(String... properties) {
        RunOptions options = options(properties);
        return new Reactor(options, List.of(options), folder);
    }

    /** The suite that init writes: five scripted questions, of which one breaks. */
    Path scripted(String name) {
        InitGoal.run(options(), name, "1.2.3", Optional.of(POM));
        log.clear();
        return suites().resolve(name + ".yaml");
    }

    /** The suite {@code bot}, whose subject is on this server and has prices. {@code MODEL} is one without. */
    Path served(FakeModelServer server, String rest) {
        String model = "{provider: openai, baseUrl: '" + server.url() + "', model: m";
        return write(
                Folders.SUITES + "/bot.yaml",
                "subject: " + model + ", prices: {input: 0, output: 1000}}\n" + rest.replace("MODEL", model + "}"));
    }

    Path failing(String name) {
        return edit(scripted(name), "below: 0.25", "below: 0.10");
    }

    Path suites() {
        return folder.resolve(Folders.SUITES);
    }

    Path write(String path, String text) {
        AtomicFiles.write(folder.resolve(path), text);
        return folder.resolve(path);
    }

    static Path edit(Path file, String old, String replacement) {
        assertThat(file).content(UTF_8).contains(old);
        AtomicFiles.write(file, Disk.read(file).replace(old, replacement));
        return file;
    }

    void run(String... properties) {
        RunGoal.run(alone(properties), ALL);
    }

    /** What was logged since the last look. */
    String log() {
        String text = String.join("\n", log);
        log.clear();
        return text;
    }
}
