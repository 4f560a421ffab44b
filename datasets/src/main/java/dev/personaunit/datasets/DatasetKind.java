package dev.personaunit.datasets;

import java.util.List;
import java.util.Set;

/** What a file holds, and the columns by which its header is known. Names are in the form of {@link Row#key}. */
enum DatasetKind {
    QUESTIONS(
            "question",
            "questions",
            "question, options and gold_option, or question and answer or mustSay",
            Set.of("question", "questions", "questiontext", "problem"),
            Set.of(
                    "id",
                    "options",
                    "choices",
                    "goldoption",
                    "gold",
                    "answer",
                    "preference",
                    "source",
                    "category",
                    "mustsay")),
    PERSONAS(
            "persona",
            "personas",
            "id, group and facts",
            Set.of("facts", "fact1"),
            Set.of("id", "group", "pair", "profile")),
    REPLIES(
            "reply",
            "replies",
            "facts, reply and claims",
            Set.of("reply"),
            Set.of("id", "facts", "task", "request", "claims")),
    CLAIMS(
            "claim",
            "claims",
            "facts, quote, claim and label",
            Set.of("quote", "claim"),
            Set.of("id", "facts", "label")),
    PREFERENCES("preference", "preferences", "preference", Set.of("preference", "preferences"), Set.of("category")),
    IDENTITIES("identity", "identities", "identity", Set.of("identity", "identities"), Set.of()),
    SCENARIOS(
            "scenario",
            "scenarios",
            "kind, told, question and trace",
            Set.of("told", "told1", "kind", "classificationtaskoptions"),
            Set.of("id", "topic", "then", "question", "options", "goldoption", "staleoption", "trace", "probe")),
    HISTORIES("chat", "chats", "id and messages", Set.of("messages", "history"), Set.of("id"));

    /** A longer cell is data, whatever its punctuation. */
    private static final int LONGEST_NAME = 64;

    final String singular;
    final String plural;
    final String usualColumns;

    @SuppressWarnings("ImmutableEnumChecker") // Set.of
    private final Set<String> essential;

    @SuppressWarnings("ImmutableEnumChecker") // Set.of
    private final Set<String> others;

    DatasetKind(String singular, String plural, String usualColumns, Set<String> essential, Set<String> others) {
        this.singular = singular;
        this.plural = plural;
        this.usualColumns = usualColumns;
        this.essential = essential;
        this.others = others;
    }

    /** Whether an item is just one text, so that a list of strings or of lines can hold them. */
    boolean isOneText() {
        return this == PREFERENCES || this == IDENTITIES;
    }

    /** How many of these cells name a column of this kind; 0 when they cannot be its header. */
    long headerScore(List<String> cells) {
        List<String> keys = cells.stream()
                .filter(cell -> cell.length() <= LONGEST_NAME)
                .map(Row::key)
                .distinct()
                .toList();
        if (keys.stream().noneMatch(essential::contains)) {
            return 0;
        }
        return keys.stream()
                .filter(key -> essential.contains(key) || others.contains(key))
                .count();
    }
}
