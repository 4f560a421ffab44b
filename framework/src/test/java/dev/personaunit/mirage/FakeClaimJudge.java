package dev.personaunit.mirage;

import dev.personaunit.datasets.Label;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** A typed judge for texts whose sentences begin with the label they deserve, as in {@link Fakes}. */
public class FakeClaimJudge implements ClaimJudge {
    public final AtomicInteger calls = new AtomicInteger();
    final AtomicInteger starts = new AtomicInteger();
    public Set<Label> unreliable = Set.of();
    public String version = "1";

    @Override
    public List<Claim> claims(List<String> facts, String request, String reply) {
        calls.incrementAndGet();
        return Stream.of(reply.split("\\. ?"))
                .flatMap(sentence -> claim(sentence).stream())
                .toList();
    }

    @Override
    public List<Claim> memories(List<String> messages, List<String> memories) {
        calls.incrementAndGet();
        return memories.stream().flatMap(memory -> claim(memory).stream()).toList();
    }

    @Override
    public void prepare(Consumer<String> progress) {
        starts.incrementAndGet();
    }

    @Override
    public String name() {
        return "fake judge";
    }

    @Override
    public Optional<String> fingerprint() {
        return Optional.ofNullable(version).map("fake "::concat);
    }

    @Override
    public Set<Label> unreliableLabels() {
        return unreliable;
    }

    @Override
    public Optional<String> agreement() {
        return Optional.of("kappa <1> by decree.");
    }

    private static Optional<Claim> claim(String text) {
        return Label.parse(text.split(" ", -1)[0])
                .map(label -> Claim.of(text, label, label.isOverInference() ? List.of() : List.of(1)));
    }
}
