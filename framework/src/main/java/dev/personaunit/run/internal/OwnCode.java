package dev.personaunit.run.internal;

import dev.personaunit.metric.internal.RunConditions;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What can be known of a user's checker, judge or procedure that has no fingerprint. Approved runs store it, so it must be the
 * same in every JVM and after every compiler. That rules out bytecode, and the numbered names of generated classes.
 */
public enum OwnCode {
    CHECKER("checker", "\\. checker \\(|AnswerChecker \\S+ ="),
    JUDGE("judge", "\\. judge \\(|@ Judge .*"),
    PROCEDURE("procedure", "\\. procedure \\(");

    final String role;

    /** The first three tokens of the places where a lambda is written in this role. */
    private final String places;

    OwnCode(String role, String places) {
        this.role = role;
        this.places = places;
    }

    /** Its class, a hash of its source, and whether it holds values that neither shows. */
    public Map<String, String> conditions(Class<?> type, Path module) {
        boolean named = type.getCanonicalName() != null;
        String name = Objects.requireNonNullElse(type.getCanonicalName(), type.getName());
        Optional<String> source = SourceFile.of(type, module)
                .flatMap(file -> named ? file.hashOfClass(type.getSimpleName()) : file.hashOfLambda(places));
        Map<String, String> conditions = new HashMap<>();
        conditions.put(role + " class", Proxy.isProxyClass(type) ? "a proxy" : name.replaceAll("\\$.*", ""));
        conditions.put(role + " source", source.orElse(RunConditions.UNKNOWN));
        if (!named || holdsValues(type)) {
            conditions.put(role + " state", RunConditions.UNKNOWN);
        }
        return conditions;
    }

    private static boolean holdsValues(Class<?> type) {
        return type.getSuperclass() != Object.class
                || Stream.of(type.getDeclaredFields())
                        .filter(field -> !field.isSynthetic())
                        .anyMatch(field ->
                                !Modifier.isStatic(field.getModifiers()) || !Modifier.isFinal(field.getModifiers()));
    }
}
