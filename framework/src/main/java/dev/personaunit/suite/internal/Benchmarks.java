package dev.personaunit.suite.internal;

import dev.personaunit.metric.internal.EvaluationResult;
import dev.personaunit.metric.internal.OutputFile;
import dev.personaunit.mirage.internal.MirageKind;
import dev.personaunit.perg.internal.PergKind;
import dev.personaunit.run.internal.BenchmarkKind;
import dev.personaunit.scenarios.internal.ScenariosKind;
import java.util.List;
import java.util.stream.Stream;

/** The one list of benchmarks. Other shared code knows them only from here. */
public final class Benchmarks {
    /** In the order in which a suite file's sections run. */
    public static final List<BenchmarkKind> ALL = List.of(new PergKind(), new MirageKind(), new ScenariosKind());

    private Benchmarks() {}

    public static List<String> keys() {
        return ALL.stream().map(BenchmarkKind::key).toList();
    }

    /** Those of all kinds, and the one for users' own benchmarks. */
    public static List<String> testAnnotations() {
        return Stream.concat(ALL.stream().flatMap(kind -> kind.testAnnotation().stream()), Stream.of("BenchmarkTest"))
                .toList();
    }

    public static List<OutputFile> files(List<EvaluationResult<?>> results) {
        return ALL.stream().flatMap(kind -> kind.files(results).stream()).toList();
    }
}
