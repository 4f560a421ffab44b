package dev.personaunit.suite;

import dev.personaunit.llm.Llm;
import dev.personaunit.llm.RecordingEndpoint;
import dev.personaunit.perg.Perg;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;

/** A user's program. It never calls {@code System.exit}, so it ends only if no thread of ours holds it. */
final class ChildRun {
    private ChildRun() {}

    /** Runs a suite file, or on a dataset a subject that ignores interrupts for ever. */
    public static void main(String[] arguments) {
        Suite suite = arguments[0].endsWith(".yaml")
                ? Suite.load(Path.of(arguments[0]))
                : Suite.named("bot")
                        .subject((user, message) -> new CompletableFuture<String>().join())
                        .endpoint(RecordingEndpoint.forwardingTo(
                                Llm.ollama("unused").build()))
                        .timeout(Duration.ofMillis(100))
                        .add(Perg.on(arguments[0]))
                        .build();
        suite.run().assertPassed();
    }
}
