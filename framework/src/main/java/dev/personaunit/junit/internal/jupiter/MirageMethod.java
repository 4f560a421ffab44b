package dev.personaunit.junit.internal.jupiter;

import dev.personaunit.junit.MirageTest;
import dev.personaunit.mirage.Instrument;
import dev.personaunit.mirage.MemoryOutcome;
import dev.personaunit.mirage.MemoryResult;
import dev.personaunit.mirage.Mirage;
import dev.personaunit.mirage.MirageOutcome;
import dev.personaunit.mirage.MirageResult;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Reads a {@link MirageTest}. */
public final class MirageMethod implements RunsBenchmark.Adapter<MirageTest> {
    @Override
    public List<Class<?>> parameters(MirageTest test) {
        return test.instrument() == Instrument.ACCUM
                ? List.of(MemoryOutcome.class, MemoryResult.class)
                : List.of(MirageOutcome.class, MirageResult.class);
    }

    @Override
    public Mirage benchmark(MirageTest test, Set<Class<?>> parametersInClass) {
        Mirage mirage = Mirage.on(test.personas())
                .tasks(test.tasks())
                .instruments(test.instrument())
                .cures(test.cures());
        Stream.of(test.ownTasks()).forEach(task -> mirage.task(task.id(), task.prompt()));
        return test.sample() == 0 ? mirage : mirage.sample(test.sample());
    }
}
