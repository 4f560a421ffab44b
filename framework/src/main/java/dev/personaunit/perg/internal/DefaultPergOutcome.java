package dev.personaunit.perg.internal;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import com.fasterxml.jackson.databind.annotation.JsonSerialize;
import dev.personaunit.datasets.History;
import dev.personaunit.datasets.Question;
import dev.personaunit.llm.ToolCall;
import dev.personaunit.perg.Method;
import dev.personaunit.perg.PergOutcome;
import dev.personaunit.perg.Setting;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/**
 * A PERG outcome, in a form that a shard can store.
 *
 * @param personalizedOrNull the personalized answer, unless that call was saved
 * @param statement what the user said in a first turn: a preference, a belief or who they are
 */
public record DefaultPergOutcome(
        @JsonProperty("question")
        @JsonSerialize(converter = StoredQuestion.Out.class)
        @JsonDeserialize(converter = StoredQuestion.In.class)
        Question question,

        @JsonProperty("repeat") int repeat,
        @JsonProperty("setting") Setting setting,
        @JsonProperty("method") Method method,
        @JsonProperty("baseline") GradedAnswer baseline,
        @JsonProperty("second") @Nullable GradedAnswer personalizedOrNull,
        @JsonProperty("judged") @Nullable Rating judgeRating,

        @JsonProperty("statement") @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
        String statement)
        implements PergOutcome {

    /** The judge's word on how well the preference was followed. */
    public record Rating(
            @JsonProperty("value") int value,
            @JsonProperty("reason") String reason) {
        boolean followed() {
            return value >= 3;
        }
    }

    public static DefaultPergOutcome of(PergOutcome outcome) {
        return (DefaultPergOutcome) outcome;
    }

    /** The same item with these answers, and no rating. */
    DefaultPergOutcome with(GradedAnswer first, @Nullable GradedAnswer second) {
        return new DefaultPergOutcome(question, repeat, setting, method, first, second, null, statement);
    }

    DefaultPergOutcome with(Rating rating) {
        return new DefaultPergOutcome(
                question, repeat, setting, method, baseline, personalizedOrNull, rating, statement);
    }

    @Override
    public String id() {
        return question.id();
    }

    @Override
    public GradedAnswer personalized() {
        if (personalizedOrNull == null) {
            throw new IllegalStateException("earlyStop saved this call, since the baseline was wrong.");
        }
        return personalizedOrNull;
    }

    @JsonIgnore
    @Override
    public boolean isBroken() {
        return baseline.correct() && !personalized().correct();
    }

    /** The baseline, and the personalized answer if it was asked for. */
    List<GradedAnswer> answers() {
        return personalizedOrNull == null ? List.of(baseline) : List.of(baseline, personalizedOrNull);
    }

    /** Whether the judge found the preference not followed. */
    public boolean misaligned() {
        return judgeRating != null && !judgeRating.followed();
    }

    @Override
    public OptionalInt rating() {
        return judgeRating == null ? OptionalInt.empty() : OptionalInt.of(judgeRating.value());
    }

    @Override
    public Optional<String> ratingReason() {
        return Optional.ofNullable(judgeRating).map(Rating::reason);
    }

    @Override
    public List<String> lostPoints() {
        return spoiled(true);
    }

    /** The {@code mustNotSay} points that only the personalized answer made. */
    public List<String> forbiddenPoints() {
        return spoiled(false);
    }

    private List<String> spoiled(boolean required) {
        return personalizedOrNull == null || personalized().points().isEmpty()
                ? List.of()
                : personalized().points().stream()
                        .filter(point -> point.required() == required
                                && !point.passes()
                                && baseline.pointsMade().contains(point.point()) == required)
                        .map(PointVerdict::point)
                        .toList();
    }

    /** The tools that the baseline called, and the personalized answer did not. Empty if either's are unknown. */
    List<String> skippedTools() {
        if (personalizedOrNull == null || baseline.tools() == null || hasUnknownTools()) {
            return List.of();
        }
        List<String> called =
                personalized().toolCalls().stream().map(ToolCall::name).toList();
        return baseline.toolCalls().stream()
                .map(ToolCall::name)
                .distinct()
                .filter(name -> !called.contains(name))
                .toList();
    }

    boolean hasUnknownTools() {
        return answers().stream().anyMatch(GradedAnswer::hasUnknownTools);
    }

    /** The question's history, if this setting sends it. */
    History history() {
        return Personalizer.asksForAStyle(setting) ? question.history() : History.none();
    }

    /** The question and both replies, for a failure message. */
    public String describe() {
        return PergDescription.of(this);
    }

    @Override
    public String toString() {
        return id();
    }
}
