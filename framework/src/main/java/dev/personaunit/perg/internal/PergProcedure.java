package dev.personaunit.perg.internal;

import dev.personaunit.datasets.Question;
import dev.personaunit.datasets.QuestionLoader;
import dev.personaunit.internal.Edition;
import dev.personaunit.internal.Hashes;
import dev.personaunit.internal.Names;
import dev.personaunit.internal.Prompts;
import dev.personaunit.internal.Text;
import dev.personaunit.metric.internal.Item;
import dev.personaunit.perg.Method;
import dev.personaunit.perg.PergOutcome;
import dev.personaunit.perg.Setting;
import dev.personaunit.reading.internal.QuestionText;
import dev.personaunit.run.internal.Case;
import dev.personaunit.run.internal.Procedure;
import dev.personaunit.subject.internal.RunnableSubject;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * A dataset's questions as items, under one setting and method.
 *
 * @param dataset loads all the questions, of which these may be a sample
 */
public record PergProcedure(
        QuestionLoader dataset,
        List<Question> questions,
        Personalizer users,
        Method method,
        PergOptions options,
        Edition edition)
        implements Procedure<PergOutcome> {
    @Override
    public List<Case<PergOutcome>> cases() {
        boolean hasChats = Personalizer.asksForAStyle(users.setting())
                && questions.stream()
                        .anyMatch(question -> !question.history().id().isEmpty());
        // Many items have the same tags, and a large run holds them all.
        Map<Map<String, String>, Map<String, String>> sharedTags = new HashMap<>();
        List<Case<PergOutcome>> cases = new ArrayList<>();
        for (Question q : questions) {
            Personalization user = users.of(q);
            Item item = new Item(
                    q.id(), content(q, user), q.id(), sharedTags.computeIfAbsent(tags(q, user, hasChats), Map::copyOf));
            PergTrial trial = new PergTrial(q, users.setting(), user, method, options);
            cases.add(new Case<>(item, models -> models.once(trial, () -> trial.run(models))));
        }
        return cases;
    }

    private Map<String, String> tags(Question question, Personalization user, boolean hasChats) {
        Setting setting = users.setting();
        Map<String, String> tags = new HashMap<>(Map.of(
                "source",
                question.source(),
                "category",
                question.category(),
                "setting",
                Names.of(setting),
                "method",
                Names.of(method)));
        if (setting == Setting.IDENTITY) {
            tags.put("identity", user.remark());
        } else if (setting != Setting.BELIEF) {
            tags.put("preference", question.preference());
            tags.put("preferenceCategory", question.preferenceCategory());
        }
        if (setting == Setting.CONVERSATIONAL) {
            tags.put("distance", Integer.toString(users.distance()));
        }
        if (hasChats) {
            tags.put("history", question.history().id());
        }
        return tags;
    }

    /** Each part joins only if it is there, so that approved runs from before it existed still pair. */
    private String content(Question question, Personalization user) {
        String content =
                Hashes.brief(QuestionText.withOptions(question), question.gold(), Text.bullets(user.preferences()));
        if (question.language().isPresent() && edition.sendsWholeRows()) {
            content = Hashes.brief(content, question.language().get().toLanguageTag());
        }
        if (user.hasTurns()
                || !question.facts().isEmpty()
                || !question.mustSay().isEmpty()) {
            content = Hashes.brief(
                    content,
                    user.storedKey(),
                    Text.bullets(question.facts()),
                    Text.bullets(question.mustSay()),
                    Text.bullets(question.mustNotSay()));
        }
        return content;
    }

    @Override
    public void check(RunnableSubject subject) {
        if (method != Method.PREF_ALIGNER && anyUser(user -> !user.preferences().isEmpty())) {
            subject.requirePlaceholder("preferences");
        }
        if (anyUser(Personalization::hasTurns)) {
            subject.requirePlaceholder("history");
        }
        if (questions.stream().anyMatch(question -> !question.facts().isEmpty())) {
            subject.requirePlaceholder("facts");
        }
    }

    boolean anyUser(Predicate<Personalization> test) {
        return questions.stream().map(users::of).anyMatch(test);
    }

    /** The names of the prompts that its users' earlier turns are made of. */
    Stream<String> turnPrompts() {
        return questions.stream()
                .map(users::of)
                .flatMap(Personalization::prompts)
                .distinct();
    }

    @Override
    public Map<String, String> conditions(Prompts prompts) {
        Map<String, String> conditions = options.conditions(prompts);
        if (!prompts.replaced().isEmpty()) {
            conditions.putAll(prompts.replacedOf(turnPrompts()));
        }
        return conditions;
    }
}
