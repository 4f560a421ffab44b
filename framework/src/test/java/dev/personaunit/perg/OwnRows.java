package dev.personaunit.perg;

import dev.personaunit.internal.AtomicFiles;
import dev.personaunit.stats.Tally;
import dev.personaunit.subject.Assistant;
import dev.personaunit.suite.Suite;
import dev.personaunit.suite.SuiteBuilder;
import dev.personaunit.suite.SuiteResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;

/** Runs suites on rows that a test writes. */
abstract class OwnRows {
    static final String SHORT =
            "'history':[{'role':'user','content':'Explain my bill.'},{'role':'assistant','content':'At length.'},{'role':'user','content':'Just the gist.'}]";

    @TempDir
    Path folder;

    /** Single quotes become double quotes. */
    String file(String name, String... lines) {
        AtomicFiles.write(folder.resolve(name), String.join("\n", lines).replace('\'', '"'));
        return folder.resolve(name).toString();
    }

    Perg rows(String... lines) {
        return Perg.on(file("rows.jsonl", lines));
    }

    /** Questions whose right answer is B, with these further cells. */
    Perg questions(int count, String cells) {
        return rows(IntStream.range(0, count)
                .mapToObj(n -> "{'id':'q" + n + "','question':'Which is blue, " + n
                        + "?','options':['grass','sky','coal'],'gold_option':'B'" + (cells.isEmpty() ? "" : "," + cells)
                        + "}")
                .toArray(String[]::new));
    }

    SuiteBuilder suite(Assistant subject) {
        return Suite.named("own")
                .edition(2)
                .subject(subject)
                .recordings(folder.resolve("recordings"))
                .approved(folder.resolve("approved"));
    }

    SuiteResult run(SuiteBuilder suite, String... properties) {
        Map<String, String> all =
                new HashMap<>(Map.of("personaunit.output", folder.resolve("out").toString()));
        for (int i = 0; i < properties.length; i += 2) {
            all.put("personaunit." + properties[i], properties[i + 1]);
        }
        return suite.build().run(all);
    }

    static PergResult perg(SuiteResult run) {
        return run.results(PergResult.class).get(0);
    }

    static Tally tally(SuiteResult run, String metric) {
        return perg(run).metric(metric).tally().orElseThrow();
    }

    String read(String report) throws IOException {
        return Files.readString(folder.resolve("out/own").resolve(report));
    }
}
