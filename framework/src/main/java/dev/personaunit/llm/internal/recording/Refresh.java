package dev.personaunit.llm.internal.recording;

import dev.personaunit.internal.AtomicFiles;
import dev.personaunit.internal.Hashes;
import dev.personaunit.llm.internal.key.KeyFilter;
import dev.personaunit.llm.internal.key.KeyText;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Keeps the replies of a model's old and new self apart. From a refresh's first call until the whole suite has been
 * covered, only what it has recorded is replayed. So any later run resumes it, and none passes on a mix.
 */
final class Refresh {
    private final Recordings recordings;
    private final boolean asked;
    private final boolean ofShard;
    private final Path file;

    /** Logs that are done with, and go when this run first writes. */
    private final List<RefreshLog> spent;

    private final List<RefreshLog> resumed;
    private final Map<String, String> replies = new ConcurrentHashMap<>();
    private final Set<String> models = ConcurrentHashMap.newKeySet();
    private boolean open;
    private boolean over;
    private boolean changedAReply;

    /**
     * Reads the folder's logs, and writes nothing.
     *
     * @param asked whether the run's mode is refresh
     */
    Refresh(Recordings recordings, boolean asked, String shard) {
        this.recordings = recordings;
        this.asked = asked;
        this.ofShard = !shard.isEmpty();
        this.file = RefreshLog.fileIn(recordings.folder(), shard);
        List<RefreshLog> logs = RefreshLog.allIn(recordings.folder());
        boolean covered = RefreshLog.coverTheSuite(logs);
        // To ask again for what has finished is to start anew. The next shard of a split only goes on.
        boolean anew = asked
                && (!ofShard
                        || logs.stream()
                                .anyMatch(log -> log.finished() && log.file().equals(file)));
        this.spent =
                logs.stream().filter(log -> covered || (anew && log.finished())).toList();
        this.resumed = logs.stream().filter(log -> !spent.contains(log)).toList();
        resumed.forEach(log -> log.entries().forEach(entry -> replies.put(entry.key(), entry.reply())));
    }

    boolean isUnderWay() {
        return asked || !resumed.isEmpty();
    }

    /** The log of an earlier run's refresh, if this run goes on with one. */
    Optional<Path> resumedLog() {
        return resumed.stream().findFirst().map(RefreshLog::file);
    }

    /** The recording, unless it is from before the refresh. */
    Optional<Recording> upToDate(String key) {
        if (!isUnderWay()) {
            return recordings.read(key).filter(recording -> !recording.outdated());
        }
        return Optional.ofNullable(replies.get(key))
                .flatMap(reply -> recordings
                        .read(key)
                        .filter(recording -> recording.response().digest().equals(reply)));
    }

    /** Comes before the first call, so that even a refresh that gets no answer is known to be unfinished. */
    synchronized void begin() {
        if (!open) {
            spent.forEach(log -> AtomicFiles.delete(log.file()));
            if (isUnderWay() && !over) {
                RefreshLog.open(file);
            }
            open = true;
        }
    }

    /** Notes a model whose recordings the refresh is to replace. */
    void covers(String fingerprint) {
        if (isUnderWay()) {
            models.add(model(fingerprint));
        }
    }

    void save(String key, Recording recording) {
        if (!isUnderWay()) {
            recordings.save(key, recording);
            return;
        }
        String reply = recording.response().digest();
        boolean changes = recordings
                .readIfValid(key)
                .filter(old -> !old.response().digest().equals(reply))
                .isPresent();
        recordings.save(key, recording);
        replies.put(key, reply);
        synchronized (this) {
            changedAReply |= changes;
            // A runner may try failed tests again after the run has ended.
            if (!over) {
                RefreshLog.add(
                        file,
                        new RefreshLog.Entry(key, reply, model(recording.call().fingerprint())));
            }
        }
    }

    /** Forgets a refresh that began in this run and has changed no reply, since there is no mix to guard against. */
    synchronized void dropIfHarmless() {
        if (open && resumed.isEmpty() && spent.isEmpty() && !changedAReply) {
            AtomicFiles.delete(file);
            over = true;
        }
    }

    /** Returns the log if a run that did all it was asked must leave one. */
    synchronized Optional<Path> end(RunCoverage coverage) {
        if (coverage == RunCoverage.CUT_SHORT || over || (!isUnderWay() && spent.isEmpty())) {
            return Optional.empty();
        }
        if (coverage == RunCoverage.PART && !ofShard) {
            dropIfHarmless();
            if (open && !over && resumed.isEmpty() && asked) {
                RefreshLog.finish(file);
            }
            return over || !open || !asked ? Optional.empty() : Optional.of(file);
        }
        if (Files.isDirectory(recordings.folder())) {
            begin();
            if (coverage == RunCoverage.PART && isUnderWay()) {
                RefreshLog.finish(file);
            }
        }
        List<RefreshLog> logs = RefreshLog.allIn(recordings.folder());
        if (isUnderWay() && (coverage == RunCoverage.WHOLE || RefreshLog.coverTheSuite(logs))) {
            markTheRest(logs);
            logs.forEach(log -> AtomicFiles.delete(log.file()));
            over = true;
        }
        return Optional.empty();
    }

    /** An item in error, an early stop or a prompt that is later put back would otherwise meet the old replies. */
    private void markTheRest(List<RefreshLog> logs) {
        Set<String> recorded = new HashSet<>(replies.keySet());
        for (RefreshLog log : logs) {
            for (RefreshLog.Entry entry : log.entries()) {
                recorded.add(entry.key());
                models.add(entry.model());
            }
        }
        for (String key : recordings.keys()) {
            if (!recorded.contains(key)) {
                recordings
                        .readIfValid(key)
                        .filter(old -> !old.outdated()
                                && models.contains(model(old.call().fingerprint())))
                        .ifPresent(old -> recordings.markOutdated(key, old));
            }
        }
    }

    private static String model(String fingerprint) {
        return Hashes.brief(KeyText.fingerprint(fingerprint, new KeyFilter()));
    }
}
