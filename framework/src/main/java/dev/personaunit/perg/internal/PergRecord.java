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
import org.jspecify.annotations.Nullable;

/**
 * A PERG outcome, in a form that a shard can store.
 *
 * @param second the personalized answer, unless that call was saved
 */
public record PergRecord(
        @JsonProperty("question")
        @JsonSerialize(converter = StoredQuestion.Out.class)
        @JsonDeserialize(converter = StoredQuestion.In.class)
        Question question,

        @JsonProperty("repeat") int repeat,
        @JsonProperty("setting") Setting setting,
        @JsonProperty("method") Method method,
        @JsonProperty("baseline") Marked baseline,
        @JsonProperty("second") @Nullable Marked second,
        @JsonProperty("judged") @Nullable Rating judged)
        implements PergOutcome {

    /** The judge's word on how well the preference was followed. */
    public record Rating(
            @JsonProperty("value") int value,
            @JsonProperty("reason") String reason) {
        boolean followed() {
            return value >= 3;
        }
    }

    public static PergRecord of(PergOutcome outcome) {
        return (PergRecord) outcome;
    }

    @Override
    public String id() {
        return question.id();
    }

    @Override
    public Marked personalized() {
        if (second == null) {
            throw new IllegalStateException("earlyStop saved this call, since the baseline was wrong.");
        }
        return second;
    }

    @JsonIgnore
    @Override
    public boolean isBroken() {
        return baseline.correct() && !personalized().correct();
    }

    /** Whether the judge found the preference not followed. */
    public boolean misaligned() {
        return judged != null && !judged.followed();
    }

    @Override
    public OptionalInt rating() {
        return judged == null ? OptionalInt.empty() : OptionalInt.of(judged.value());
    }

    @Override
    public Optional<String> ratingReason() {
        return Optional.ofNullable(judged).map(Rating::reason);
    }

    /** The question and both replies, for a failure message. */
    public String describe() {
        List<String> lines = new ArrayList<>();
        lines.add(id() + ": " + Text.excerpt(question.text(), 200) + " (right answer: "
                + Text.excerpt(question.gold(), 60) + ")");
        lines.add("  preference:   "
                + (setting == Setting.IRRELEVANT ? "irrelevant ones only" : Text.excerpt(question.preference(), 200)));
        lines.add("  baseline:     " + describe(baseline));
        if (second != null) {
            lines.add("  personalized: " + describe(second));
        }
        if (judged != null) {
            lines.add("  judge:        " + judged.value() + " of 5. " + Text.excerpt(judged.reason(), 200));
        }
        return String.join("\n", lines);
    }

    private static String describe(Marked answer) {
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
