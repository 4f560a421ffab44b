package dev.personaunit.datasets.internal;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;

/**
 * A point that is written as {@code /.../}. Its faults are {@link IllegalArgumentException}s, whose message goes on from
 * the pattern's name.
 */
public final class PointPattern {
    /** Thousands of times what a sound pattern needs, so that a busy machine cannot reach it. */
    private static final Duration DEADLINE = Duration.ofSeconds(5);

    /** Java recurses for each repeat of a group, as in {@code (.|\n)*}, so a long reply needs a deep stack. */
    private static final long STACK_BYTES = 64L << 20;

    private static final Pattern PRICE = Pattern.compile("(?<![\\\\\\[])\\$ ?(?:\\d|\\\\d)");
    private static final Pattern TWO_PATTERNS = Pattern.compile("(?<!\\\\)/[\\s,;]++/");

    private static final ExecutorService SEARCHES = Executors.newCachedThreadPool(work -> {
        Thread thread = new Thread(null, work, "personaunit-pattern", STACK_BYTES);
        thread.setDaemon(true);
        return thread;
    });

    private PointPattern() {}

    public static boolean isPattern(String point) {
        return point.length() > 1 && point.startsWith("/") && point.endsWith("/");
    }

    /** Refuses a pattern that could not work, and a point that was meant to be one. */
    public static void check(String point) {
        if (point.matches("(?s)/.+/[gimsux]{1,4}")) {
            throw new IllegalArgumentException("has flags after its last slash. Remove them; case never matters.");
        }
        if (!isPattern(point)) {
            return;
        }
        if (PRICE.matcher(point).find()) {
            throw new IllegalArgumentException(
                    "could never match, since $ means the end of the text. For a price, write [$].");
        }
        if (TWO_PATTERNS.matcher(point).find()) {
            throw new IllegalArgumentException(
                    "looks like two patterns. Part them with a bar, or write [/] for a slash.");
        }
        if (point.contains("\b") || point.contains("\f")) {
            throw new IllegalArgumentException(
                    "holds a control character. In JSON, write each backslash twice, as in \\\\b.");
        }
        if (find(point, "").isPresent()) {
            throw new IllegalArgumentException("matches even an empty reply. Make it ask for some text.");
        }
    }

    /** Its first match in the text, in any case. */
    public static Optional<MatchResult> find(String point, String text) {
        return search(point, text, Stream::findFirst);
    }

    static List<MatchResult> findAll(String point, String text) {
        return search(point, text, Stream::toList);
    }

    private static <T> T search(String point, String text, Function<Stream<MatchResult>, T> taken) {
        Matcher matcher = compile(point).matcher(new Interruptible(text));
        Future<T> search = SEARCHES.submit(() -> taken.apply(matcher.results()));
        try {
            return search.get(DEADLINE.toMillis(), TimeUnit.MILLISECONDS);
        } catch (TimeoutException | ExecutionException e) {
            throw new IllegalArgumentException(
                    "could not finish its search within " + DEADLINE.toSeconds()
                            + " seconds. Simplify it: a repeat inside a repeat, as in (.*a)+, is the usual cause.",
                    e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalArgumentException("was interrupted.", e);
        } finally {
            search.cancel(true);
        }
    }

    private static Pattern compile(String point) {
        try {
            return Pattern.compile(
                    point.substring(1, point.length() - 1), Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CHARACTER_CLASS);
        } catch (PatternSyntaxException e) {
            throw new IllegalArgumentException(
                    "is not a valid regular expression: " + e.getDescription().replaceAll("\\p{Cc}", " ")
                            + ". Correct it, or put a backslash before a sign that is meant as text.",
                    e);
        }
    }

    /** A matcher ignores interrupts, so the text that it reads must notice them. */
    private record Interruptible(String text) implements CharSequence {
        @Override
        public char charAt(int index) {
            if (Thread.currentThread().isInterrupted()) {
                throw new CancellationException();
            }
            return text.charAt(index);
        }

        @Override
        public int length() {
            return text.length();
        }

        @Override
        public CharSequence subSequence(int start, int end) {
            return text.subSequence(start, end);
        }

        @Override
        public String toString() {
            return text;
        }
    }
}
