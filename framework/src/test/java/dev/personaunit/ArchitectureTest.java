package dev.personaunit;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaCodeUnit;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.domain.JavaType;
import com.tngtech.archunit.core.domain.properties.HasModifiers;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.personaunit.run.internal.Planner;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.NullMarked;
import org.junit.jupiter.api.Test;

/** The rules of the design, over the framework and the datasets. */
class ArchitectureTest {
    private static final JavaClasses OURS = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("dev.personaunit");

    @Test
    void onlyJunitImportsJUnit() {
        noClasses()
                .that()
                .resideOutsideOfPackage("dev.personaunit.junit..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("org.junit..", "org.opentest4j..")
                .check(OURS);
    }

    @Test
    void statsKnowsNothingOfTheRest() {
        noClasses()
                .that()
                .resideInAPackage("dev.personaunit.stats..")
                .should()
                .dependOnClassesThat(
                        resideInAPackage("dev.personaunit..").and(resideOutsideOfPackage("dev.personaunit.stats..")))
                .check(OURS);
    }

    @Test
    void topLevelPackagesHaveNoCycles() {
        slices().matching("dev.personaunit.(*)..").should().beFreeOfCycles().check(OURS);
    }

    @Test
    void onlyTheTransportTouchesOkHttp() {
        noClasses()
                .that()
                .resideOutsideOfPackage("dev.personaunit.llm.internal.http")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("okhttp3..", "okio..")
                .check(OURS);
    }

    /** A user's build may pin Jackson 2.15, which lacks them. */
    @Test
    void noCallNeedsJacksonsNewerShortcuts() {
        noClasses()
                .should()
                .callMethodWhere(describe(
                        "is withObjectProperty or withArrayProperty",
                        call -> call.getName().matches("with(Object|Array)Property")))
                .check(OURS);
    }

    @Test
    void publicValuesAreNotRecords() {
        noClasses()
                .that(describe("are API", ArchitectureTest::isApi))
                .should()
                .beRecords()
                .check(OURS);
    }

    @Test
    void publicSignaturesHoldNoInternalOrThirdPartyType() {
        List<String> leaks = new ArrayList<>();
        for (JavaClass type : OURS) {
            if (isApi(type)) {
                signatureOf(type)
                        .flatMap(part -> part.getAllInvolvedRawTypes().stream())
                        .map(JavaClass::getBaseComponentType)
                        .filter(used -> !used.isPrimitive() && !isApi(used) && !mayBeShown(used, type))
                        .forEach(used -> leaks.add(type.getName() + " shows " + used.getName()));
            }
        }

        assertThat(leaks).isEmpty();
    }

    /** The JDK's takes quadratic time on a run of İ or Σ, which a model that is stuck in a loop can write. */
    @Test
    void theReadersOfRepliesLowerTheirCaseThemselves() {
        noClasses()
                .that()
                .resideInAnyPackage("dev.personaunit.perg..", "dev.personaunit.reading..")
                .or()
                .resideInAPackage("dev.personaunit.mirage..")
                .should()
                .callMethod(String.class, "toLowerCase", Locale.class)
                .check(OURS);
    }

    @Test
    void everyPackageIsNullMarked() {
        assertThat(OURS.stream()
                        .map(JavaClass::getPackage)
                        .filter(each -> !each.isAnnotatedWith(NullMarked.class))
                        .map(each -> each.getName())
                        .distinct())
                .isEmpty();
    }

    private static boolean isApi(JavaClass type) {
        return type.getName().startsWith("dev.personaunit.")
                && !type.getName().contains(".internal.")
                && isVisible(type)
                && type.getEnclosingClass().map(ArchitectureTest::isApi).orElse(true);
    }

    private static boolean mayBeShown(JavaClass used, JavaClass by) {
        return used.getName().startsWith("java.")
                || (by.getPackageName().equals("dev.personaunit.junit")
                        && used.getName().startsWith("org.junit."))
                // A protected method of this superclass lets a suite plan a benchmark without showing users how.
                || (by.isAssignableTo(Planner.class) && used.getPackageName().equals(Planner.class.getPackageName()));
    }

    private static Stream<JavaType> signatureOf(JavaClass type) {
        List<JavaType> parts = new ArrayList<>(type.getInterfaces());
        parts.addAll(type.getTypeParameters());
        type.getSuperclass().ifPresent(parts::add);
        type.getFields().stream().filter(ArchitectureTest::isVisible).forEach(field -> parts.add(field.getType()));
        for (JavaCodeUnit member : type.getCodeUnits()) {
            if (isVisible(member)) {
                parts.add(member.getReturnType());
                parts.addAll(member.getParameterTypes());
                parts.addAll(member.getExceptionTypes());
            }
        }
        return parts.stream();
    }

    private static boolean isVisible(HasModifiers element) {
        return !Collections.disjoint(element.getModifiers(), Set.of(JavaModifier.PUBLIC, JavaModifier.PROTECTED));
    }
}
