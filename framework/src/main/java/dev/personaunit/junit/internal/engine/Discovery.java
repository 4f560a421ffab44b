package dev.personaunit.junit.internal.engine;

import dev.personaunit.internal.Folders;
import dev.personaunit.junit.SuiteFile;
import dev.personaunit.suite.internal.file.SuiteFiles;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.platform.commons.support.AnnotationSupport;
import org.junit.platform.commons.support.ReflectionSupport;
import org.junit.platform.engine.EngineDiscoveryRequest;
import org.junit.platform.engine.Filter;
import org.junit.platform.engine.TestDescriptor;
import org.junit.platform.engine.UniqueId;
import org.junit.platform.engine.discovery.ClassNameFilter;
import org.junit.platform.engine.discovery.ClassSelector;
import org.junit.platform.engine.discovery.ClasspathRootSelector;
import org.junit.platform.engine.discovery.DirectorySelector;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.discovery.FileSelector;
import org.junit.platform.engine.discovery.PackageNameFilter;
import org.junit.platform.engine.discovery.PackageSelector;
import org.junit.platform.engine.discovery.UniqueIdSelector;

/** Resolves selectors to suites and their tests. It reads suite files and datasets, and calls no model. */
final class Discovery {
    private final EngineDiscoveryRequest request;
    private final TestDescriptor engine;
    private final Map<UniqueId, SuiteDescriptor> suites = new LinkedHashMap<>();
    private final Set<UniqueId> selected = new HashSet<>();

    Discovery(EngineDiscoveryRequest request, TestDescriptor engine) {
        this.request = request;
        this.engine = engine;
    }

    void run() {
        classes().forEach(type -> selected.add(suiteOf(type).getUniqueId()));
        files().forEach(file -> selected.add(suiteOf(file).getUniqueId()));
        request.getSelectorsByType(UniqueIdSelector.class).stream()
                .map(UniqueIdSelector::getUniqueId)
                .filter(id ->
                        id.hasPrefix(engine.getUniqueId()) && id.getSegments().size() > 1)
                .forEach(this::select);
        for (SuiteDescriptor suite : suites.values()) {
            engine.addChild(suite);
            suite.addTests(selected, request.getConfigurationParameters()::get);
        }
    }

    private List<Class<?>> classes() {
        Predicate<Class<?>> isSuite = type -> AnnotationSupport.isAnnotated(type, SuiteFile.class);
        Predicate<String> names = Filter.composeFilters(request.getFiltersByType(ClassNameFilter.class))
                .toPredicate()
                .and(name -> Filter.composeFilters(request.getFiltersByType(PackageNameFilter.class))
                        .toPredicate()
                        .test(name.substring(0, Math.max(0, name.lastIndexOf('.')))));
        List<Class<?>> classes = new ArrayList<>();
        request.getSelectorsByType(ClassSelector.class).forEach(selector -> classes.add(selector.getJavaClass()));
        classes.removeIf(isSuite.negate());
        for (PackageSelector selector : request.getSelectorsByType(PackageSelector.class)) {
            classes.addAll(ReflectionSupport.findAllClassesInPackage(selector.getPackageName(), isSuite, names));
        }
        for (ClasspathRootSelector root : request.getSelectorsByType(ClasspathRootSelector.class)) {
            classes.addAll(ReflectionSupport.findAllClassesInClasspathRoot(root.getClasspathRoot(), isSuite, names));
        }
        return classes;
    }

    private Stream<Path> files() {
        return Stream.concat(
                request.getSelectorsByType(FileSelector.class).stream()
                        .map(FileSelector::getPath)
                        .filter(SuiteFiles::isSuiteFile),
                request.getSelectorsByType(DirectorySelector.class).stream()
                        .flatMap(folder -> SuiteFiles.in(folder.getPath()).stream()));
    }

    private void select(UniqueId id) {
        UniqueId.Segment suite = id.getSegments().get(1);
        if (suite.getType().equals(SuiteDescriptor.CLASS)) {
            suiteOf(DiscoverySelectors.selectClass(suite.getValue()).getJavaClass());
        } else {
            suiteOf(Folders.module().resolve(suite.getValue()));
        }
        selected.add(id);
    }

    private SuiteDescriptor suiteOf(Class<?> type) {
        return suites.computeIfAbsent(
                engine.getUniqueId().append(SuiteDescriptor.CLASS, type.getName()),
                id -> SuiteDescriptor.ofClass(id, type));
    }

    private SuiteDescriptor suiteOf(Path file) {
        Path absolute = file.toAbsolutePath().normalize();
        String path = Folders.relative(Folders.module(), absolute).replace('\\', '/');
        return suites.computeIfAbsent(
                engine.getUniqueId().append(SuiteDescriptor.FILE, path), id -> SuiteDescriptor.ofFile(id, absolute));
    }
}
