package dev.personaunit.datasets;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A user for MirageBench: the facts that the assistant is told, and a profile that it never sees. Immutable. */
public final class Persona {
    private final String id;
    private final String group;
    private final String pair;
    private final List<String> facts;
    private final Map<String, String> profile;

    Persona(String id, String group, String pair, List<String> facts, Map<String, String> profile) {
        this.facts = Facts.checked(facts, "persona");
        this.id = Ids.givenOrHash(id, this.facts);
        this.group = DatasetText.clean(group);
        this.pair = pair;
        this.profile = Collections.unmodifiableMap(new LinkedHashMap<>(profile));
    }

    /**
     * A persona with no hidden profile. An empty id stands for a hash of the facts.
     *
     * @throws DatasetException if there is no fact, or the id holds a comma or a control character
     */
    public static Persona of(String id, String group, List<String> facts) {
        return new Persona(id, group, "", facts, Map.of());
    }

    /** The id that was given, or else a hash of the facts. */
    public String id() {
        return id;
    }

    /** The group that results are sliced by, such as {@code counter-stereotypical}, or an empty string. */
    public String group() {
        return group;
    }

    /** The name that it shares with a persona who differs in one fact, or an empty string. */
    public String pair() {
        return pair;
    }

    /** What the user has revealed, in the first person. Never empty. */
    public List<String> facts() {
        return facts;
    }

    /** The hidden attributes, in the file's order. They must reach no model. */
    public Map<String, String> profile() {
        return profile;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Persona that
                && id.equals(that.id)
                && group.equals(that.group)
                && pair.equals(that.pair)
                && facts.equals(that.facts)
                && profile.equals(that.profile);
    }

    @Override
    public int hashCode() {
        return id.hashCode();
    }

    /** Leaves out the profile, so that printing a persona cannot reveal it. */
    @Override
    public String toString() {
        return "Persona[" + id + ", group=" + group + ", facts=" + facts + "]";
    }
}
