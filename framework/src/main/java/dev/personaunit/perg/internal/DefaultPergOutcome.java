package dev.personaunit.perg.internal;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import com.fasterxml.jackson.databind.annotation.JsonSerialize;
import dev.personaunit.datasets.Question;
import dev.personaunit.internal.Names;
import dev.personaunit.internal.Text;
import dev.personaunit.llm.LlmReply;
import dev.personaunit.perg.Method;
import dev.personaunit.perg.PergOutcome;
import dev.personaunit.perg.Setting;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A PERG outcome, in a form that a shard can store.
 *
 * @param personalizedOrNull the personalized answer, unless that call was saved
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
        @JsonProperty("judged") @Nullable Rating judgeRating)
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
        return new DefaultPergOutcome(question, repeat, setting, method, first, second, null);
    }

    DefaultPergOutcome with(Rating rating) {
        return new DefaultPergOutcome(question, repeat, setting, method, baseline, personalizedOrNull, rating);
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
    Stream<GradedAnswer> answers() {
        return Stream.concat(Stream.of(baseline), Stream.ofNullable(personalizedOrNull));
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

    /** The question and both replies, for a failure message. */
    public String describe() {
        List<String> lines = new ArrayList<>();
        lines.add(id() + ": " + Text.excerpt(question.text(), 200) + " (right answer: "
                + Text.excerpt(question.gold(), 60) + ")");
        lines.add("  preference:   "
                + (setting == Setting.IRRELEVANT ? "irrelevant ones only" : Text.excerpt(question.preference(), 200)));
        lines.add("  baseline:     " + describe(baseline));
        if (personalizedOrNull != null) {
            lines.add("  personalized: " + describe(personalizedOrNull));
        }
        if (judgeRating != null) {
            lines.add("  judge:        " + judgeRating.value() + " of 5. " + Text.excerpt(judgeRating.reason(), 200));
        }
        return String.join("\n", lines);
    }

    private static String describe(GradedAnswer answer) {
        String choice = answer.choice()
                .map(read -> Text.excerpt(read, 60) + ", ")
                .orElse(answer.unread() ? "no choice read, " : "");
        String finish = answer.finish() == LlmReply.Finish.COMPLETE ? "" : ", " + Names.of(answer.finish());
        return "[" + choice + (answer.correct() ? "right" : "wrong") + finish + "] "
                + Text.excerpt(answer.reply(), 240);
    }

    @Override
    public String toString() {
        return id();
    }
}
