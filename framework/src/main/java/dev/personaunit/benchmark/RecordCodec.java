package dev.personaunit.benchmark;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.personaunit.internal.Json;
import dev.personaunit.internal.Require;
import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Takes a user's record to JSON and back, by its components alone. Jackson would also write a method such as
 * {@code isFlipped()}, obey annotations that drop a component, and take a missing boolean for false.
 */
record RecordCodec<R>(Class<R> type) {
    static final Set<Class<?>> SCALARS = Set.of(
            String.class,
            Boolean.class,
            Character.class,
            Byte.class,
            Short.class,
            Integer.class,
            Long.class,
            Float.class,
            Double.class);

    RecordCodec {
        check(type, type.getSimpleName(), new HashSet<>());
    }

    JsonNode write(R value) {
        return encode(value);
    }

    /**
     * Reads maps, lists and scalars, as Jackson gives them for untyped JSON.
     *
     * @throws IllegalArgumentException if they do not fit the record
     */
    R read(@Nullable Object json) {
        return type.cast(decodeRecord(type, as(Map.class, json)));
    }

    /** An equal record that has been through JSON, so that metrics see what they would see in merged shards. */
    R copy(R value) {
        R copy = read(Json.MAPPER.convertValue(write(value), Object.class));
        Require.that(
                copy.equals(value),
                "A " + type.getSimpleName() + " that is made from the components of another does not equal it, so"
                        + " shards could not store it.");
        return copy;
    }

    static @Nullable Object read(RecordComponent component, Object record) {
        try {
            Method accessor = component.getAccessor();
            accessor.trySetAccessible();
            return accessor.invoke(record);
        } catch (ReflectiveOperationException e) {
            throw new IllegalArgumentException("Cannot read " + component + ": " + causeOf(e), e);
        }
    }

    private static void check(Type type, String path, Set<Class<?>> seen) {
        if (type instanceof Class<?> record && record.isRecord()) {
            if (seen.add(record)) {
                for (RecordComponent component : record.getRecordComponents()) {
                    check(component.getGenericType(), path + "." + component.getName(), seen);
                }
            }
        } else if (type instanceof ParameterizedType container && isContainer(container)) {
            check(elementOf(container), path, seen);
        } else {
            Require.that(
                    type instanceof Class<?> plain
                            && (plain.isEnum()
                                    || SCALARS.contains(
                                            MethodType.methodType(plain).wrap().returnType())),
                    "Shards could not store " + path + ", which has the type " + type.getTypeName() + ". A procedure's"
                            + " record may hold primitives, strings, enums and such records, in lists and sets too, or"
                            + " in maps whose keys are strings or enums.");
        }
    }

    private static boolean isContainer(ParameterizedType type) {
        return type.getRawType() == Map.class
                ? type.getActualTypeArguments()[0] instanceof Class<?> key && (key == String.class || key.isEnum())
                : type.getRawType() == List.class || type.getRawType() == Set.class;
    }

    private static Type elementOf(ParameterizedType container) {
        Type[] arguments = container.getActualTypeArguments();
        return arguments[arguments.length - 1];
    }

    private static JsonNode encode(@Nullable Object value) {
        if (value instanceof Record record) {
            ObjectNode json = Json.object();
            for (RecordComponent component : record.getClass().getRecordComponents()) {
                json.set(component.getName(), encode(read(component, record)));
            }
            return json;
        }
        if (value instanceof Map<?, ?> map) {
            ObjectNode json = Json.object();
            map.forEach((key, entry) -> json.set(encode(key).asText(), encode(entry)));
            return json;
        }
        if (value instanceof Collection<?> collection) {
            ArrayNode json = Json.MAPPER.createArrayNode();
            collection.forEach(element -> json.add(encode(element)));
            return json;
        }
        return value == null
                ? NullNode.getInstance()
                : Json.MAPPER.valueToTree(value instanceof Enum<?> constant ? constant.name() : value);
    }

    private static @Nullable Object decode(Type type, @Nullable Object json) {
        if (json == null) {
            return null;
        }
        if (type instanceof ParameterizedType container) {
            return decodeContainer(container, json);
        }
        Class<?> plain = (Class<?>) type;
        if (plain.isRecord()) {
            return decodeRecord(plain, as(Map.class, json));
        }
        if (plain.isEnum()) {
            return Stream.of(plain.getEnumConstants())
                    .filter(constant -> ((Enum<?>) constant).name().equals(json))
                    .findFirst()
                    .orElseThrow(() -> new IllegalArgumentException("No " + plain.getSimpleName() + " is " + json));
        }
        return plain.isInstance(json) ? json : Json.MAPPER.convertValue(json, plain);
    }

    private static Object decodeContainer(ParameterizedType type, Object json) {
        if (type.getRawType() == Map.class) {
            Map<?, ?> stored = as(Map.class, json);
            Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
            stored.forEach((key, value) ->
                    map.put(decode(type.getActualTypeArguments()[0], key), decode(elementOf(type), value)));
            return Collections.unmodifiableMap(map);
        }
        List<@Nullable Object> list = new ArrayList<>();
        for (Object element : as(List.class, json)) {
            list.add(decode(elementOf(type), element));
        }
        return type.getRawType() == Set.class
                ? Collections.unmodifiableSet(new LinkedHashSet<>(list))
                : Collections.unmodifiableList(list);
    }

    private static Object decodeRecord(Class<?> type, Map<?, ?> json) {
        List<Class<?>> types = new ArrayList<>();
        List<@Nullable Object> values = new ArrayList<>();
        for (RecordComponent component : type.getRecordComponents()) {
            Require.that(json.containsKey(component.getName()), "There is no " + component.getName() + ".");
            types.add(component.getType());
            values.add(decode(component.getGenericType(), json.get(component.getName())));
        }
        try {
            Constructor<?> constructor = type.getDeclaredConstructor(types.toArray(Class<?>[]::new));
            constructor.trySetAccessible();
            return constructor.newInstance(values.toArray());
        } catch (ReflectiveOperationException e) {
            throw new IllegalArgumentException("Cannot make a " + type.getSimpleName() + ": " + causeOf(e), e);
        }
    }

    private static <T> T as(Class<T> shape, @Nullable Object json) {
        Require.that(shape.isInstance(json), "A " + shape.getSimpleName() + " is missing.");
        return shape.cast(Objects.requireNonNull(json));
    }

    private static Throwable causeOf(ReflectiveOperationException e) {
        return Objects.requireNonNullElse(e.getCause(), e);
    }
}
