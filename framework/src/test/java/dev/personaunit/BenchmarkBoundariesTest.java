package dev.personaunit;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.personaunit.junit.internal.jupiter.RunsBenchmark;
import dev.personaunit.metric.internal.MetricDefinition;
import dev.personaunit.metric.internal.OutputFile;
import dev.personaunit.metric.internal.Scale;
import dev.personaunit.mirage.ClaimJudge;
import dev.personaunit.mirage.internal.LocalJudgeModule;
import dev.personaunit.mirage.internal.TypedJudge;
import dev.personaunit.run.internal.BenchmarkKind;
import dev.personaunit.suite.SuiteBuilder;
import dev.personaunit.suite.internal.Benchmarks;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A benchmark is one folder: shared code knows none, and each tells shared code all that it needs. */
class BenchmarkBoundariesTest {
    private static final JavaClasses OURS = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("dev.personaunit");
    private static final Pattern COMMENT = Pattern.compile("(?s)/\\*.*?\\*/|(?<![:\"'])//[^\\n]*");

    /** A suite's judge may be a judge of claims, whichever benchmarks it has. */
    private static final Set<Class<?>> JUDGE_OF_CLAIMS =
            Set.of(ClaimJudge.class, TypedJudge.class, LocalJudgeModule.class);

    static List<BenchmarkKind> kinds() {
        return Benchmarks.ALL;
    }

    @ParameterizedTest
    @MethodSource("kinds")
    void sharedCodeDoesNotDependOnIt(BenchmarkKind kind) {
        String folder = "dev.personaunit." + kind.key();
        assertThat(kind.getClass().getPackageName()).startsWith(folder);

        noClasses()
                .that()
                .resideOutsideOfPackage(folder + "..")
                .and(describe("are shared", BenchmarkBoundariesTest::isShared))
                .should()
                .dependOnClassesThat(describe(
                        "are in " + folder,
                        used -> (used.getPackageName() + ".").startsWith(folder + ".")
                                && JUDGE_OF_CLAIMS.stream().noneMatch(used::isEquivalentTo)))
                .check(OURS);
    }

    @ParameterizedTest
    @MethodSource("kinds")
    void sharedCodeAndScriptsHoldNeitherItsKeyNorItsMetricsNames(BenchmarkKind kind) throws IOException {
        String common = Files.readString(Path.of("src/main/java/dev/personaunit/metric/internal/CommonMetrics.java"));
        Pattern names = Pattern.compile(kind.metrics().stream()
                .map(MetricDefinition::name)
                .filter(name -> !common.contains('"' + name + '"'))
                .collect(Collectors.joining("|", "[\"']" + kind.key() + "[\"']|\\b(", ")\\b")));
        List<Path> shared = new ArrayList<>();
        try (Stream<Path> scripts = Files.list(Path.of("src/main/resources/dev/personaunit/report"))) {
            scripts.forEach(shared::add);
        }
        OURS.stream()
                .filter(type -> type.isTopLevelClass() && isShared(type))
                .filter(type -> kinds().stream()
                        .noneMatch(owner -> type.getName().startsWith("dev.personaunit." + owner.key() + ".")))
                .map(type -> Path.of("src/main/java", type.getName().replace('.', '/') + ".java"))
                .filter(Files::exists)
                .forEach(shared::add);

        assertThat(shared)
                .hasSizeGreaterThan(100)
                .allSatisfy(file -> assertThat(names.matcher(
                                        COMMENT.matcher(Files.readString(file)).replaceAll(""))
                                .results()
                                .map(MatchResult::group))
                        .as("%s", file)
                        .isEmpty());
    }

    /** {@code check} would pass a build in which the suites of an unlisted annotation never ran. */
    @Test
    void checkKnowsEveryTestAnnotation() {
        assertThat(OURS.stream()
                        .filter(type -> type.isAnnotatedWith(RunsBenchmark.class))
                        .map(JavaClass::getName))
                .hasSameElementsAs(Benchmarks.testAnnotations().stream()
                        .map("dev.personaunit.junit."::concat)
                        .toList());
    }

    @Test
    void noTwoShareAKeyOrAFile() {
        assertThat(Benchmarks.keys()).doesNotHaveDuplicates();
        assertThat(Benchmarks.files(List.of()))
                .extracting(OutputFile::name)
                .doesNotHaveDuplicates()
                .doesNotContain("errors.csv");
    }

    @ParameterizedTest
    @MethodSource("kinds")
    void itsMetricsAreExplainedAndCanBeRanked(BenchmarkKind kind) {
        assertThat(kind.metrics())
                .allSatisfy(
                        metric -> assertThat(metric.meaning()).as(metric.name()).isNotBlank());
        assertThat(kind.metrics())
                .filteredOn(MetricDefinition::isCounted)
                .allSatisfy(
                        metric -> assertThat(metric.unit()).as(metric.name()).isNotBlank());
        assertThat(kind.metrics().stream().map(MetricDefinition::name))
                .doesNotHaveDuplicates()
                .containsAll(kind.shownBeside());
        assertThat(kind.metrics().stream()
                        .filter(metric -> metric.scale() == Scale.RATE && metric.higherIsWorse())
                        .map(MetricDefinition::name))
                .containsAll(kind.rankedBy());
    }

    /** All but the list, the typed ways in, and the two goals that are about one benchmark's data. */
    private static boolean isShared(JavaClass type) {
        return type.getEnclosingClass()
                .map(BenchmarkBoundariesTest::isShared)
                .orElseGet(() -> !type.isEquivalentTo(Benchmarks.class)
                        && !type.isEquivalentTo(SuiteBuilder.class)
                        && !type.isAnnotatedWith(RunsBenchmark.class)
                        && !type.isAssignableTo(RunsBenchmark.Adapter.class)
                        && !type.getPackageName().matches("dev\\.personaunit\\.goal\\.internal\\.(calibrate|propose)"));
    }
}
