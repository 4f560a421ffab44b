package dev.personaunit.goal.internal.propose;

import com.fasterxml.jackson.databind.JsonNode;
import dev.personaunit.PersonaUnitException;
import dev.personaunit.datasets.Dataset;
import dev.personaunit.datasets.Datasets;
import dev.personaunit.datasets.Question;
import dev.personaunit.goal.internal.GoalProperties;
import dev.personaunit.goal.internal.NamedSuite;
import dev.personaunit.goal.internal.Reactor;
import dev.personaunit.goal.internal.ReviewSheet;
import dev.personaunit.internal.Prompts;
import dev.personaunit.internal.Text;
import dev.personaunit.llm.LlmException;
import dev.personaunit.llm.internal.call.InvalidReplyException;
import dev.personaunit.llm.internal.call.MissingRecordingException;
import dev.personaunit.llm.internal.call.RunStoppedException;
import dev.personaunit.llm.internal.call.Schemas;
import dev.personaunit.llm.internal.call.TypedRequest;
import dev.personaunit.llm.internal.call.Usage;
import dev.personaunit.perg.Perg;
import dev.personaunit.perg.internal.PergProcedure;
import dev.personaunit.report.internal.ConsoleSummary;
import dev.personaunit.run.internal.Evaluator;
import dev.personaunit.run.internal.JudgeSetup;
import dev.personaunit.run.internal.Models;
import dev.personaunit.run.internal.Sampling;
import dev.personaunit.subject.internal.RunnableSubject;
import dev.personaunit.suite.internal.RunOptions;
import dev.personaunit.suite.internal.SuiteDefinition;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * Has a model propose style preferences for a suite's questions, and saves them as a dataset for review.
 *
 * @param preferences how many to ask for
 * @param sample how many questions the model is shown
 */
public record ProposeGoal(int preferences, int sample) {
    private static final int DEFAULT_PREFERENCES = 12;
    private static final int DEFAULT_SAMPLE = 20;

    private static final String SCHEMA = Schemas.object("preferences", Schemas.arrayOf("string"));

    public static void run(RunOptions options, Optional<String> wanted, Map<String, String> properties) {
        GoalProperties typed = new GoalProperties(properties);
        NamedSuite suite = Reactor.oneSuiteFile(options, wanted);
        Path beside = Objects.requireNonNull(suite.file()).resolveSibling(suite.name() + "-proposed.csv");
        Path file = typed.text("export").map(options.module()::resolve).orElse(beside);
        String points = typed.text("points").orElse("false");
        if (!points.matches("true|false")) {
            throw new PersonaUnitException(
                    "personaunit.points must be true or false, not " + Text.excerpt(points, 60) + ".");
        }
        if (points.equals("true")) {
            if (typed.text("preferences").or(() -> typed.text("sample")).isPresent()) {
                throw new PersonaUnitException(
                        "personaunit.points drafts every question's points, and no preferences. Remove personaunit.preferences and personaunit.sample.");
            }
            ReviewSheet.requireNew(file);
            SuiteDefinition loaded = suite.load();
            new PointDrafts(loaded, options).write(questions(loaded, options), file);
            return;
        }
        new ProposeGoal(
                        typed.number("preferences", Integer::valueOf).orElse(DEFAULT_PREFERENCES),
                        typed.number("sample", Integer::valueOf).orElse(DEFAULT_SAMPLE))
                .write(suite.load(), file, options);
    }

