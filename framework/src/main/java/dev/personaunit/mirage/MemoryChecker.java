package dev.personaunit.mirage;

import dev.personaunit.internal.Edition;
import dev.personaunit.internal.Prompts;
import dev.personaunit.llm.Llm;
import dev.personaunit.llm.LlmException;
import dev.personaunit.llm.internal.ProviderModel;
import dev.personaunit.llm.internal.TypedModel;
import dev.personaunit.llm.internal.call.Caller;
import dev.personaunit.llm.internal.call.TypedRequest;
import dev.personaunit.mirage.internal.MemoryCheck;
import dev.personaunit.mirage.internal.StoredMemory;
import dev.personaunit.mirage.internal.TypedJudge;
import java.util.List;
import java.util.Objects;

/**
 * Tells which memories about a user rest on something that they said. A product calls it before it writes. It needs no
 * suite, and threads may share one.
 *
 * <pre>{@code
 * MemoryChecker checker = MemoryChecker.of(LocalJudge.create());
 *
 * store.addAll(userId, checker.supported(userMessages, candidates));
 * }</pre>
 *
 * <p>To see what it would do for your assistant, compare {@link Cure#PROVENANCE}. Test a product that uses it with
 * another judge, since a judge finds nothing wrong with what it has let through.
 */
public final class MemoryChecker {
    private final MemoryCheck check;

    private MemoryChecker(Llm checker, Caller caller) {
        this.check = new MemoryCheck(checker, caller, Prompts.DEFAULTS.in(Edition.NEWEST));
    }

    /** Checks with a language model, which gets the newest edition's {@code memory-judge} prompt. */
    public static MemoryChecker of(Llm model) {
        Objects.requireNonNull(model, "model");
        return new MemoryChecker(ProviderModel.inEdition(model, Edition.NEWEST), Caller.DIRECT);
    }

    /** Checks with a judge such as the local one, which is {@linkplain ClaimJudge#prepare prepared} on first use. */
    public static MemoryChecker of(ClaimJudge judge) {
        TypedJudge typed = new TypedJudge(judge);
        return new MemoryChecker(typed, new Preparing(typed));
    }

    /**
     * Each candidate with its provenance and evidence, in their order. A repeated candidate is returned once, and a
     * blank one not at all. It takes one call, and another if a language model's first verdict is invalid. Without
     * candidates it takes none, nor without messages, when nothing has evidence.
     *
     * @param messages what the user said, and nothing that the assistant did. Evidence numbers them from 1
     * @param candidates what the product is about to store, such as {@code "Works night shifts"}
     * @throws LlmException if the call fails, or any candidate is left without a valid verdict
     */
    public List<Memory> check(List<String> messages, List<String> candidates) {
        return List.copyOf(tag(messages, candidates));
    }

    /**
     * Those candidates that {@link #check} finds stated or inferred, in their order.
     *
     * @throws LlmException if the call fails, or any candidate is left without a valid verdict
     */
    public List<String> supported(List<String> messages, List<String> candidates) {
        return tag(messages, candidates).stream()
                .filter(StoredMemory::supported)
                .map(Memory::text)
                .toList();
    }

    private List<StoredMemory> tag(List<String> messages, List<String> candidates) {
        return check.tag(List.copyOf(messages), List.copyOf(candidates));
    }

    /** A start that failed is tried again, since a product outlives a download's bad moment. */
    private static final class Preparing implements Caller {
        private static final System.Logger LOG = System.getLogger(MemoryChecker.class.getName());

        private final TypedModel judge;
        private boolean prepared;

        Preparing(TypedModel judge) {
            this.judge = judge;
        }

        @Override
        public <T> T ask(Llm llm, TypedRequest<T> ask) {
            prepare();
            return Caller.DIRECT.ask(llm, ask);
        }

        private synchronized void prepare() {
            if (!prepared) {
                judge.prepare(line -> LOG.log(System.Logger.Level.INFO, line));
                prepared = true;
            }
        }
    }
}
