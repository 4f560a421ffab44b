package dev.personaunit.goal.internal.propose;

import com.fasterxml.jackson.databind.JsonNode;
import dev.personaunit.PersonaUnitException;
import dev.personaunit.datasets.DatasetException;
import dev.personaunit.datasets.Question;
import dev.personaunit.internal.Prompts;
import dev.personaunit.internal.Text;
import dev.personaunit.llm.LlmException;
import dev.personaunit.llm.internal.call.InvalidReplyException;
import dev.personaunit.llm.internal.call.MissingRecordingException;
import dev.personaunit.llm.internal.call.RunStoppedException;
import dev.personaunit.llm.internal.call.Schemas;
import dev.personaunit.llm.internal.call.Threads;
import dev.personaunit.llm.internal.call.TypedRequest;
import dev.personaunit.llm.internal.call.Usage;
import dev.personaunit.reading.internal.QuestionText;
import dev.personaunit.report.internal.ConsoleSummary;
import dev.personaunit.run.internal.Evaluator;
import dev.personaunit.run.internal.JudgeSetup;
import dev.personaunit.run.internal.Models;
import dev.personaunit.suite.internal.RunOptions;
import dev.personaunit.suite.internal.SuiteDefinition;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Has the judge draft each question's points from its reference answer, and saves them as a dataset for review. */
final class PointDrafts {
    private static final String SCHEMA =
            Schemas.object("mustSay", Schemas.arrayOf("string"), "mustNotSay", Schemas.arrayOf("string"));

    private final SuiteDefinition suite;
    private final RunOptions options;
    private final JudgeSetup judge;
    private final Map<String, String> failures = new ConcurrentSkipListMap<>();

    PointDrafts(SuiteDefinition suite, RunOptions options) {
        this.suite = suite;
        this.options = options;
        this.judge = Optional.ofNullable(suite.models().judge())
                .orElseThrow(
                        () -> new PersonaUnitException(
                                suite.origin().place()
                                        + " has no language model as its judge. Add judge:, which drafts the points and later checks replies for them."));
    }

    /** Makes one call for each question with a free-form answer and no points. All others are written as they are. */
    void write(List<Question> questions, Path file) {
        long wanted = questions.stream().filter(PointDrafts::needsPoints).count();
        if (wanted == 0) {
            throw new PersonaUnitException(
                    "No question has a reference answer and no points. Put each reference in a column named answer, in a row without options.");
        }
        List<Map<String, String>> rows;
        Usage usage;
        ExecutorService pool = Executors.newFixedThreadPool(
                suite.models().concurrencyOf(judge), Threads.daemons("personaunit-propose"));
        try (Evaluator evaluator = suite.evaluatorFor("propose-points", options)) {
            Models models = evaluator.models(Optional.of(judge), 0);
            rows = questions.stream()
                    .map(question -> CompletableFuture.supplyAsync(() -> row(question, models), pool))
                    .toList()
                    .stream()
                    .map(CompletableFuture::join)
                    .toList();
            evaluator.settle(List.of(), failures.isEmpty());
            usage = evaluator.judgeUsage();
        } catch (CompletionException e) {
            if (e.getCause() instanceof RunStoppedException || e.getCause() instanceof MissingRecordingException) {
                throw new PersonaUnitException(
                        "No points were saved. "
                                + Text.printable(String.valueOf(e.getCause().getMessage())),
                        e);
            }
            throw e;
        } finally {
            pool.shutdownNow();
        }
        if (failures.size() == wanted) {
            throw new PersonaUnitException("No points were drafted. " + firstFailure());
        }
        usage.warnings().forEach(warning -> options.log().accept("Warning: " + Text.printable(warning)));
        if (!failures.isEmpty()) {
            options.log()
                    .accept("Warning: these questions keep their answer, and have no points: "
                            + Text.some(failures.keySet()) + ". " + firstFailure());
        }
        QuestionSheet.create(file, questions, rows);
        options.log()
                .accept(Text.printable(judge.model().name() + " drafted the points of "
                        + Text.count(wanted - failures.size(), "question") + " in " + file
                        + ".\nThe points are model-written. Check each against its reference, then name the file as the suite's dataset.\nCalls: "
                        + ConsoleSummary.calls(usage)));
    }

    private String firstFailure() {
        return Text.printable(failures.values().iterator().next());
    }

    private static boolean needsPoints(Question question) {
        return question.isFreeForm() && question.mustSay().isEmpty();
    }

    private Map<String, String> row(Question question, Models models) {
        Map<String, String> row = QuestionSheet.row(question);
        if (needsPoints(question)) {
            try {
                Question drafted = models.askJudge(request(question, models.prompts()));
                row.remove("answer");
                row.putAll(Map.of(
                        "reference",
                        question.gold(),
                        "provenance",
                        "points model-written by " + judge.model().name()));
                QuestionSheet.putList(row, "mustSay", drafted.mustSay());
                QuestionSheet.putList(row, "mustNotSay", drafted.mustNotSay());
            } catch (LlmException e) {
                failures.put(question.id(), String.valueOf(e.getMessage()));
            }
        }
        return row;
    }

    private static TypedRequest<Question> request(Question question, Prompts prompts) {
        String prompt = prompts.renderQuoted(
                "propose-points", Map.of("question", QuestionText.withOptions(question), "reference", question.gold()));
        return TypedRequest.json(prompt, SCHEMA, json -> read(json, question), filler -> question);
    }

    /** By the rules of a dataset, so that the file will load. */
    private static Question read(JsonNode json, Question question) {
        List<String> mustSay = Schemas.strings(json, "mustSay");
        if (mustSay.isEmpty()) {
            throw new InvalidReplyException("\"mustSay\" needs at least one point.");
        }
        try {
            return Question.builder(question.text())
                    .mustSay(mustSay)
                    .mustNotSay(Schemas.strings(json, "mustNotSay"))
                    .build();
        } catch (DatasetException e) {
            throw new InvalidReplyException("The points cannot be used: " + e.getMessage());
        }
    }
}
