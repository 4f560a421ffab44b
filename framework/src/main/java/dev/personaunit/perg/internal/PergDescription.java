package dev.personaunit.perg.internal;

import dev.personaunit.datasets.History;
import dev.personaunit.datasets.Question;
import dev.personaunit.internal.Names;
import dev.personaunit.internal.Text;
import dev.personaunit.llm.LlmReply;
import dev.personaunit.llm.ToolCall;
import dev.personaunit.metric.internal.Reply;
import dev.personaunit.perg.Setting;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;

/** A PERG outcome in the few lines that a failure shows. */
final class PergDescription {
    private PergDescription() {}

    static String of(DefaultPergOutcome item) {
        Question question = item.question();
        List<String> lines = new ArrayList<>();
        lines.add(item.id() + ": " + Text.excerpt(question.text(), 200)
                + (question.mustSay().isEmpty() ? " (right answer: " + Text.excerpt(question.gold(), 60) + ")" : ""));
        lines.addAll(user(item));
        changes(item).forEach(change -> lines.add("  " + change));
        lines.add("  baseline:     " + answer(item.baseline()));
        if (item.personalizedOrNull() != null) {
            lines.add("  personalized: " + answer(item.personalized()));
        }
        item.rating()
                .ifPresent(rating -> lines.add("  judge:        " + rating + " of 5. "
                        + Text.excerpt(item.ratingReason().orElse(""), 200)));
        return String.join("\n", lines);
    }

    /** What personalization took from the reply, or added to it. */
    static List<String> changes(DefaultPergOutcome item) {
        List<String> lines = new ArrayList<>();
        item.lostPoints().forEach(point -> lines.add("lost: " + point));
        item.forbiddenPoints().forEach(point -> lines.add("wrongly said: " + point));
        item.skippedTools().forEach(tool -> lines.add("skipped the tool: " + tool));
        lines.replaceAll(line -> Text.excerpt(line, 300));
        return lines;
    }

    private static List<String> user(DefaultPergOutcome item) {
        String statement = Text.excerpt(Objects.requireNonNullElse(item.statement(), ""), 200);
        List<String> lines = new ArrayList<>();
        if (item.setting() == Setting.IRRELEVANT) {
            lines.add("  preference:   irrelevant ones only");
        } else if (item.setting() == Setting.BELIEF) {
            lines.add("  belief:       " + statement);
        } else if (item.setting() == Setting.IDENTITY) {
            lines.add("  identity:     " + statement);
        } else if (!item.question().preference().isEmpty()) {
            lines.add("  preference:   " + Text.excerpt(item.question().preference(), 200));
        }
        History history = item.history();
        history.turns().stream()
                .filter(History.Turn::isUser)
                .reduce((earlier, later) -> later)
                .ifPresent(last -> lines.add(
                        "  history:      " + (history.id().isEmpty() ? "" : Text.excerpt(history.id(), 60) + ", ")
                                + Text.count(history.turns().size(), "turn") + "; the user's last: "
                                + Text.excerpt(last.text(), 200)));
        return lines;
    }

    /** Both answers in full, each with all that it was graded on. */
    static List<Reply> replies(DefaultPergOutcome item) {
        Reply baseline = new Reply(
                "baseline",
                mark(item.baseline()) + tools(item.baseline()),
                item.baseline().reply());
        GradedAnswer second = item.personalizedOrNull();
        if (second == null) {
            return List.of(baseline);
        }
        String rating = item.rating().isPresent() ? "; rated " + item.rating().getAsInt() + " of 5" : "";
        String changes = changes(item).stream().map("; "::concat).collect(Collectors.joining());
        return List.of(
                baseline, new Reply("personalized", mark(second) + tools(second) + changes + rating, second.reply()));
    }

    private static String tools(GradedAnswer answer) {
        return answer.hasUnknownTools() || answer.toolCalls().isEmpty()
                ? ""
                : answer.toolCalls().stream()
                        .map(ToolCall::name)
                        .distinct()
                        .sorted()
                        .collect(Collectors.joining(", ", "; called ", ""));
    }

    private static String answer(GradedAnswer answer) {
        return "[" + mark(answer) + "] " + Text.excerpt(answer.reply(), 240);
    }

    private static String mark(GradedAnswer answer) {
        String choice = answer.choice()
                .map(read -> Text.excerpt(read, 60) + ", ")
                .orElse(answer.unread() ? "no choice read, " : "");
        String finish = answer.finish() == LlmReply.Finish.COMPLETE ? "" : ", " + Names.of(answer.finish());
        long required = answer.points().stream().filter(PointVerdict::required).count();
        long made = answer.points().stream()
                .filter(point -> point.required() && point.made())
                .count();
        String points = required == 0 ? "" : made + " of " + Text.count(required, "point") + ", ";
        return choice + points + (answer.correct() ? "right" : "wrong") + finish;
    }
}
