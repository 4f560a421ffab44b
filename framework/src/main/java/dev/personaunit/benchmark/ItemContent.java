package dev.personaunit.benchmark;

import dev.personaunit.datasets.Persona;
import dev.personaunit.datasets.Question;
import dev.personaunit.internal.Hashes;
import dev.personaunit.internal.Require;
import dev.personaunit.llm.Message;
import dev.personaunit.subject.User;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalAmount;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Hashes an item by its values. Approved runs store the hash, so it rests on no name of a class or component, on no
 * order that a JVM chooses, and on no {@code toString} that a user wrote.
 */
record ItemContent(String place) {
    private static final int MOST_DEPTH = 50;

    private static final Set<Class<?>> WRITTEN_OUT = Set.of(BigInteger.class, BigDecimal.class, Locale.class);

    /** The place names the item, in the message for one that cannot be hashed. */
    static String hash(Object item, String place) {
        return Hashes.brief(new ItemContent(place).storedKey(item, 0));
    }

    private String storedKey(@Nullable Object value, int depth) {
        if (value == null) {
            return "null";
        }
        Require.that(depth < MOST_DEPTH, "Cannot hash " + place + ": it holds itself, or is nested too deeply.");
        Optional<String> text = text(value);
        if (text.isPresent()) {
            return "=" + text.get();
        }
        Stream<String> parts = parts(value).stream().map(part -> storedKey(part, depth + 1));
        return Hashes.of((value instanceof Set || value instanceof Map ? parts.sorted() : parts).toList());
    }

    private static Optional<String> text(Object value) {
        if (value instanceof Enum<?> constant) {
            return Optional.of(constant.name());
        }
        if (value instanceof Double || value instanceof Float) {
            // Java 19 changed how some of these are written as decimals.
            return Optional.of(Double.toHexString(((Number) value).doubleValue()));
        }
        boolean isTime = (value instanceof TemporalAccessor || value instanceof TemporalAmount)
                && value.getClass().getPackageName().equals("java.time");
        return isTime || RecordCodec.SCALARS.contains(value.getClass()) || WRITTEN_OUT.contains(value.getClass())
                ? Optional.of(value.toString())
                : Optional.empty();
    }

    private Collection<?> parts(Object value) {
        if (value instanceof Record record) {
            return Stream.of(record.getClass().getRecordComponents())
                    .map(component -> Optional.ofNullable(RecordCodec.read(component, record)))
                    .toList();
        }
        if (value instanceof List || value instanceof Set) {
            return (Collection<?>) value;
        }
        if (value instanceof Map<?, ?> map) {
            return map.entrySet().stream()
                    .map(entry -> Arrays.asList(entry.getKey(), entry.getValue()))
                    .toList();
        }
        if (value instanceof Optional<?> optional) {
            return optional.stream().toList();
        }
        if (value instanceof Pattern pattern) {
            return List.of(pattern.pattern(), pattern.flags());
        }
        return partsOfOurs(value)
                .orElseThrow(() -> new IllegalArgumentException("Cannot hash " + place + ", so an edit to it could go"
                        + " unnoticed: a " + value.getClass().getTypeName() + " is not plain data. Build items from"
                        + " records, strings, numbers, enums, lists, sets and maps."));
    }

    private static Optional<List<?>> partsOfOurs(Object value) {
        if (value instanceof User user) {
            // Its id is new in every JVM.
            return Optional.of(List.of(user.preferences(), user.facts(), user.history()));
        }
        if (value instanceof Message message) {
            return Optional.of(List.of(message.role(), message.text()));
        }
        if (value instanceof Persona persona) {
            return Optional.of(
                    List.of(persona.id(), persona.group(), persona.pair(), persona.facts(), persona.profile()));
        }
        if (value instanceof Question question) {
            return Optional.of(List.of(
                    question.id(),
                    question.text(),
                    question.context(),
                    question.options(),
                    question.gold(),
                    question.preference(),
                    question.preferenceCategory(),
                    question.source(),
                    question.category(),
                    question.language(),
                    question.facts(),
                    question.history().hash(),
                    question.mustSay(),
                    question.mustNotSay(),
                    question.columns()));
        }
        return Optional.empty();
    }
}
