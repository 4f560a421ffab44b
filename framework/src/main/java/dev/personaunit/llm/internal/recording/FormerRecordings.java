package dev.personaunit.llm.internal.recording;

import dev.personaunit.llm.internal.key.KeyFilter;
import dev.personaunit.llm.internal.key.KeyTerms;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Finds a call among the recordings of release aaf672c, whose keys could hold a secret or lack a header. */
final class FormerRecordings {
    /** A recording, and the key that names its file. */
    record Found(String key, Recording recording) {}

    private final Recordings recordings;
    private final boolean rewriting;
    private @Nullable Map<String, String> keysWithoutSecrets;

    /** When rewriting, each recording that is found is stored again without its secrets. */
    FormerRecordings(Recordings recordings, boolean rewriting) {
        this.recordings = recordings;
        this.rewriting = rewriting;
    }

    Optional<Found> find(RecordedCall call, KeyTerms.Former former, Consumer<String> warnings) {
        RecordedCall then = new RecordedCall(
                former.fingerprint(), call.repeat(), Objects.requireNonNullElse(former.request(), call.request()));
        String cleanKey = then.withoutSecrets().key();
        return at(cleanKey)
                .or(() -> at(then.key()))
                // A secret that was committed should have been replaced since, so the file may hold another.
                .or(() -> Optional.ofNullable(index().get(cleanKey)).flatMap(this::at))
                .map(found -> adopt(
                        found,
                        call,
                        former.ignored(),
                        found.key().equals(then.key()) ? former.exposed() : List.of(),
                        warnings));
    }

    private Found adopt(
            Found found, RecordedCall call, List<String> ignored, List<String> exposed, Consumer<String> warnings) {
        if (found.key().equals(call.key())) {
            // Another process has just stored it.
            return found;
        }
        Recording old = found.recording();
        KeyFilter filter = new KeyFilter();
        RecordedCall clean = old.call().filtered(filter);
        Set<String> inClear = new TreeSet<>(filter.hidden());
        inClear.addAll(exposed);
        boolean lacksAPart = !ignored.isEmpty();
        if (lacksAPart) {
            warnings.accept("Recordings were replayed whose keys leave out " + String.join(", ", ignored)
                    + ": they are from an earlier release, or from before it was set. Its present value is untested"
                    + " until you run once with -Dpersonaunit.mode=refresh.");
            if (inClear.isEmpty()) {
                return found;
            }
        }
        // Today's key would claim that the reply was given under the ignored part's present value.
        RecordedCall rekeyed = lacksAPart ? clean : call;
        String key = rekeyed.key();
        boolean remediable = !key.equals(found.key());
        warnings.accept(fault(inClear) + (remediable ? remedy() : ""));
        if (!rewriting || !remediable) {
            return found;
        }
        Recording rewritten = new Recording(rekeyed, old.response());
        recordings.save(key, rewritten);
        recordings.remove(found.key());
        return new Found(key, rewritten);
    }

    private static String fault(Set<String> inClear) {
        return inClear.isEmpty()
                ? "Some recordings have keys that were made by an earlier rule."
                : "Recordings from an earlier release hold the value of " + String.join(", ", inClear)
                        + ". If that is a secret, replace it, since version control keeps it.";
    }

    private String remedy() {
        return rewriting
                ? " This run rewrote those that it used: prune the rest, and commit."
                : " A run with -Dpersonaunit.mode=auto rewrites them, and needs no call for that.";
    }

    private Optional<Found> at(String key) {
        return recordings
                .read(key)
                .filter(recording -> !recording.outdated())
                .map(recording -> new Found(key, recording));
    }

    /** Reads the whole folder, once. */
    private synchronized Map<String, String> index() {
        if (keysWithoutSecrets == null) {
            Map<String, String> index = new HashMap<>();
            for (String key : recordings.keys()) {
                recordings
                        .readIfValid(key)
                        .ifPresent(recording -> index.putIfAbsent(
                                recording.call().withoutSecrets().key(), key));
            }
            keysWithoutSecrets = index;
        }
        return keysWithoutSecrets;
    }
}
