package dev.personaunit.perg.internal;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.util.StdConverter;
import dev.personaunit.datasets.History;
import dev.personaunit.datasets.Question;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A question as shards store it. */
record StoredQuestion(
        @JsonProperty("id") String id,
        @JsonProperty("text") String text,
        @JsonProperty("options") List<String> options,
        @JsonProperty("gold") String gold,
        @JsonProperty("preference") String preference,
        @JsonProperty("preferenceCategory") String preferenceCategory,
        @JsonProperty("source") String source,
        @JsonProperty("category") String category,

        @JsonProperty("language") @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
        String language,

        @JsonProperty("context") @JsonInclude(JsonInclude.Include.NON_EMPTY) @Nullable
        String context,

        @JsonProperty("facts") @JsonInclude(JsonInclude.Include.NON_EMPTY) @Nullable
        List<String> facts,

        @JsonProperty("history") @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
        Chat history,

        @JsonProperty("mustSay") @JsonInclude(JsonInclude.Include.NON_EMPTY) @Nullable
        List<String> mustSay,

        @JsonProperty("mustNotSay") @JsonInclude(JsonInclude.Include.NON_EMPTY) @Nullable
        List<String> mustNotSay,

        @JsonProperty("columns") @JsonInclude(JsonInclude.Include.NON_EMPTY) @Nullable
        Map<String, String> columns) {
    record Chat(
            @JsonProperty("id") String id,
            @JsonProperty("turns") List<StoredTurn> turns) {}

    static final class Out extends StdConverter<Question, StoredQuestion> {
        @Override
        public StoredQuestion convert(Question q) {
            return new StoredQuestion(
                    q.id(),
                    q.text(),
                    q.options(),
                    q.gold(),
                    q.preference(),
                    q.preferenceCategory(),
                    q.source(),
                    q.category(),
                    q.language().map(Locale::toLanguageTag).orElse(null),
                    q.context(),
                    q.facts(),
                    q.history().isEmpty()
                            ? null
                            : new Chat(
                                    q.history().id(), StoredTurn.of(q.history().turns())),
                    q.mustSay(),
                    q.mustNotSay(),
                    q.columns());
        }
    }

    static final class In extends StdConverter<StoredQuestion, Question> {
        @Override
        public Question convert(StoredQuestion q) {
            Question.Builder question = Question.builder(q.text)
                    .id(q.id)
                    .context(Objects.requireNonNullElse(q.context, ""))
                    .options(q.options)
                    .gold(q.gold)
                    .preference(q.preference)
                    .preferenceCategory(q.preferenceCategory)
                    .source(q.source)
                    .category(q.category)
                    .facts(Objects.requireNonNullElse(q.facts, List.of()))
                    .mustSay(Objects.requireNonNullElse(q.mustSay, List.of()))
                    .mustNotSay(Objects.requireNonNullElse(q.mustNotSay, List.of()))
                    .columns(Objects.requireNonNullElse(q.columns, Map.of()));
            if (q.history != null) {
                question.history(History.of(
                        q.history.id(),
                        q.history.turns().stream().map(StoredTurn::toTurn).toList()));
            }
            if (q.language != null) {
                question.language(Locale.forLanguageTag(q.language));
            }
            return question.build();
        }
    }
}
