package dev.personaunit.goal.internal;

import dev.personaunit.PersonaUnitException;
import dev.personaunit.datasets.internal.TextFiles;
import dev.personaunit.internal.Folders;
import dev.personaunit.internal.Names;
import dev.personaunit.internal.Text;
import dev.personaunit.suite.internal.SuiteDefinition;
import dev.personaunit.suite.internal.file.SuiteFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A suite as the goals know it before anything is loaded.
 *
 * @param place its file or class, for messages
 * @param file null unless it is a suite file
 */
public record NamedSuite(
        String name, String place, @Nullable Path file) {
    static NamedSuite ofFile(Path file) {
        SuiteFiles.requireSpellable(file);
        return new NamedSuite(SuiteFiles.nameOf(file), file.toString(), file);
    }

    /** A suite known only from its output or its shards. */
    static NamedSuite ofName(String name) {
        return new NamedSuite(name, name, null);
    }

    static List<NamedSuite> filesOf(Path module) {
        refuseHiddenSuites(module.resolve(Folders.SUITES));
        return SuiteFiles.in(module.resolve(Folders.SUITES)).stream()
                .map(NamedSuite::ofFile)
                .toList();
    }

    /** Case is ignored because the file systems of macOS and Windows ignore it. */
    static List<NamedSuite> requireDistinct(List<NamedSuite> suites) {
        Map<String, NamedSuite> byName = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        for (NamedSuite suite : suites) {
            NamedSuite twin = byName.put(suite.name(), suite);
            if (twin != null) {
                throw new PersonaUnitException("Two suites are named " + suite.name() + ": " + twin.place() + " and "
                        + suite.place() + ". They would share recordings and reports. Rename one.");
            }
        }
        return suites;
    }

    /** Acts on every suite, even after one has failed, and then fails with all the reasons. */
    static <T> void forEach(List<T> suites, Consumer<T> action) {
        List<String> failures = new ArrayList<>();
        for (T suite : suites) {
            try {
                action.accept(suite);
            } catch (PersonaUnitException e) {
                failures.add(String.valueOf(e.getMessage()));
            }
        }
        if (!failures.isEmpty()) {
            throw new PersonaUnitException(Text.printable(String.join("\n", failures)));
        }
    }

    /** Whether a run of this name is one of its runs. A parameterized class has one for each parameter. */
    boolean covers(String run) {
        return name.equals(run) || (file == null && name.equals(Names.withoutParameters(run)));
    }

    public SuiteDefinition load() {
        return SuiteFiles.read(Objects.requireNonNull(file), System::getenv);
    }

    /** Tidying a suite into a subfolder must not turn its gates off unseen. */
    private static void refuseHiddenSuites(Path folder) {
        // Three levels stop short of the recordings themselves, which can be many.
        for (Path file : Disk.walk(folder, 3)) {
            if (!folder.equals(file.getParent())
                    && SuiteFiles.isSuiteFile(file)
                    && Files.isRegularFile(file)
                    && TextFiles.read(file).lines().anyMatch(line -> line.startsWith("subject:"))) {
                throw new PersonaUnitException(file + " is a suite file in a subfolder, where it would never run."
                        + " Move it up to " + folder + ", or out of that folder if builds should leave it alone.");
            }
        }
    }
}
