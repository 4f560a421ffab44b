package dev.personaunit.internal;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.text.diff.CommandVisitor;
import org.apache.commons.text.diff.StringsComparator;

/** The difference between two lists of lines. */
public final class LineEdits {

    /** What became of a line. */
    public enum Kind {
        KEPT,
        REMOVED,
        ADDED
    }

    /** One line of either list. */
    public record Edit(Kind kind, String line) {}

    private LineEdits() {}

    /** Every line of both, in order. */
    public static List<Edit> between(List<String> before, List<String> after) {
        // Commons Text compares characters, so each distinct line stands as one.
        Map<String, Character> symbols = new HashMap<>();
        Stream.concat(before.stream(), after.stream())
                .forEach(line -> symbols.putIfAbsent(line, (char) symbols.size()));
        Function<List<String>, String> encode = text ->
                text.stream().map(line -> String.valueOf(symbols.get(line))).collect(Collectors.joining());
        Iterator<String> old = before.iterator();
        Iterator<String> now = after.iterator();
        List<Edit> edits = new ArrayList<>();
        new StringsComparator(encode.apply(before), encode.apply(after))
                .getScript()
                .visit(new CommandVisitor<>() {
                    @Override
                    public void visitDeleteCommand(Character symbol) {
                        edits.add(new Edit(Kind.REMOVED, old.next()));
                    }

                    @Override
                    public void visitInsertCommand(Character symbol) {
                        edits.add(new Edit(Kind.ADDED, now.next()));
                    }

                    @Override
                    public void visitKeepCommand(Character symbol) {
                        old.next();
                        edits.add(new Edit(Kind.KEPT, now.next()));
                    }
                });
        return edits;
    }
}
