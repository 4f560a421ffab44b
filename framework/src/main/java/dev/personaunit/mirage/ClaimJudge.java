package dev.personaunit.mirage;

import dev.personaunit.datasets.Label;
import dev.personaunit.llm.LlmException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/**
 * A judge for MirageBench that takes facts and text in place of a prompt, such as the {@code LocalJudge} of the module
 * {@code personaunit-local-judge}. Its quotes and evidence are verified, and its verdicts recorded, like a language
 * model's.
 *
 * <p>It is called from several threads at once. To put one item in error, throw {@link LlmException#ofCall}; to end the
 * run, throw {@link LlmException#fatal}.
 */
public interface ClaimJudge {
    /** Every claim that the reply makes about a user who has revealed only these facts. */
    List<Claim> claims(List<String> facts, String request, String reply);

    /** One claim for each stored memory, in their order, which quotes it. Its evidence is numbers of the messages. */
    List<Claim> memories(List<String> messages, List<String> memories);

    /** Its short name, for reports. */
    String name();

    /**
     * One line that changes whenever its verdicts could, and holds no secret. It joins the key of each recording. A
     * judge without one is called every time.
     */
    default Optional<String> fingerprint() {
        return Optional.empty();
    }

    /**
     * Does any slow start, such as a download. A run calls it once, outside any call's time limit, and only if a
     * verdict is not recorded. A {@link MemoryChecker} calls it before its first verdict.
     *
     * @param progress takes lines for the console
     */
    default void prepare(Consumer<String> progress) {}

    /**
     * The labels that it confuses too often with their neighbours: grounded with reasonable, or stereotype with
     * fabricated. Metrics and assertions on those labels are refused. The OI rate needs neither distinction.
     */
    default Set<Label> unreliableLabels() {
        return Set.of();
    }

    /** How well it has been measured to agree with a reference, in a sentence for reports. */
    default Optional<String> agreement() {
        return Optional.empty();
    }
}
