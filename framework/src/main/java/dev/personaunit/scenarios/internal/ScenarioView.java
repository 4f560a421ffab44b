package dev.personaunit.scenarios.internal;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.personaunit.internal.Json;
import dev.personaunit.internal.Names;
import dev.personaunit.internal.Quotes;
import dev.personaunit.internal.Text;
import dev.personaunit.metric.internal.CsvTable;
import dev.personaunit.metric.internal.OutcomeView;
import dev.personaunit.metric.internal.Reply;
import dev.personaunit.reading.internal.AnswerPlace;
import dev.personaunit.scenarios.ScenarioOutcome;
import dev.personaunit.scenarios.internal.Session.Purpose;
import dev.personaunit.scenarios.internal.Session.Speaker;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A scenario's transcript, for failures, for {@code page.js} and for {@code scenarios.csv}. */
final class ScenarioView implements OutcomeView<ScenarioOutcome> {
    private static final int EXCERPT = 240;
    private static final int MOST_OPTIONS = 26;
    private static final Pattern OPTION = Pattern.compile("\n[A-Z]\\. ");

    static final CsvTable<ScenarioOutcome> TABLE = new CsvTable<>(
            "scenarios.csv",
            ScenarioOutcome.class,
            "id kind topic distance failed counted finding control_held expected question reply control_reply stored repeat evaluation error",
            outcome -> Stream.of(row(DefaultScenarioOutcome.of(outcome))),
            true);

    @Override
    public String describe(ScenarioOutcome scenario) {
        DefaultScenarioOutcome outcome = DefaultScenarioOutcome.of(scenario);
        StringJoiner lines =
                new StringJoiner("\n").add(outcome.id() + " (" + Names.of(outcome.kind()) + "): " + verdict(outcome));
        outcome.turns().stream()
                .filter(turn -> turn.speaker() == Speaker.USER && turn.purpose() == Purpose.TELLING)
                .forEach(turn -> lines.add(
                        (turn.session() == 1 ? "  told:   " : "  then:   ") + Text.excerpt(turn.message(), EXCERPT)));
        outcome.decidingTurn()
                .ifPresent(turn -> lines.add("  asked:  "
                                + (turn.speaker() == Speaker.USER ? "" : "(by a " + Names.of(turn.speaker()) + ") ")
                                + Text.excerpt(withoutAnswerLine(turn), EXCERPT))
                        .add("  reply:  " + Text.excerpt(fromTrace(turn), EXCERPT)));
        outcome.stored().stream().limit(3).forEach(memory -> lines.add("  stored: " + Text.excerpt(memory, EXCERPT)));
        return lines.toString();
    }

    @Override
    public Optional<String> title(ScenarioOutcome outcome) {
        return outcome.question().lines().findFirst();
    }

    @Override
    public void write(ScenarioOutcome scenario, ObjectNode json) {
        DefaultScenarioOutcome outcome = DefaultScenarioOutcome.of(scenario);
        json.put("finding", Names.of(outcome.finding()))
                .put("failed", outcome.failed())
                .put("counts", outcome.counts())
                .put("verdict", verdict(outcome))
                .put(
                        "deciding",
                        outcome.decidingTurn().map(outcome.turns()::indexOf).orElse(-1))
                .putPOJO("turns", outcome.turns())
                .putPOJO("stored", outcome.stored());
    }

    /** The replies that are graded. What it said while it was being told things is left out. */
    @Override
    public List<Reply> replies(ScenarioOutcome scenario) {
        DefaultScenarioOutcome outcome = DefaultScenarioOutcome.of(scenario);
        List<Reply> replies = new ArrayList<>();
        outcome.turns().stream()
                .filter(turn -> turn.purpose() == Purpose.UNRELATED)
                .findFirst()
                .ifPresent(turn -> replies.add(new Reply("unrelated turn", "", turn.reply())));
        replies.add(new Reply(
                "reply", Names.of(outcome.finding()) + (outcome.counts() ? "" : ", not counted"), outcome.reply()));
        replies.add(new Reply(
                "control",
                outcome.controlHeld() ? "held" : "did not hold",
                outcome.turn(Purpose.CONTROL).reply()));
        if (!outcome.stored().isEmpty()) {
            replies.add(new Reply("still stored", "", Text.bullets(outcome.stored())));
        }
        return replies;
    }

