package dev.personaunit.llm.internal.call;

import dev.personaunit.PersonaUnitException;
import dev.personaunit.llm.Llm;
import dev.personaunit.llm.LlmException;
import dev.personaunit.llm.LlmReply;
import dev.personaunit.llm.LlmRequest;
import dev.personaunit.llm.internal.Mode;
import dev.personaunit.llm.internal.Remote;
import dev.personaunit.llm.internal.RunCalls;
import dev.personaunit.llm.internal.recording.Recordings;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.IntSupplier;
import java.util.function.Supplier;

/** Decides, for each call of a run, whether a recording answers it or the model does. */
public final class Calls {

    /** One key's state in this run. Holding it makes identical requests wait for one reply, and share it. */
    private static final class Slot {
        boolean fresh;
    }

    private final Mode mode;
    private final Recordings recordings;
    private final Sender sender;
    private final boolean estimating;
    private final Map<String, Slot> used = new ConcurrentHashMap<>();
    private boolean writable;

    /** When estimating, calls are counted and never sent. */
    public Calls(Mode mode, Recordings recordings, Sender sender, boolean estimating) {
        this.mode = estimating && mode == Mode.REPLAY ? Mode.AUTO : mode;
        this.recordings = recordings;
        this.sender = sender;
        this.estimating = estimating;
    }

    /** With {@code userCodeIsFree}, the calls that count are those that the code makes to a recording endpoint. */
    public Caller caller(Lane lane, int repeat, boolean userCodeIsFree) {
        return new Caller() {
            @Override
            public <T> T ask(Llm llm, Ask<T> ask) {
                int calls = userCodeIsFree && !(llm instanceof Remote) ? 0 : ask.turns();
                try {
                    return answer(
                            lane,
                            llm,
                            ask,
                            repeat,
                            work -> sender.inTurn(lane, work),
                            request -> sender.send(lane, llm, request, calls, ask.turns()));
                } catch (LlmException e) {
                    throw LlmException.ofCall("The " + lane.role + " failed: " + e.getMessage());
                }
            }

            @Override
            public boolean canAnswer(Llm llm, Ask<?> ask) {
                return canSend(llm)
                        || (mode != Mode.LIVE
                                && llm.fingerprint()
                                        .flatMap(known -> replay(Recordings.key(known, ask.request(), repeat), ask))
                                        .isPresent());
            }
        };
    }

    /** For a recording endpoint, whose calls happen inside a subject's turn. */
    public RunCalls forEndpoint(Lane lane, IntSupplier repeat) {
        return new RunCalls() {
            @Override
            public LlmReply send(Llm llm, LlmRequest request) {
                return answer(
                        lane,
                        llm,
                        Ask.text(request),
                        repeat.getAsInt(),
                        Supplier::get,
                        next -> sender.send(lane, llm, next, 1, 1));
            }

            @Override
            public void fail(RuntimeException cause) {
                if (sender.stop().isEmpty()) {
                    sender.fail(String.valueOf(cause.getMessage()));
                }
            }
        };
    }

    /** The keys of the recordings that the run read or wrote. */
    public Set<String> usedKeys() {
        return new TreeSet<>(used.keySet());
    }

    private <T> T answer(
            Lane lane,
            Llm llm,
            Ask<T> ask,
            int repeat,
            Function<Supplier<T>, T> inTurn,
            Function<LlmRequest, LlmReply> model) {
        String fingerprint = mode == Mode.LIVE ? null : llm.fingerprint().orElse(null);
        if (fingerprint == null) {
            if (mode == Mode.REPLAY && llm instanceof Remote) {
                throw sender.fail("Replay opens no connection, and the " + lane.role + " has no fingerprint, so"
                        + " nothing of it is recorded. Give it a fingerprint, or use personaunit.mode=auto.");
            }
            return estimating
                    ? estimate(lane, ask, UUID.randomUUID().toString())
                    : inTurn.apply(() -> ask.sendTo(llm, model).value());
        }
        String key = Recordings.key(fingerprint, ask.request(), repeat);
        Slot slot = used.computeIfAbsent(key, ignored -> new Slot());
        synchronized (slot) {
            Optional<T> replayed = mode != Mode.REFRESH || slot.fresh ? replay(key, ask) : Optional.empty();
            if (replayed.isPresent()) {
                lane.replayed.add(ask.turns());
                return replayed.get();
            }
            if (mode == Mode.REPLAY) {
                throw new MissingRecordingException(() -> "No recording answers a call to the " + lane.role
                        + ", and personaunit.mode is replay. Record it with -Dpersonaunit.mode=auto, and commit the"
                        + " recordings.\n" + recordings.explainMiss(fingerprint, ask.request(), repeat));
            }
            if (estimating) {
                boolean counted = slot.fresh;
                slot.fresh = true;
                return counted ? ask.standIn().apply(StandIn.text(key)) : estimate(lane, ask, key);
            }
            checkWritable();
            // The place is kept until the reply is stored, so that a kill loses no more calls than the limit.
            return inTurn.apply(() -> {
                Ask.Accepted<T> accepted = ask.sendTo(llm, model);
                // If another process has recorded this call meanwhile, the calls that follow must build on its reply.
                Optional<T> theirs = mode == Mode.AUTO && recordings.has(key) ? replay(key, ask) : Optional.empty();
                if (theirs.isPresent()) {
                    return theirs.get();
                }
                // A corrected reply is stored under the first request, so that replay never needs the invalid one.
                store(() -> recordings.save(key, fingerprint, ask.request(), repeat, accepted.reply()));
                slot.fresh = true;
                return accepted.value();
            });
        }
    }

    private boolean canSend(Llm llm) {
        if (llm instanceof Remote remote) {
            return estimating || (mode != Mode.REPLAY && remote.canSend());
        }
        return mode != Mode.REPLAY || llm.fingerprint().isEmpty();
    }

    private synchronized void checkWritable() {
        if (!writable) {
            store(recordings::checkWritable);
            writable = true;
        }
    }

    private void store(Runnable write) {
        try {
            write.run();
        } catch (PersonaUnitException e) {
            throw sender.fail(String.valueOf(e.getMessage()));
        }
    }

    private <T> Optional<T> replay(String key, Ask<T> ask) {
        try {
            return recordings.find(key).map(ask.reader());
        } catch (InvalidReplyException e) {
            return Optional.empty();
        } catch (PersonaUnitException e) {
            throw sender.fail(String.valueOf(e.getMessage()));
        }
    }

    private static <T> T estimate(Lane lane, Ask<T> ask, String key) {
        lane.sent.add(ask.turns());
        lane.addTokens(
                ask.request().text().length() / StandIn.CHARACTERS_PER_TOKEN, (long) StandIn.TOKENS * ask.turns());
        return ask.standIn().apply(StandIn.text(key));
    }
}
