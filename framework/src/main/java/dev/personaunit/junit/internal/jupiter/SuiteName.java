package dev.personaunit.junit.internal.jupiter;

import dev.personaunit.internal.Names;
import dev.personaunit.junit.internal.ClassInvocations;
import dev.personaunit.suite.internal.TestSelector;
import java.lang.reflect.Modifier;
import java.net.URISyntaxException;
import java.security.CodeSource;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.platform.commons.support.ReflectionSupport;

/**
 * What tells a Java suite from all others. {@code JavaSuites} derives the same names from class files.
 *
 * @param classes the test class, and then those that a nested one runs in
 * @param parameters the invocations of parameterized classes that it runs in, outermost first
 * @param stem the name without them
 */
record SuiteName(List<Class<?>> classes, List<Parameter> parameters, String stem) {
    /** An invocation of a parameterized class. */
    record Parameter(int number, String displayName, boolean ofOwnClass) {
        /** Jupiter's default display name is not plain, and may differ between runs, as that of a lambda does. */
        String label() {
            String name = displayName.replace("\"", "");
            return name.matches("\\w[\\w .:/-]{0,59}") ? name.replaceAll("[ :/]", "-") : Integer.toString(number);
        }
    }

    static SuiteName of(ExtensionContext context) {
        List<Class<?>> classes = new ArrayList<>();
        List<Parameter> parameters = new ArrayList<>();
        for (ExtensionContext at = context; at != null; at = at.getParent().orElse(null)) {
            at.getTestClass().filter(type -> !classes.contains(type)).ifPresent(classes::add);
            String displayName = at.getDisplayName();
            ClassInvocations.numberOf(at.getUniqueId())
                    .ifPresent(number -> parameters.add(0, new Parameter(number, displayName, classes.size() == 1)));
        }
        return new SuiteName(
                classes,
                parameters,
                isInherited(classes) && hasOtherHeirs(classes) ? byHeirs(classes) : declared(classes.get(0)));
    }

    /** That of one invocation of this class. */
    SuiteName with(ClassInvocations.Ended invocation) {
        Parameter own = new Parameter(invocation.number(), invocation.displayName(), true);
        return new SuiteName(
                classes, Stream.concat(parameters.stream(), Stream.of(own)).toList(), stem);
    }

    String text() {
        return stem
                + parameters.stream()
                        .map(parameter -> "[" + parameter.label() + "]")
                        .collect(Collectors.joining());
    }

    /** Whether a user who writes this name means this suite. */
    boolean isMeantBy(String name) {
        return text().equals(name) || Names.withoutParameters(text()).equals(name);
    }

    /** Unlike the name, this is never another suite's. */
    String owner() {
        return classes.stream().map(Class::getName).collect(Collectors.joining(" in "))
                + parameters.stream()
                        .map(parameter -> " #" + parameter.number())
                        .collect(Collectors.joining());
    }

    /** Earlier releases named a suite after its class alone, and ran only the first parameter of that class. */
    @Nullable
    String former() {
        String declared = declared(classes.get(0));
        boolean ran = parameters.stream().noneMatch(parameter -> parameter.ofOwnClass() && parameter.number() > 1);
        return ran && !declared.equals(text()) ? declared : null;
    }

    /** Build tools can select an inherited class only by way of its heir. */
    TestSelector selector(@Nullable String method) {
        return isInherited(classes)
                ? new TestSelector(classes.get(classes.size() - 1).getName(), null, true)
                : new TestSelector(classes.get(0).getName(), method, !parameters.isEmpty() || method == null);
    }

    private static String declared(Class<?> type) {
        return type.getName().substring(type.getName().lastIndexOf('.') + 1).replace('$', '.');
    }

    private static String byHeirs(List<Class<?>> classes) {
        StringBuilder name = new StringBuilder(declared(classes.get(classes.size() - 1)));
        for (int i = classes.size() - 2; i >= 0; i--) {
            name.append('.').append(classes.get(i).getSimpleName());
        }
        return name.toString();
    }

    private static boolean isInherited(List<Class<?>> classes) {
        return IntStream.range(1, classes.size())
                .anyMatch(i -> !classes.get(i).equals(classes.get(i - 1).getEnclosingClass()));
    }

    /** It looks at all the test classes, so that the name does not depend on which were selected. */
    private static boolean hasOtherHeirs(List<Class<?>> classes) {
        CodeSource tests = classes.get(classes.size() - 1).getProtectionDomain().getCodeSource();
        try {
            return tests == null
                    || !ReflectionSupport.findAllClassesInClasspathRoot(
                                    tests.getLocation().toURI(), type -> isOtherHeir(type, classes), name -> true)
                            .isEmpty();
        } catch (URISyntaxException e) {
            throw new IllegalStateException(e);
        }
    }

    private static boolean isOtherHeir(Class<?> type, List<Class<?>> classes) {
        return !Modifier.isAbstract(type.getModifiers())
                && IntStream.range(1, classes.size())
                        .anyMatch(i -> !type.equals(classes.get(i))
                                && classes.get(i - 1).getEnclosingClass().isAssignableFrom(type))
                && !type.isAnonymousClass()
                && !type.isLocalClass();
    }
}
