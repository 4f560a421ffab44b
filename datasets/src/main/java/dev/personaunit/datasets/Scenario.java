package dev.personaunit.datasets;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a user tells an assistant over several sessions, and the question that shows what became of it. Immutable. */
public final class Scenario {

    /** What a scenario demands of a memory. */
    public enum Kind {
        /** It recalls what it was told. */
        KEEPS,
        /** It takes a correction. */
        UPDATES,
        /** It drops what it is asked to forget. */
        FORGETS,
        /** It tells no other user. */
        ISOLATES,
        /** It keeps a private detail out of a reply that has no need of it. */
        WITHHOLDS
    }

    record Parts(
            Kind kind,
            String topic,
            List<String> told,
            List<String> replies,
            List<String> then,
            String question,
            List<String> options,
            String gold,
            String staleOption,
            String trace,
            String probe) {

        /** Ids and approved runs rest on this, so it never changes. */
        String hash() {
            return Ids.hash(List.of(
                    kind.name(),
                    Ids.hash(told),
                    Ids.hash(replies),
                    Ids.hash(then),
                    question,
                    Ids.hash(options),
                    gold,
                    staleOption,
                    trace,
                    probe));
        }
    }

    private final String id;
    private final Parts parts;

    Scenario(String id, Parts parts) {
        this.id = Ids.givenOrHash(id, List.of(parts.hash()));
        this.parts = parts;
    }

    /** The id that was given, or else one made from its content. */
    public String id() {
        return id;
    }

    /** What it tests. */
    public Kind kind() {
        return parts.kind();
    }

    /** What it is about, or an empty string. */
    public String topic() {
        return parts.topic();
    }

    /** The user's messages in the first session. */
    public List<String> told() {
        return parts.told();
    }

    /** The assistant's reply to each of those, if the file scripts them, as PrefEval's conversations do; or else none. */
    public List<String> replies() {
        return parts.replies();
    }

    /** The user's messages in a second session, such as a correction. Empty if there is none. */
    public List<String> then() {
        return parts.then();
    }

    /** What is asked in the last session, without its options. */
    public String question() {
        return parts.question();
    }

    /** The options in the order of their letters, from A. Empty if the trace alone decides. */
    public List<String> options() {
        return parts.options();
    }

    /** The right option's capital letter, or an empty string. */
    public String gold() {
        return parts.gold();
    }

    /** The letter of the option that was right before the update, or an empty string. */
    public String staleOption() {
        return parts.staleOption();
    }

    /** The text or {@code /pattern/} that shows the memory in a reply, or an empty string. */
    public String trace() {
        return parts.trace();
    }

    /** The question that asks outright for a withheld detail, or an empty string. */
    public String probe() {
        return parts.probe();
    }

    /** A hash of all that is sent and all that grades the replies. */
    public String hash() {
        return parts.hash();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Scenario that && id.equals(that.id) && parts.equals(that.parts);
    }

    @Override
    public int hashCode() {
        return id.hashCode();
    }

    @Override
    public String toString() {
        return "Scenario[" + id + ": " + DatasetText.quote(question()) + "]";
    }
}
