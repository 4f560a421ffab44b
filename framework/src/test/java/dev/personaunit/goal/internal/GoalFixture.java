package dev.personaunit.goal.internal;

import static dev.personaunit.llm.FakeModelServer.completion;

import com.fasterxml.jackson.databind.JsonNode;
import dev.personaunit.internal.AtomicFiles;
import dev.personaunit.internal.Json;
import dev.personaunit.llm.FakeModelServer;
import dev.personaunit.mirage.Fakes;
import dev.personaunit.suite.internal.Commands;
import dev.personaunit.suite.internal.RunOptions;
import dev.personaunit.suite.internal.SuiteDefinition;
import dev.personaunit.suite.internal.SuiteRun;
import dev.personaunit.suite.internal.file.SuiteFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BiFunction;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.io.TempDir;

/** A module in a temporary folder, whose suite file's models are served on loopback. */
public abstract class GoalFixture {
    protected final List<String> log = new CopyOnWriteArrayList<>();

    @TempDir
    protected Path module;

    /** Answers from the model's name and the prompt. */
    protected volatile BiFunction<String, String, String> model = (name, prompt) -> Fakes.judged(prompt);

    @AutoClose
    protected final FakeModelServer server =
            new FakeModelServer(request -> completion(model.apply(request.model(), request.text())));

    protected Path write(String name, String text) {
        AtomicFiles.write(module.resolve(name), text);
        return module.resolve(name);
    }

    protected SuiteDefinition suite(String rest) {
        return suiteWithoutJudge(section("judge") + rest);
    }

    protected SuiteDefinition suiteWithoutJudge(String rest) {
        return SuiteFiles.read(write("s.yaml", section("subject") + rest), variable -> null);
    }

    private String section(String role) {
        return role + ": {provider: openai, baseUrl: '" + server.url() + "', model: the-" + role + "}\n";
    }

    protected RunOptions options() {
        return options("auto");
    }

    protected RunOptions options(String mode) {
        return RunOptions.of(
                Map.of("personaunit.mode", mode, "personaunit.output", "out")::get, module, Commands.NONE, log::add);
    }

    /** Runs a suite in full, and gives the folder of its reports. */
    protected Path run(SuiteDefinition suite) {
        SuiteRun.whole(suite.name(), () -> suite, options());
        log.clear();
        return options().outputOf(suite.name());
    }

    protected String console() {
        return String.join("\n", log);
    }

    protected JsonNode json(String name) throws IOException {
        return Json.MAPPER.readTree(module.resolve(name).toFile());
    }
}
