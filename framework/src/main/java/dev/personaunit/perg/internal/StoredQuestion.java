package dev.personaunit.perg.internal;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.util.StdConverter;
import dev.personaunit.datasets.Question;
import java.util.List;
import java.util.Locale;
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
        String context) {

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
                    q.context());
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
                    .category(q.category);
            if (q.language != null) {
                question.language(Locale.forLanguageTag(q.language));
            }
            return question.build();
        }
    }
}
