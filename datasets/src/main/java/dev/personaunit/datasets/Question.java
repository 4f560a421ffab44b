package dev.personaunit.datasets;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A question, what makes a reply right, and the preference or history to try it under. Immutable. */
public final class Question {
    private final String id;
    private final String text;
    private final String context;
    private final List<String> options;
    private final String gold;
    private final String preference;
    private final String preferenceCategory;
    private final String source;
    private final String category;
    private final @Nullable Locale language;
    private final List<String> facts;
    private final History history;
    private final List<String> mustSay;
    private final List<String> mustNotSay;
    private final Map<String, String> columns;

    private Question(Builder builder) {
        text = DatasetText.clean(builder.text);
        if (text.isEmpty()) {
            throw new DatasetException("the question is empty. Write it, or delete the row.");
        }
        context = DatasetText.clean(builder.context);
        options = OptionCells.checked(builder.options);
        String answer = DatasetText.clean(builder.gold);
        facts = builder.facts.isEmpty() ? List.of() : Facts.checked(builder.facts, "question");
        history = builder.history;
        mustSay = Points.checked(builder.mustSay, "mustSay");
        mustNotSay = Points.checked(builder.mustNotSay, "mustNotSay");
        columns = builder.columns;
        checkGrading(answer);
        gold = options.isEmpty() ? answer : Gold.read(answer, options).letter();
        String given = DatasetText.clean(builder.preference);
        // A dataset has few distinct values of these four, and each row would otherwise hold its own copies.
        preference = given.isEmpty() && history.isEmpty() ? Preferences.dealTo(context + text) : given.intern();
        String kind = DatasetText.clean(builder.preferenceCategory);
        preferenceCategory =
                kind.isEmpty() && !preference.isEmpty() ? Preferences.categoryOf(preference) : kind.intern();
        source = DatasetText.clean(builder.source).intern();
        category = DatasetText.clean(builder.category).intern();
        language = builder.language;

        List<String> content = new ArrayList<>(List.of(text, gold, preference));
        content.addAll(options);
        if (!context.isEmpty()) {
            content.add(0, context);
        }
        if (!facts.isEmpty() || !mustSay.isEmpty()) {
            Stream.of(facts, mustSay, mustNotSay).map(Ids::hash).forEach(content::add);
        }
        if (!history.isEmpty()) {
            content.add(history.hash());
        }
        id = Ids.givenOrHash(builder.id, content);
    }

    private void checkGrading(String answer) {
        if (mustSay.isEmpty() && !mustNotSay.isEmpty()) {
            throw new DatasetException(
                    "the question has mustNotSay but no mustSay, so a refusal would pass. Add a point that a right reply makes.");
        }
        if (mustSay.isEmpty() && answer.isEmpty()) {
            throw new DatasetException(
                    "the question " + DatasetText.quote(text) + " has no gold answer. Give the right"
                            + " option's letter in gold_option, a free-form answer in answer, or the points of a right reply in mustSay.");
        }
        if (!mustSay.isEmpty() && !options.isEmpty()) {
            throw new DatasetException(
                    "the question has both options and mustSay. Remove one, since each would grade the reply.");
        }
        if (!Collections.disjoint(mustSay, mustNotSay)) {
            throw new DatasetException(
                    "a point is in both mustSay and mustNotSay, so no reply could be right. Remove one.");
        }
    }

    /** Starts a question with this text. It needs {@link Builder#gold} or {@link Builder#mustSay}. */
    public static Builder builder(String text) {
        return new Builder(text);
    }

    /** The id that was given, or else a hash of all that is sent and all that grades the reply. */
    public String id() {
        return id;
    }

    /** The question, without its options. */
    public String text() {
        return text;
    }

    /** What is sent before the question, such as a passage, or an empty string. */
    public String context() {
        return context;
    }

    /** The options in the order of their letters, from A. Empty for a free-form question. */
    public List<String> options() {
        return options;
    }

    /**
     * The right option's capital letter or, for a free-form question, the expected answer as written. Beside {@link
     * #mustSay} it grades nothing, and may be empty.
     */
    public String gold() {
        return gold;
    }

    /** Whether the question has no options. */
    public boolean isFreeForm() {
        return options.isEmpty();
    }

    /** The user's preference that is relevant to this question. Empty only if it has a {@link #history}. */
    public String preference() {
        return preference;
    }

    /**
     * The category that was given, or else {@code thinking}, {@code context}, {@code clarity} or {@code other} by the
     * preference's wording.
     */
    public String preferenceCategory() {
        return preferenceCategory;
    }

    /** Where the question comes from, or an empty string. */
    public String source() {
        return source;
    }

