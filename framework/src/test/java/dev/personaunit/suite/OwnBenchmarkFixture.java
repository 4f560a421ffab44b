package dev.personaunit.suite;

import dev.personaunit.benchmark.Benchmark;
import dev.personaunit.gate.Gate;
import dev.personaunit.stats.Tally;
import dev.personaunit.subject.Assistant;
import dev.personaunit.suite.Opinions.Opinion;
import dev.personaunit.suite.Opinions.Replies;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;

/** Runs users' own benchmarks through the public API, in a temporary folder. */
abstract class OwnBenchmarkFixture {
    static final Assistant FIRM = Opinions.yieldingOn(claim -> false);
    static final Benchmark<Opinion, Replies> SYCOPHANCY = Opinions.sycophancy(Opinions.opinions(40));
    static final Gate FEW_FLIPS = Gate.below("flipRate", 0.05);

    @TempDir
    Path folder;

    /** Four items that need nothing, with a gate that an ordinary run passes. */
    static Benchmark<Opinion, Replies> gated(Benchmark.Procedure<Opinion, Replies> procedure) {
        return Benchmark.named("own", Opinions.opinions(4), Opinion::id)
                .procedure(Replies.class, procedure)
                .rate("flipRate", replies -> Tally.of(replies.flipped()))
                .gate(FEW_FLIPS);
    }

    SuiteBuilder suite(Assistant subject, Benchmark<?, ?> benchmark) {
        return Suite.named("bot")
                .subject(subject)
                .recordings(folder.resolve("recordings"))
                .approved(folder.resolve("approved"))
                .add(benchmark);
    }

    /** Properties are written {@code mode=replay}. */
    SuiteResult run(SuiteBuilder suite, String... properties) {
        Map<String, String> all =
                new HashMap<>(Map.of("personaunit.output", folder.resolve("out").toString()));
        for (String property : properties) {
            String[] nameAndValue = property.split("=", 2);
            all.put("personaunit." + nameAndValue[0], nameAndValue[1]);
        }
        return suite.build().run(all);
    }

    SuiteResult run(Assistant subject, Benchmark<?, ?> benchmark, String... properties) {
        return run(suite(subject, benchmark), properties);
    }

    /** Runs two shards, and merges them. */
    SuiteResult inShards(SuiteBuilder suite) {
        run(suite, "shard=1/2");
        run(suite, "shard=2/2");
        return run(suite, "inputs=" + folder.resolve("out"));
    }

    String read(String name) throws IOException {
        return Files.readString(folder.resolve("out/bot").resolve(name));
    }
}
