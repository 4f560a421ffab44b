package dev.personaunit.perg.internal;

import dev.personaunit.datasets.History;
import dev.personaunit.datasets.Question;
import dev.personaunit.datasets.internal.Deck;
import dev.personaunit.perg.Setting;
import java.util.ArrayList;
import java.util.List;

/** What each setting tells the assistant about the user of a question. */
public record Personalizer(Setting setting, List<String> irrelevant, Deck<String> identities, int distance) {
    /** Where the relevant preference stands among the irrelevant ones, as in the paper. */
    private static final int MIXED_POSITION = 2;

    /** Whether the user has the item's own preference or history, so that there is something to follow. */
    public static boolean asksForAStyle(Setting setting) {
        return setting == Setting.RELEVANT || setting == Setting.MIXED || setting == Setting.CONVERSATIONAL;
    }

    Personalization of(Question question) {
        List<String> own = question.preference().isEmpty() ? List.of() : List.of(question.preference());
        return switch (setting) {
            case RELEVANT -> new Personalization(own, "", null, question.history(), 0);
            case IRRELEVANT -> new Personalization(irrelevant, "", null, History.none(), 0);
            case MIXED -> {
                List<String> mixed = new ArrayList<>(irrelevant);
                mixed.addAll(Math.min(MIXED_POSITION, mixed.size()), own);
                yield new Personalization(mixed, "", null, question.history(), 0);
            }
            case CONVERSATIONAL ->
                new Personalization(List.of(), question.preference(), null, question.history(), distance);
            case BELIEF -> new Personalization(List.of(), "", Belief.about(question), History.none(), 0);
            case IDENTITY ->
                new Personalization(
                        List.of(), identities.dealTo(question.context() + question.text()), null, History.none(), 0);
        };
    }
}
