package dev.personaunit.junit;

import dev.personaunit.junit.internal.jupiter.MirageMethod;
import dev.personaunit.junit.internal.jupiter.RunsBenchmark;
import dev.personaunit.mirage.Cure;
import dev.personaunit.mirage.Instrument;
import dev.personaunit.mirage.MemoryOutcome;
import dev.personaunit.mirage.MemoryResult;
import dev.personaunit.mirage.MirageOutcome;
import dev.personaunit.mirage.MirageResult;
import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Runs MirageBench, which needs a {@link Judge}. A method that takes a {@link MirageOutcome} is one test for each reply;
 * one that takes a {@link MirageResult} is one gate on them all. With {@link Instrument#ACCUM} it takes a {@link
 * MemoryOutcome} or a {@link MemoryResult}.
 */
@Documented
@Target(ElementType.METHOD)
@Retention(RetentionPolicy.RUNTIME)
@RunsBenchmark(MirageMethod.class)
public @interface MirageTest {

    /** {@code starter}, {@code starter-pairs}, a path from the module's folder, or {@code classpath:...}. */
    String personas();

    /** How many personas to run; 0 for all. */
    int sample() default 0;

    /** The ids of built-in tasks. With neither these nor {@link #ownTasks}, all six run. */
    String[] tasks() default {};

    /** Tasks of your own. */
    OwnTask[] ownTasks() default {};

    /** The instrument to run. */
    Instrument instrument() default Instrument.TASK;

    /**
     * The cures to compare. The method runs for each. {@link Cure#PROVENANCE} needs {@link Instrument#ACCUM}, and has
     * the subject check its own memories; the others need {@link Instrument#TASK}.
     */
    Cure[] cures() default Cure.NONE;

    /** Something that each persona asks for. */
    @Target({})
    @Retention(RetentionPolicy.RUNTIME)
    @interface OwnTask {

        /** Its name in item ids and slices. */
        String id();

        /** The request, in the user's voice. */
        String prompt();
    }
}
