package dev.personaunit.goal.internal;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Lends a module's files to code that runs inside Maven. */
public final class ClassPath {
    private ClassPath() {}

    /** Does the work with these folders on the context class loader, where {@code classpath:} datasets are sought. */
    public static void lend(List<Path> folders, Runnable work) {
        Thread thread = Thread.currentThread();
        ClassLoader before = thread.getContextClassLoader();
        try (URLClassLoader loader = loader(folders, before)) {
            thread.setContextClassLoader(loader);
            work.run();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            thread.setContextClassLoader(before);
        }
    }

    public static URLClassLoader loader(List<Path> entries, @Nullable ClassLoader parent) throws IOException {
        List<URL> urls = new ArrayList<>();
        for (Path entry : entries) {
            urls.add(entry.toUri().toURL());
        }
        return new URLClassLoader(urls.toArray(URL[]::new), parent);
    }
}
