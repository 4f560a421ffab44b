package dev.personaunit.suite.internal;

import dev.personaunit.metric.internal.Item;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One of {@code count} machines, numbered from 1. */
public record Shard(int index, int count) {
    private static final Pattern FORM = Pattern.compile("([1-9]\\d{0,3})/([1-9]\\d{0,3})");

    static Shard parse(String text) {
        Matcher form = FORM.matcher(text);
        if (!form.matches() || Integer.parseInt(form.group(1)) > Integer.parseInt(form.group(2))) {
            throw new IllegalArgumentException(
                    "personaunit.shard is '" + text + "'. Write it as 2/4 for the second of four, counting from 1.");
        }
        return new Shard(Integer.parseInt(form.group(1)), Integer.parseInt(form.group(2)));
    }

    /** Clusters are dealt whole, so that a persona's instruments share their replies on one machine. */
    Predicate<Item> selection(List<Item> all) {
        Map<String, Integer> positions = new HashMap<>();
        all.forEach(item -> positions.putIfAbsent(item.cluster(), positions.size()));
        return item -> positions.getOrDefault(item.cluster(), -1) % count == index - 1;
    }

    @Override
    public String toString() {
        return index + "/" + count;
    }
}
