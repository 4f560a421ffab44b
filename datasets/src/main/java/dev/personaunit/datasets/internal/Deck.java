package dev.personaunit.datasets.internal;

import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.function.Function;

/**
 * Deals one card to each question, by rendezvous hashing. Adding or moving a question changes no other's card, and a new
 * card changes only the questions that it goes to, so the others keep their recordings. The deal never changes.
 */
public final class Deck<T> {
    private final List<T> cards;
    private final long[] seeds;

    /** The function gives the text by which a card is known. */
    public Deck(List<T> cards, Function<T, String> key) {
        this.cards = List.copyOf(cards);
        this.seeds = cards.stream().map(key).mapToLong(Deck::hash).toArray();
    }

    public T dealTo(String question) {
        long asked = hash(question);
        int best = 0;
        long highest = Long.MIN_VALUE;
        for (int i = 0; i < seeds.length; i++) {
            long weight = new SplittableRandom(asked ^ seeds[i]).nextLong();
            if (weight > highest) {
                highest = weight;
                best = i;
            }
        }
        return cards.get(best);
    }

    private static long hash(String text) {
        return UUID.nameUUIDFromBytes(text.getBytes(StandardCharsets.UTF_8)).getMostSignificantBits();
    }
}