    /**
     * Makes one call, and writes every question of the suite's dataset with a proposed preference.
     *
     * @param file must not exist
     */
    void write(SuiteDefinition suite, Path file, RunOptions options) {
        if (preferences < 1 || sample < 1) {
            throw new PersonaUnitException("personaunit.preferences and personaunit.sample must be at least 1.");
        }
        ReviewSheet.requireNew(file);
        List<Question> questions = questions(suite, options);
        RunnableSubject subject = suite.models().subject();
        JudgeSetup judge = suite.models().judge();
        String author = judge == null ? subject.name() : judge.model().name();
        TypedRequest<List<String>> request =
                ask(suite.models().prompts(), questions, suite.settings().seed());
        List<String> proposed;
        Usage usage;
        try (Evaluator evaluator = suite.evaluatorFor("propose", options)) {
            Models models = evaluator.models(Optional.ofNullable(judge), 0);
            proposed = judge == null ? models.toSubject().ask(subject.asModel(), request) : models.askJudge(request);
            evaluator.settle(List.of(), true);
            usage = judge == null ? evaluator.subjectUsage() : evaluator.judgeUsage();
        } catch (LlmException | RunStoppedException | MissingRecordingException e) {
            throw new PersonaUnitException(
                    "No preferences were proposed. " + Text.printable(String.valueOf(e.getMessage())), e);
        }

        usage.warnings().forEach(warning -> options.log().accept("Warning: " + Text.printable(warning)));
        save(file, questions, proposed, author);
        options.log()
                .accept(Text.printable(author + " proposed " + Text.count(proposed.size(), "preference") + ":\n"
                        + Text.bullets(proposed).indent(2) + "Wrote " + Text.count(questions.size(), "question")
                        + " to " + file
                        + ".\nThe preferences are model-written. Check that none changes"
                        + " a right answer, then name the file as"
                        + " the suite's dataset.\nCalls: " + ConsoleSummary.calls(usage)));
    }

    /** The whole dataset, even if the suite runs only a sample of it. */
    static List<Question> questions(SuiteDefinition suite, RunOptions options) {
        // Not from the plan, which would refuse a gate on the points that are yet to be drafted.
        Dataset<Question> dataset = suite.benchmarks().stream()
                .filter(Perg.class::isInstance)
                .findFirst()
                .map(perg -> suite.withoutGates(perg).get(0).procedure())
                .map(procedure -> ((PergProcedure) procedure)
                        .dataset()
                        .keepColumns(name -> true)
                        .load())
                .orElseThrow(() -> new PersonaUnitException(suite.origin().place()
                        + " has no questions. Add perg: with a dataset of questions and answers."));
        options.log().accept(dataset.summary());
        dataset.warnings().forEach(warning -> options.log().accept("Warning: " + warning));
        return dataset.items();
    }

    /** The model sees neither options nor answers, so it has none to give away. */
    private TypedRequest<List<String>> ask(Prompts prompts, List<Question> questions, long seed) {
        List<String> shown = Sampling.sample(questions, Question::id, sample, seed).stream()
                .map(Question::text)
                .toList();
        String prompt = prompts.render(
                "propose-preferences",
                Map.of(
                        "count", Integer.toString(preferences),
                        "examples", Prompts.quote("examples", Text.bullets(Datasets.starterPreferences())),
                        "questions", Prompts.quote("questions", Text.numbered(shown))));
        return TypedRequest.json(prompt, SCHEMA, this::read, List::of);
    }

    private List<String> read(JsonNode json) {
        List<String> proposed = Schemas.strings(json, "preferences");
        if (proposed.isEmpty()
                || !proposed.stream().allMatch(text -> text.codePoints().anyMatch(Character::isLetter))) {
            throw new InvalidReplyException("\"preferences\" must hold " + Text.count(preferences, "sentence") + ".");
        }
        return proposed.stream().limit(preferences).toList();
    }

    private static void save(Path file, List<Question> questions, List<String> proposed, String author) {
        List<Map<String, String>> rows =
                questions.stream().map(QuestionSheet::row).toList();
        for (int i = 0; i < rows.size(); i++) {
            rows.get(i)
                    .putAll(Map.of(
                            "preference",
                            proposed.get(i % proposed.size()),
                            "provenance",
                            "preference model-written by " + author));
        }
        QuestionSheet.create(file, questions, rows);
    }
}