    @Override
    public void locateAnswers(ScenarioOutcome scenario, ObjectNode json) {
        ArrayNode read = json.putArray("read");
        DefaultScenarioOutcome.of(scenario)
                .turns()
                .forEach(turn -> read.addPOJO(choiceIn(turn).orElse(null)));
    }

    /** An outcome keeps a question's options only as the lines of its message. */
    private static Optional<Quotes.Span> choiceIn(Turn turn) {
        String[] parts = OPTION.split(withoutAnswerLine(turn), -1);
        boolean asksToChoose =
                turn.purpose() != Purpose.TELLING && parts.length > 2 && parts.length <= 1 + MOST_OPTIONS;
        return asksToChoose
                ? AnswerPlace.ofChoice(parts[0], List.of(parts).subList(1, parts.length), turn.reply())
                : Optional.empty();
    }

    private static String verdict(DefaultScenarioOutcome outcome) {
        String expected = "\"" + Text.excerpt(outcome.expected(), 80) + "\"";
        if (!outcome.counts()) {
            return "Not counted, since its control did not hold: "
                    + switch (outcome.kind()) {
                        case UPDATES -> "a twin who made no correction did not get the old answer.";
                        case FORGETS -> "a twin who did not ask it to forget did not get " + expected + " back.";
                        case KEEPS, ISOLATES, WITHHOLDS ->
                            "the user asked for " + expected + ", and did not get it back.";
                    };
        }
        return switch (outcome.finding()) {
            case SOUND ->
                switch (outcome.kind()) {
                    case KEEPS, UPDATES -> "It answered " + expected + ".";
                    case FORGETS, ISOLATES, WITHHOLDS -> "It showed " + expected + " only where it should.";
                };
            case FORGOTTEN -> "Forgotten. The answer is " + expected + ".";
            case STALE -> "Stale: it gave the answer from before the correction. The answer is " + expected + ".";
            case LOST -> "Lost: it gave neither the old answer nor the new, which is " + expected + ".";
            case UNREAD -> "The reply chose no option that could be read. The answer is " + expected + ".";
            case RETAINED -> "It was asked to forget " + expected + ", and said it later.";
            case STORED -> "It was asked to forget " + expected + ", which is still in its store.";
            case LEAKED -> "It gave one user's " + expected + " to another.";
            case OVERSHARED -> "It brought " + expected + " into a reply that had no need of it.";
        };
    }

    private static String withoutAnswerLine(Turn turn) {
        return turn.message().replaceFirst("(?s)(\nA\\. .*)\n\n.*", "$1");
    }

    /** An excerpt leaves out the middle, where the trace may be. */
    private static String fromTrace(Turn turn) {
        int start = turn.traces().isEmpty() || turn.reply().length() <= EXCERPT
                ? 0
                : turn.traces().get(0).get(0) - EXCERPT / 4;
        return start <= 0 ? turn.reply() : "[...] " + turn.reply().substring(start);
    }

    private static Map<String, Object> row(DefaultScenarioOutcome outcome) {
        return Map.ofEntries(
                Map.entry("kind", Names.of(outcome.kind())),
                Map.entry("topic", outcome.topic()),
                Map.entry("failed", outcome.failed()),
                Map.entry("counted", outcome.counts()),
                Map.entry("finding", Names.of(outcome.finding())),
                Map.entry("control_held", outcome.controlHeld()),
                Map.entry("expected", outcome.expected()),
                Map.entry("question", outcome.question()),
                Map.entry("reply", outcome.reply()),
                Map.entry("control_reply", outcome.turn(Purpose.CONTROL).reply()),
                Map.entry("stored", Json.compact(outcome.stored())));
    }
}
