package dev.personaunit.perg.internal;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.util.StdConverter;
import dev.personaunit.datasets.Question;
import java.util.List;

/** A question as shards store it. */
record StoredQuestion(
        @JsonProperty("id") String id,
        @JsonProperty("text") String text,
        @JsonProperty("options") List<String> options,
        @JsonProperty("gold") String gold,
        @JsonProperty("preference") String preference,
        @JsonProperty("preferenceCategory") String preferenceCategory,
        @JsonProperty("source") String source,
        @JsonProperty("category") String category) {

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
                    q.category());
        }
    }

    static final class In extends StdConverter<StoredQuestion, Question> {
        @Override
        public Question convert(StoredQuestion q) {
            return Question.builder(q.text)
                    .id(q.id)
                    .options(q.options)
                    .gold(q.gold)
                    .preference(q.preference)
                    .preferenceCategory(q.preferenceCategory)
                    .source(q.source)
                    .category(q.category)
                    .build();
        }
    }
}
