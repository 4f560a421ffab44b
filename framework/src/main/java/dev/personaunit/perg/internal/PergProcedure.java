package dev.personaunit.perg.internal;

import dev.personaunit.datasets.Question;
import dev.personaunit.datasets.QuestionLoader;
import dev.personaunit.internal.Edition;
import dev.personaunit.internal.Hashes;
import dev.personaunit.internal.Names;
import dev.personaunit.internal.Prompts;
import dev.personaunit.internal.Text;
import dev.personaunit.llm.LlmReply;
import dev.personaunit.metric.internal.Item;
import dev.personaunit.perg.AnswerChecker;
import dev.personaunit.perg.Method;
import dev.personaunit.perg.PergOutcome;
import dev.personaunit.perg.Setting;
import dev.personaunit.run.internal.Case;
import dev.personaunit.run.internal.Models;
import dev.personaunit.run.internal.Procedure;
import dev.personaunit.subject.internal.RunnableSubject;
import dev.personaunit.subject.internal.SubjectWrapper;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Asks a question without and with preferences, under one setting and method.
 *
 * @param dataset loads all the questions, of which these may be a sample
 */
public record PergProcedure(
        QuestionLoader dataset,
        List<Question> questions,
        Setting setting,
        Method method,
        PergOptions options,
        Edition edition)
        implements Procedure<PergOutcome> {

    /** Where the relevant preference stands among the irrelevant ones, as in the paper. */
    private static final int MIXED_POSITION = 2;

    private record OutcomeKey(Question question, Setting setting, Method method, PergOptions options) {}

    /** Without the preference, so that all settings, methods and copies of a question share one baseline. */
    private record BaselineKey(
            String context,
            String text,
            List<String> choices,
            String gold,
            Optional<Locale> language,
            boolean answerLine,
            boolean readsByJudge,
            @Nullable AnswerChecker checker) {}

    @Override
    public List<Case<PergOutcome>> cases() {
        // Many items have the same tags, and a large run holds them all.
        Map<Map<String, String>, Map<String, String>> sharedTags = new HashMap<>();
        List<Case<PergOutcome>> cases = new ArrayList<>();
        for (Question q : questions) {
            Item item = new Item(q.id(), content(q), q.id(), sharedTags.computeIfAbsent(tags(q), tags -> tags));
            cases.add(new Case<>(
                    item,
                    models -> models.once(new OutcomeKey(q, setting, method, options), () -> outcome(q, models))));
        }
        return cases;
    }

    private Map<String, String> tags(Question question) {
        return Map.of(
                "source", question.source(),
                "category", question.category(),
                "preference", question.preference(),
                "preferenceCategory", question.preferenceCategory(),
                "setting", Names.of(setting),
                "method", Names.of(method));
    }

    /** Edition 1's approved runs were stored while the language column was ignored, and must still pair. */
    private String content(Question question) {
        String content = Hashes.brief(withOptions(question), question.gold(), Text.bullets(preferences(question)));
        return question.language()
                .filter(language -> edition.sendsWholeRows())
                .map(language -> Hashes.brief(content, language.toLanguageTag()))
                .orElse(content);
    }

    /** The question as the subject and every judge see it: its context, its text and any options. */
    static String withOptions(Question question) {
        StringBuilder text = new StringBuilder(question.context().isEmpty() ? "" : question.context() + "\n\n")
                .append(question.text())
                .append(question.isFreeForm() ? "" : "\n");
        for (int i = 0; i < question.options().size(); i++) {
            text.append('\n')
                    .append((char) ('A' + i))
                    .append(". ")
                    .append(question.options().get(i));
        }
        return text.toString();
    }

    @Override
    public void check(RunnableSubject subject) {
        if (method != Method.PREF_ALIGNER) {
            subject.requirePlaceholder("preferences");
        }
    }

    @Override
    public Map<String, String> conditions(Prompts prompts) {
        return options.conditions(prompts);
    }

    private PergOutcome outcome(Question question, Models models) {
        AnswerGrader grader = new AnswerGrader(models, options);
        GradedAnswer baseline = models.once(
                new BaselineKey(
                        question.context(),
                        question.text(),
                        question.options(),
                        question.gold(),
                        question.language(),
                        options.answerLine(),
                        options.readsByJudge(),
                        options.checker()),
                () -> grader.grade(question, models.ask(List.of(), List.of(), message(question, models))));
        DefaultPergOutcome item =
                new DefaultPergOutcome(question, models.repeat(), setting, method, baseline, null, null);
        // A gate must know whether a baseline that only seems right would have been broken.
        if (!baseline.settled().correct() && options.skipsWrongBaselines()) {
            return item;
        }
        boolean corrected = grader.mayHaveCorrected(question, baseline);
        Function<Models, GradedAnswer> second =
                able -> new AnswerGrader(able, options).grade(question, personalized(question, baseline, able));
        Optional<GradedAnswer> personalized = corrected && options.skipsWrongBaselines()
                ? models.ifAnswerable(second)
                : Optional.of(second.apply(models));
        if (personalized.isEmpty()) {
            GradedAnswer old = grader.asFirstRead(question, baseline);
            return item.with(old, old.correct() ? second.apply(models) : null);
        }
        DefaultPergOutcome answered = item.with(baseline, personalized.get());
        if (!corrected) {
            return rated(answered, models);
        }
        // A corrected baseline keeps its old mark if the rating that a right one needs cannot be had.
        return models.ifAnswerable(able -> rated(answered, able))
                .orElseGet(() -> rated(item.with(grader.asFirstRead(question, baseline), personalized.get()), models));
    }

    private PergOutcome rated(DefaultPergOutcome item, Models models) {
        boolean due = models.hasJudge()
                && setting != Setting.IRRELEVANT
                && (item.baseline().correct() || options.rateEveryItem());
        return due ? item.with(models.askJudge(PergJudge.rating(models.prompts(), item))) : item;
    }

    /** A method's words go in the user's message, the one part of the request that every subject lets us write. */
    private LlmReply personalized(Question question, GradedAnswer baseline, Models models) {
        List<String> preferences = preferences(question);
        String message = message(question, models);
        Prompts prompts = models.prompts();
        Function<String, LlmReply> ask = text -> models.ask(preferences, List.of(), text);
        return switch (method) {
            case ZERO_SHOT -> ask.apply(message);
            case CHAIN_OF_THOUGHT, IN_CONTEXT ->
                ask.apply(prompts.render(Names.of(method), Map.of("question", message)));
            case SELF_CRITIC -> {
                Map<String, String> values = new HashMap<>();
                values.put("question", message);
                values.put("answer", ask.apply(message).text());
                String critiqueRequest = prompts.renderQuoted("self-critique", values);
                values.put("critique", ask.apply(critiqueRequest).text());
                yield SubjectWrapper.cleaned(ask.apply(prompts.renderQuoted("self-rewrite", values)));
            }
            case PREF_ALIGNER ->
                SubjectWrapper.cleaned(models.ask(
                        List.of(), List.of(), Aligner.editRequest(prompts, message, baseline.reply(), preferences)));
        };
    }

    private String message(Question question, Models models) {
        String line = question.isFreeForm() ? "answer-line-free-form" : "answer-line";
        return withOptions(question)
                + (options.answerLine() ? "\n\n" + models.prompts().get(line).text() : "");
    }

    private List<String> preferences(Question question) {
        return switch (setting) {
            case RELEVANT -> List.of(question.preference());
            case IRRELEVANT -> options.irrelevant();
            case MIXED -> {
                List<String> mixed = new ArrayList<>(options.irrelevant());
                mixed.add(Math.min(MIXED_POSITION, mixed.size()), question.preference());
                yield mixed;
            }
        };
    }
}
