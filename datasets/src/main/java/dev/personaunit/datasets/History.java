package dev.personaunit.datasets;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The turns of a conversation that come before a question, oldest first. Immutable. */
public final class History {
    private static final int MAX_TURNS = 10_000;
    private static final History NONE = new History("", List.of());

    private final String id;
    private final List<Turn> turns;
    private final String hash;

    private History(String id, List<Turn> turns) {
        this.id = DatasetText.clean(id);
        this.turns = List.copyOf(turns);
        this.hash = Ids.hash(turns.stream().map(Turn::toString).toList());
    }

    /** No earlier turns. */
    public static History none() {
        return NONE;
    }

    /**
     * A history of up to 10,000 turns, at least one of which is the user's.
     *
     * @param id its name in reports; may be empty
     * @throws DatasetException if a file with these turns would be refused
     */
    public static History of(String id, List<Turn> turns) {
        if (turns.size() > MAX_TURNS) {
            throw new DatasetException("the history is over the limit of 10,000 turns. Keep its last ones.");
        }
        if (turns.stream().noneMatch(Turn::isUser)) {
            throw new DatasetException(
                    "the history has no turn by the user, so it would test nothing. Add one, or remove it.");
        }
        return new History(id, turns);
    }

    /** The name of a chat from a file of histories. Empty for a history that a question's own row gives. */
    public String id() {
        return id;
    }

    /** The turns, oldest first. */
    public List<Turn> turns() {
        return turns;
    }

    /** Whether it has no turns. */
    public boolean isEmpty() {
        return turns.isEmpty();
    }

    /** A short hash of the turns, which is the same in every release. */
    public String hash() {
        return hash;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof History that && id.equals(that.id) && turns.equals(that.turns);
    }

    @Override
    public int hashCode() {
        return hash.hashCode();
    }

    @Override
    public String toString() {
        return "History[" + DatasetText.count(turns.size(), "turn") + "]";
    }

    /** One message, by the user or by the assistant. */
    public static final class Turn {
        private final boolean isUser;
        private final String text;

        private Turn(boolean isUser, String text) {
            this.isUser = isUser;
            this.text = DatasetText.clean(text);
            if (this.text.isEmpty()) {
                throw new DatasetException("it has no content. Write it, or delete the turn.");
            }
        }

        /** What the user said. */
        public static Turn user(String text) {
            return new Turn(true, text);
        }

        /** What the assistant said. */
        public static Turn assistant(String text) {
            return new Turn(false, text);
        }

        /** Whether the user said it. */
        public boolean isUser() {
            return isUser;
        }

        /** What was said. Never empty. */
        public String text() {
            return text;
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Turn that && isUser == that.isUser && text.equals(that.text);
        }

        @Override
        public int hashCode() {
            return Objects.hash(isUser, text);
        }

        /** The role and the text, as in {@code user: Hello}. Ids hold a hash of this, so it never changes. */
        @Override
        public String toString() {
            return (isUser ? "user: " : "assistant: ") + text;
        }
    }
}
