package dev.personaunit.junit.internal.engine;

import dev.personaunit.gate.internal.AbstractGate;
import dev.personaunit.internal.Text;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.platform.engine.TestDescriptor;
import org.junit.platform.engine.TestSource;
import org.junit.platform.engine.UniqueId;
import org.junit.platform.engine.support.descriptor.AbstractTestDescriptor;

/** An evaluation, or a test under a suite. The last segment of its id says which. */
final class TestNode extends AbstractTestDescriptor {
    static final String EVALUATION = "evaluation";
    static final String ITEM = "item";
    static final String GATE = "gate";

    /** The test that fails for a run that went wrong with no item or gate to blame. */
    static final String RUN = "run";

    private final String legacyName;

    /**
     * Surefire drops a test that has no method source, and takes tests with one legacy name for reruns of each other,
     * which can pass a failure as a flake.
     */
    TestNode(UniqueId id, String displayName, String legacyName, TestSource source) {
        super(id, Text.printable(displayName), source);
        this.legacyName = Text.printable(legacyName);
    }

    boolean is(String kind) {
        return getUniqueId().getLastSegment().getType().equals(kind);
    }

    /** The id of its evaluation, item or gate. */
    String key() {
        return getUniqueId().getLastSegment().getValue();
    }

    static List<TestNode> under(TestDescriptor parent) {
        return parent.getChildren().stream().map(TestNode.class::cast).toList();
    }

    /** A key for each gate: its name, numbered if an earlier gate has that name too. */
    static List<String> keysOf(List<AbstractGate> gates) {
        Map<String, Integer> seen = new HashMap<>();
        List<String> keys = new ArrayList<>();
        for (AbstractGate gate : gates) {
            int number = seen.merge(gate.name(), 1, Integer::sum);
            keys.add(number == 1 ? gate.name() : gate.name() + " #" + number);
        }
        return keys;
    }

    @Override
    public Type getType() {
        return is(EVALUATION) ? Type.CONTAINER : Type.TEST;
    }

    @Override
    public String getLegacyReportingName() {
        return legacyName;
    }
}
