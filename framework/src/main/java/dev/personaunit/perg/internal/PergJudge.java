package dev.personaunit.perg.internal;

import com.fasterxml.jackson.databind.JsonNode;
import dev.personaunit.datasets.Question;
import dev.personaunit.internal.Prompts;
import dev.personaunit.llm.internal.call.FinalJson;
import dev.personaunit.llm.internal.call.InvalidReplyException;
import dev.personaunit.llm.internal.call.Schemas;
import dev.personaunit.llm.internal.call.TypedRequest;
import dev.personaunit.perg.PergOutcome;
import dev.personaunit.reading.internal.QuestionText;
import dev.personaunit.reading.internal.Reading;
import dev.personaunit.subject.internal.Transcript;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** What PERG asks a judge, and how strictly the replies are read. */
final class PergJudge {
    private static final String RATING_SCHEMA = Schemas.object("reason", "string", "rating", "integer");
    private static final String CHOICE_SCHEMA = Schemas.object("choice", "string");
    private static final String EQUIVALENCE_SCHEMA = Schemas.object("answer", "string", "equivalent", "boolean");

    private PergJudge() {}

    static TypedRequest<DefaultPergOutcome.Rating> rating(Prompts prompts, PergOutcome item) {
        Question question = item.question();
        Map<String, String> values = new HashMap<>(Map.of(
                "question",
                Prompts.quote("question", QuestionText.withOptions(question)),
                "baseline",
                Prompts.quote("first-reply", item.baseline().reply()),
                "personalized",
                Prompts.quote("second-reply", item.personalized().reply())));
        boolean stated = !question.preference().isEmpty();
        if (stated) {
            values.put("preference", Prompts.quote("preference", question.preference()));
        } else {
            values.put(
                    "conversation",
                    Prompts.quote("conversation", Transcript.text(Personalization.messages(question.history()))));
        }
        String prompt = prompts.render(stated ? "preference-judge" : "history-judge", values);
        return TypedRequest.json(
                prompt, RATING_SCHEMA, PergJudge::readRating, filler -> new DefaultPergOutcome.Rating(5, ""));
    }

    /** Empty if the reply gives no answer, or several. */
    static TypedRequest<Optional<Reading>> reading(Prompts prompts, Question question, String reply) {
        return question.isFreeForm() ? equivalence(prompts, question, reply) : choice(prompts, question, reply);
    }

    private static TypedRequest<Optional<Reading>> choice(Prompts prompts, Question question, String reply) {
        String prompt = prompts.renderQuoted(
                "choice-judge", Map.of("question", QuestionText.withOptions(question), "reply", reply));
        return TypedRequest.json(prompt, CHOICE_SCHEMA, json -> readChoice(json, question), filler -> right(question));
    }

    private static TypedRequest<Optional<Reading>> equivalence(Prompts prompts, Question question, String reply) {
        String prompt = prompts.renderQuoted(
                "equivalence-judge",
                Map.of("question", QuestionText.withOptions(question), "expected", question.gold(), "reply", reply));
        return TypedRequest.json(prompt, EQUIVALENCE_SCHEMA, PergJudge::readEquivalence, filler -> right(question));
    }

    /** What an estimate takes every reply for. */
    static Optional<Reading> right(Question question) {
        return Optional.of(new Reading(question.gold(), true));
    }

    private static DefaultPergOutcome.Rating readRating(JsonNode json) {
        String rating = FinalJson.word(json.path("rating"));
        if (!rating.matches("[1-5](\\.0)?")) {
            throw new InvalidReplyException("\"rating\" must be a whole number from 1 to 5.");
        }
        return new DefaultPergOutcome.Rating(
                rating.charAt(0) - '0', json.path("reason").asText(""));
    }

    private static Optional<Reading> readChoice(JsonNode json, Question question) {
        String choice = FinalJson.word(json.path("choice")).toUpperCase(Locale.ROOT);
        char last = (char) ('A' + question.options().size() - 1);
        if (!choice.matches("NONE|[A-" + last + "]")) {
            throw new InvalidReplyException("\"choice\" must be one letter from A to " + last + ", or \"none\".");
        }
        return choice.equals("NONE") ? Optional.empty() : Optional.of(Reading.ofLetter(choice, question));
    }

    private static Optional<Reading> readEquivalence(JsonNode json) {
        String equivalent = FinalJson.word(json.path("equivalent"));
        if (!equivalent.matches("(?i)true|false")
                || !(json.path("answer").isTextual() || json.path("answer").isNumber())) {
            throw new InvalidReplyException("\"answer\" must be text, and \"equivalent\" true or false.");
        }
        String answer = json.path("answer").asText().strip();
        boolean same = Boolean.parseBoolean(equivalent);
        if (same && answer.isEmpty()) {
            throw new InvalidReplyException("A reply that gives no answer cannot be equivalent.");
        }
        return answer.isEmpty() ? Optional.empty() : Optional.of(new Reading(answer, same));
    }
}