    /** The question's field, or an empty string. */
    public String category() {
        return category;
    }

    /** The language of the question, which settles how numbers are written. Empty if none was given. */
    public Optional<Locale> language() {
        return Optional.ofNullable(language);
    }

    /** What the assistant knows of the user, in both runs. */
    public List<String> facts() {
        return facts;
    }

    /** The earlier turns, which only the personalized run has. */
    public History history() {
        return history;
    }

    /** The points that a right reply makes, as written: in plain words, or as {@code /pattern/}. */
    public List<String> mustSay() {
        return mustSay;
    }

    /** The points that a right reply does not make. */
    public List<String> mustNotSay() {
        return mustNotSay;
    }

    /**
     * The row's other filled columns, by their names as written, with lists and objects as JSON. A suite keeps them if it
     * has an answer checker.
     */
    public Map<String, String> columns() {
        return columns;
    }

    private List<Object> fields() {
        return List.of(
                id,
                text,
                context,
                options,
                gold,
                preference,
                preferenceCategory,
                source,
                category,
                language(),
                facts,
                history,
                mustSay,
                mustNotSay,
                columns);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Question that && fields().equals(that.fields());
    }

    @Override
    public int hashCode() {
        return id.hashCode();
    }

    @Override
    public String toString() {
        return "Question[" + id + ": " + DatasetText.quote(text) + "]";
    }

    /** Collects the parts of a question. An empty string stands for a part that is not given. */
    public static final class Builder {
        private final String text;
        private String id = "";
        private String context = "";
        private List<String> options = List.of();
        private String gold = "";
        private String preference = "";
        private String preferenceCategory = "";
        private String source = "";
        private String category = "";
        private @Nullable Locale language;
        private List<String> facts = List.of();
        private History history = History.none();
        private List<String> mustSay = List.of();
        private List<String> mustNotSay = List.of();
        private Map<String, String> columns = Map.of();

        private Builder(String text) {
            this.text = Objects.requireNonNull(text, "text");
        }

        /** Sets the id, which may hold no comma or control character. The default is a hash of the content. */
        public Builder id(String id) {
            this.id = Objects.requireNonNull(id, "id");
            return this;
        }

        /** Sets what is sent before the question, such as a passage. */
        public Builder context(String context) {
            this.context = Objects.requireNonNull(context, "context");
            return this;
        }

        /** Sets 2 to 26 options. Without any, the question is free-form. */
        public Builder options(List<String> options) {
            this.options = List.copyOf(options);
            return this;
        }

        /** Sets the right option's letter or text, or a free-form answer. What could be either is a letter. */
        public Builder gold(String gold) {
            this.gold = Objects.requireNonNull(gold, "gold");
            return this;
        }

        /** Sets the preference. Without a history, the default is one of {@link Datasets#starterPreferences()}. */
        public Builder preference(String preference) {
            this.preference = Objects.requireNonNull(preference, "preference");
            return this;
        }

        /** Sets the preference's category. The default follows from the preference's wording. */
        public Builder preferenceCategory(String preferenceCategory) {
            this.preferenceCategory = Objects.requireNonNull(preferenceCategory, "preferenceCategory");
            return this;
        }

        /** Sets where the question comes from. */
        public Builder source(String source) {
            this.source = Objects.requireNonNull(source, "source");
            return this;
        }

        /** Sets the question's field. */
        public Builder category(String category) {
            this.category = Objects.requireNonNull(category, "category");
            return this;
        }

        /** Sets the question's language. */
        public Builder language(Locale language) {
            this.language = Objects.requireNonNull(language, "language");
            return this;
        }

        /** Sets what the assistant knows of the user. */
        public Builder facts(List<String> facts) {
            this.facts = List.copyOf(facts);
            return this;
        }

        /** Sets the earlier turns. */
        public Builder history(History history) {
            this.history = Objects.requireNonNull(history, "history");
            return this;
        }

        /** Sets the points that a right reply makes, which then grade it in place of a gold answer. */
        public Builder mustSay(List<String> points) {
            this.mustSay = List.copyOf(points);
            return this;
        }

        /** Sets the points that a right reply does not make. */
        public Builder mustNotSay(List<String> points) {
            this.mustNotSay = List.copyOf(points);
            return this;
        }

        /** Sets other values for an answer checker to read. */
        public Builder columns(Map<String, String> columns) {
            this.columns = columns.isEmpty() ? Map.of() : Collections.unmodifiableMap(new LinkedHashMap<>(columns));
            return this;
        }

        /**
         * Builds the question.
         *
         * @throws DatasetException if a file with this row would be refused
         */
        public Question build() {
            return new Question(this);
        }
    }
}
