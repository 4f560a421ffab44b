package dev.personaunit.junit.internal.jupiter;

import java.lang.annotation.Annotation;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.ExtensionConfigurationException;
import org.junit.jupiter.api.extension.TestInstances;
import org.junit.platform.commons.support.AnnotationSupport;
import org.junit.platform.commons.support.HierarchyTraversalMode;
import org.junit.platform.commons.support.ReflectionSupport;

/**
 * The field or method marked {@code @Subject} or {@code @Judge}.
 *
 * @param owner the test class, or the enclosing one, whose instance has it
 */
record Member(Class<?> owner, java.lang.reflect.Member member, Class<? extends Annotation> mark) {

    /** Looks in the test class, and then in the classes around it. */
    static Optional<Member> find(
            List<Class<?>> innermostFirst, Class<? extends Annotation> mark, Predicate<Class<?>> declaredAs) {
        for (Class<?> type : innermostFirst) {
            List<java.lang.reflect.Member> found = new ArrayList<>(AnnotationSupport.findAnnotatedFields(type, mark));
            found.addAll(AnnotationSupport.findAnnotatedMethods(type, mark, HierarchyTraversalMode.TOP_DOWN));
            found.removeIf(member -> !declaredAs.test(
                    member instanceof Method method ? method.getReturnType() : ((Field) member).getType()));
            if (found.size() > 1) {
                throw new ExtensionConfigurationException(type.getSimpleName() + " must have only one @"
                        + mark.getSimpleName() + ", and has "
                        + found.stream().map(java.lang.reflect.Member::getName).toList() + ".");
            }
            if (found.size() == 1) {
                return Optional.of(new Member(type, found.get(0), mark));
            }
        }
        return Optional.empty();
    }

    /** Its value, which must be of one of these types. */
    Object read(TestInstances instances, Class<?>... types) {
        Object instance = instances.findInstance(owner).orElse(null);
        if (member instanceof Method method && method.getParameterCount() > 0) {
            throw broken("take no parameters");
        }
        Object value = member instanceof Method method
                ? ReflectionSupport.invokeMethod(method, instance)
                : ReflectionSupport.tryToReadFieldValue((Field) member, instance)
                        .getOrThrow(IllegalStateException::new);
        if (value == null || Stream.of(types).noneMatch(type -> type.isInstance(value))) {
            throw broken("give an " + Stream.of(types).map(Class::getSimpleName).collect(Collectors.joining(" or an "))
                    + ", and gives "
                    + (value == null ? "null" : "a " + value.getClass().getName()));
        }
        return value;
    }

    private ExtensionConfigurationException broken(String rule) {
        return new ExtensionConfigurationException("@" + mark.getSimpleName() + " " + owner.getSimpleName() + "."
                + member.getName() + " must " + rule + ".");
    }
}
