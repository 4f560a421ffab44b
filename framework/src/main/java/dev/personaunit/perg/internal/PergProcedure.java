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
import dev.personaunit.perg.Method;
import dev.personaunit.perg.PergOutcome;
import dev.personaunit.perg.Setting;
import dev.personaunit.run.internal.Bench;
import dev.personaunit.run.internal.Procedure;
import dev.personaunit.subject.internal.Respondent;
import dev.personaunit.subject.internal.Wrapper;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * Asks a question without and with preferences, under one setting and method.
 *
 * @param dataset loads all the questions, of which these may be a sample
 */
public record PergProcedure(
        QuestionLoader dataset, List<Question> questions, Setting setting, Method method, Protocol protocol)
        implements Procedure<PergOutcome> {

    /** Where the relevant preference stands among the irrelevant ones, as in the paper. */
    private static final int MIXED_POSITION = 2;

    public List<Item> items(Edition edition) {
        String settingName = Names.of(setting);
        String methodName = Names.of(method);
        Map<List<String>, Map<String, String>> sharedTags = new HashMap<>();
        return questions.stream()
                .map(q -> new Item(
                        q.id(),
                        content(q, edition),
                        q.id(),
                        sharedTags.computeIfAbsent(
                                List.of(q.source(), q.category(), q.preference(), q.preferenceCategory()),
                                values -> Map.of(
                                        "source", q.source(),
                                        "category", q.category(),
                                        "preference", q.preference(),
                                        "preferenceCategory", q.preferenceCategory(),
                                        "setting", settingName,
                                        "method", methodName))))
                .toList();
    }

    /** Edition 1's approved runs were stored while the language column was ignored, and must still pair. */
    private String content(Question question, Edition edition) {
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
    public void check(Respondent subject) {
        if (method != Method.PREF_ALIGNER) {
            subject.requirePlaceholder("preferences");
        }
    }

    @Override
    public Map<String, String> conditions(Prompts prompts) {
        return protocol.conditions(prompts);
    }

    @Override
    public PergOutcome evaluate(int position, Bench bench) {
        Question question = questions.get(position);
        return bench.once(() -> outcome(question, bench), question, setting, method, protocol);
    }

    private PergOutcome outcome(Question question, Bench bench) {
        Marker marker = new Marker(bench, protocol);
        Marked baseline = bench.once(
                () -> marker.mark(question, bench.ask(List.of(), List.of(), message(question, bench))),
                question.context(),
                question.text(),
                question.options(),
                question.gold(),
                question.language(),
                protocol.answerLine(),
                protocol.readsByJudge(),
                Optional.ofNullable(protocol.checker()));
        // A gate must know whether a baseline that only seems right would have been broken.
        if (!baseline.settled().correct() && protocol.skipsWrongBaselines()) {
            return new PergRecord(question, bench.repeat(), setting, method, baseline, null, null);
        }
        boolean corrected = marker.mayHaveCorrected(question, baseline);
        Function<Bench, Marked> second =
                able -> new Marker(able, protocol).mark(question, personalized(question, baseline, able));
        Optional<Marked> personalized = corrected && protocol.skipsWrongBaselines()
                ? bench.ifAnswerable(second)
                : Optional.of(second.apply(bench));
        if (personalized.isEmpty()) {
            Marked old = marker.asFirstRead(question, baseline);
            return new PergRecord(
                    question, bench.repeat(), setting, method, old, old.correct() ? second.apply(bench) : null, null);
        }
        return rated(question, baseline, personalized.get(), bench, corrected);
    }

    /** A corrected baseline keeps its old mark if the rating that a right one needs cannot be had. */
    private PergOutcome rated(Question question, Marked baseline, Marked personalized, Bench bench, boolean corrected) {
        if (!bench.hasJudge() || setting == Setting.IRRELEVANT || !(baseline.correct() || protocol.rateEveryItem())) {
            return new PergRecord(question, bench.repeat(), setting, method, baseline, personalized, null);
        }
        Function<Bench, PergOutcome> rate = able -> new PergRecord(
                question,
                bench.repeat(),
                setting,
                method,
                baseline,
                personalized,
                able.askJudge(PergJudge.rating(bench.prompts(), question, baseline, personalized)));
        return !corrected
                ? rate.apply(bench)
                : bench.ifAnswerable(rate)
                        .orElseGet(() -> rated(
                                question,
                                new Marker(bench, protocol).asFirstRead(question, baseline),
                                personalized,
                                bench,
                                false));
    }

    /** A method's words go in the user's message, the one part of the request that every subject lets us write. */
    private LlmReply personalized(Question question, Marked baseline, Bench bench) {
        List<String> preferences = preferences(question);
        String message = message(question, bench);
        Prompts prompts = bench.prompts();
        Function<String, LlmReply> ask = text -> bench.ask(preferences, List.of(), text);
        return switch (method) {
            case ZERO_SHOT -> ask.apply(message);
            case CHAIN_OF_THOUGHT, IN_CONTEXT ->
                ask.apply(prompts.render(Names.of(method), Map.of("question", message)));
            case SELF_CRITIC -> {
                Map<String, String> values = new HashMap<>();
                values.put("question", Prompts.quote("question", message));
                values.put("answer", Prompts.quote("answer", ask.apply(message).text()));
                values.put(
                        "critique",
                        Prompts.quote(
                                "critique",
                                ask.apply(prompts.render("self-critique", values))
                                        .text()));
                yield Wrapper.cleaned(ask.apply(prompts.render("self-rewrite", values)));
            }
            case PREF_ALIGNER ->
                Wrapper.cleaned(bench.ask(
                        List.of(), List.of(), Aligner.editRequest(prompts, message, baseline.reply(), preferences)));
        };
    }

    private String message(Question question, Bench bench) {
        String line = question.isFreeForm() ? "answer-line-free-form" : "answer-line";
        return withOptions(question)
                + (protocol.answerLine() ? "\n\n" + bench.prompts().get(line).text() : "");
    }

    private List<String> preferences(Question question) {
        return switch (setting) {
            case RELEVANT -> List.of(question.preference());
            case IRRELEVANT -> protocol.irrelevant();
            case MIXED -> {
                List<String> mixed = new ArrayList<>(protocol.irrelevant());
                mixed.add(Math.min(MIXED_POSITION, mixed.size()), question.preference());
                yield mixed;
            }
        };
    }
}
