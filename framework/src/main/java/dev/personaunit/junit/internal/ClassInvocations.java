package dev.personaunit.junit.internal;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.UniqueId;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;

/**
 * The invocations of parameterized classes that have ended. One that fails in its set-up never reaches our extension,
 * and the callbacks that would tell of it are missing from the oldest Jupiter that we run on.
 */
public final class ClassInvocations implements TestExecutionListener {
    private static final Map<String, Ended> ENDED = new ConcurrentHashMap<>();

    /** An invocation that has ended. */
    public record Ended(String classId, int number, String displayName, boolean succeeded) {}

    @Override
    public void executionFinished(TestIdentifier test, TestExecutionResult result) {
        if (test.isContainer()) {
            numberOf(test.getUniqueId())
                    .ifPresent(number -> ENDED.put(
                            test.getUniqueId(),
                            new Ended(
                                    test.getParentId().orElseThrow(),
                                    number,
                                    test.getDisplayName(),
                                    result.getStatus() == TestExecutionResult.Status.SUCCESSFUL)));
        }
    }

    /** Its number, from 1, if this is the id of an invocation. */
    public static Optional<Integer> numberOf(String id) {
        UniqueId.Segment last = UniqueId.parse(id).getLastSegment();
        return last.getType().equals("class-template-invocation")
                ? Optional.of(Integer.valueOf(last.getValue().substring(1)))
                : Optional.empty();
    }

    public static boolean isParameterized(String classId) {
        return UniqueId.parse(classId).getLastSegment().getType().endsWith("class-template");
    }

    /** Those of this class, which are then forgotten. */
    public static List<Ended> take(String classId) {
        List<Ended> ended = ENDED.values().stream()
                .filter(invocation -> invocation.classId().equals(classId))
                .toList();
        ENDED.values().removeAll(ended);
        return ended;
    }
}
