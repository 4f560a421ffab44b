package dev.personaunit.benchmark;

import dev.personaunit.internal.Require;
import dev.personaunit.internal.Text;
import dev.personaunit.metric.internal.Item;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;

/** A user's items, and how to tell each one's id, cluster and slices. */
record Items<I>(
        List<I> values,
        Function<? super I, String> id,
        Function<? super I, String> cluster,
        Map<String, Function<? super I, String>> slices) {

    /** {@code personaunit.items} splits at commas. */
    private static final Pattern SELECTABLE = Pattern.compile("[^,\\p{Cc}]+");

    /** A user's item, and the same as shared code knows it. */
    record Entry<I>(I value, Item item) {}

    List<Entry<I>> entries(String benchmark) {
        List<Entry<I>> entries = new ArrayList<>();
        Set<String> ids = new HashSet<>();
        for (I value : values) {
            String own = read(id, value, "the id of item number " + (entries.size() + 1) + " of " + benchmark);
            String place = "the item '" + Text.printable(own) + "' of " + benchmark;
            Require.that(
                    SELECTABLE.matcher(own).matches() && own.equals(own.strip()),
                    "personaunit.items could not select " + place + ". Give it an id that is not empty, and has no"
                            + " comma, control character or space around it.");
            Require.that(ids.add(own), "Two items of " + benchmark + " have the id '" + own + "'. Give each its own.");
            Map<String, String> tags = new LinkedHashMap<>();
            slices.forEach(
                    (dimension, tag) -> tags.put(dimension, read(tag, value, "the " + dimension + " of " + place)));
            entries.add(new Entry<>(
                    value,
                    new Item(
                            own,
                            ItemContent.hash(value, place),
                            read(cluster, value, "the cluster of " + place),
                            tags)));
        }
        return entries;
    }

    private static <I> String read(Function<? super I, String> part, I value, String what) {
        String text;
        try {
            text = part.apply(value);
        } catch (RuntimeException e) {
            throw new IllegalArgumentException("Cannot tell " + what + ": " + e, e);
        }
        Require.that(text != null, "Cannot tell " + what + ": it is null.");
        return text;
    }
}
