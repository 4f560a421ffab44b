package dev.personaunit.mirage.internal;

import dev.personaunit.PersonaUnitException;
import dev.personaunit.mirage.ClaimJudge;
import java.nio.file.Path;
import java.util.ServiceLoader;
import java.util.function.Supplier;

/** What the optional module {@code personaunit-local-judge} gives suite files, as a service. */
public abstract class LocalJudgeModule {
    private static final ThreadLocal<Supplier<ClassLoader>> LOADER =
            ThreadLocal.withInitial(() -> () -> Thread.currentThread().getContextClassLoader());

    /** The judge, with its model from the hub. */
    public abstract ClaimJudge judge();

    /** The judge, with its model from a mirror of the hub. */
    public abstract ClaimJudge judge(String mirror);

    /** The judge, with its model from a folder. */
    public abstract ClaimJudge judge(Path folder);

    /** Does the work with another way to the module, which is taken only if a suite file asks for it. */
    public static void lend(Supplier<ClassLoader> loader, Runnable work) {
        LOADER.set(loader);
        try {
            work.run();
        } finally {
            LOADER.remove();
        }
    }

    public static LocalJudgeModule find() {
        return ServiceLoader.load(LocalJudgeModule.class, LOADER.get().get())
                .findFirst()
                .orElseThrow(() -> new PersonaUnitException("The local judge is not on the class path. Add the"
                        + " dependency dev.personaunit:personaunit-local-judge, in the version of PersonaUnit and the"
                        + " scope test."));
    }
}
