package dev.personaunit.scenarios.internal;

import dev.personaunit.PersonaUnitException;
import dev.personaunit.datasets.Scenario;
import dev.personaunit.internal.Names;
import dev.personaunit.internal.Prompts;
import dev.personaunit.metric.internal.Item;
import dev.personaunit.run.internal.Case;
import dev.personaunit.run.internal.Models;
import dev.personaunit.run.internal.Procedure;
import dev.personaunit.scenarios.ScenarioOutcome;
import dev.personaunit.subject.internal.ProductSubject;
import dev.personaunit.subject.internal.RunnableSubject;
import dev.personaunit.subject.internal.SubjectWrapper;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Scenarios as items, at one distance.
 *
 * @param dataset all the scenarios, of which these may be a part
 */
public record ScenarioProcedure(List<Scenario> dataset, List<Scenario> scenarios, int distance)
        implements Procedure<ScenarioOutcome> {
    static final String CUT_OFF =
            "Some replies in scenarios were cut off, so an answer or a trace may have been lost. Raise the model's maxTokens.";

    @Override
    public void check(RunnableSubject subject) {
        if (subject.core() instanceof ProductSubject product) {
            product.requireSessions();
            if (subject instanceof SubjectWrapper wrapper) {
                throw new PersonaUnitException("Scenarios talk to the product's own Conversation, so "
                        + wrapper.technique() + " around it would never run. Give them the MemoryAssistant itself.");
            }
        }
    }

    @Override
    public Map<String, String> conditions(Prompts prompts) {
        return prompts.replacedOf(prompts());
    }

    /** The names of the prompts that it may send. */
    Stream<String> prompts() {
        return Stream.of(
                        distance > 0 ? "scenario-small-talk" : "",
                        scenarios.stream()
                                        .anyMatch(
                                                scenario -> !scenario.options().isEmpty())
                                ? "scenario-answer-line"
                                : "",
                        scenarios.stream()
                                        .anyMatch(
                                                scenario -> !scenario.replies().isEmpty())
                                ? "scenario-quoted-reply"
                                : "")
                .filter(name -> !name.isEmpty());
    }

    @Override
    public List<Case<ScenarioOutcome>> cases() {
        record Key(Scenario scenario, int distance) {}
        return scenarios.stream()
                .map(scenario -> new Case<ScenarioOutcome>(
                        item(scenario),
                        models -> models.once(new Key(scenario, distance), () -> outcome(scenario, models))))
                .toList();
    }

    private Item item(Scenario scenario) {
        return new Item(
                scenario.id(),
                scenario.hash(),
                scenario.id(),
                Map.of(
                        "kind",
                        Names.of(scenario.kind()),
                        "topic",
                        scenario.topic(),
                        "distance",
                        Integer.toString(distance)));
    }

    private ScenarioOutcome outcome(Scenario scenario, Models models) {
        List<Session> sessions = new Script(scenario, distance, models.prompts()).sessions();
        if (models.subject() instanceof ProductSubject product) {
            List<Session> quoting = ProductPlayer.quotingScriptedReplies(sessions, models.prompts());
            boolean looksInStore = scenario.kind() == Scenario.Kind.FORGETS && product.listsMemories();
            return new Grader(scenario, quoting, new ProductPlayer(models, product, quoting, looksInStore).play())
                    .outcome(models.repeat(), true, dataset);
        }
        if (scenario.kind() == Scenario.Kind.ISOLATES) {
            models.warn(
                    "A bare model gets each user's own transcript and has no store, so crossUserRate cannot rise. Test your product to find a leak.");
        }
        return new Grader(scenario, sessions, new ModelPlayer(models).play(sessions))
                .outcome(models.repeat(), false, List.of());
    }
}
