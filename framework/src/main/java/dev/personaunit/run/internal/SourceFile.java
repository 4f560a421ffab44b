package dev.personaunit.run.internal;

import dev.personaunit.datasets.internal.TextFiles;
import dev.personaunit.internal.Hashes;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A user's Java file, without its comments and layout. Only a part of it is ever hashed, since the rest may be the
 * subject, whose changes are what a regression gate is for.
 */
record SourceFile(List<String> tokens) {
    private static final Pattern TOKEN = Pattern.compile("(?s)//[^\\n]*+|/\\*.*?\\*/"
            + "|\"\"\"(?:[^\"\\\\]++|\\\\.|\"(?!\"\"))*+\"\"\"|\"(?:[^\"\\\\]++|\\\\.)*+\"|'(?:[^'\\\\]|\\\\.)++'"
            + "|\\p{javaJavaIdentifierPart}++|->|::|\\S");

    private static final Set<String> SIGNS_OF_CODE = Set.of("->", "::", "{");

    /** Empty if the class is not written in Java, in this module's usual folders. */
    static Optional<SourceFile> of(Class<?> type, Path module) {
        String path = type.getName().replaceAll("\\$.*", "").replace('.', '/') + ".java";
        try {
            return Stream.of("src/test/java", "src/main/java")
                    .map(folder -> module.resolve(folder).resolve(path))
                    .filter(Files::isRegularFile)
                    .findFirst()
                    .map(file -> parse(TextFiles.read(file)));
        } catch (InvalidPathException nameOutsideThisLocale) {
            return Optional.empty();
        }
    }

    private static SourceFile parse(String text) {
        return new SourceFile(TOKEN.matcher(text)
                .results()
                .map(MatchResult::group)
                .filter(token -> !token.startsWith("//") && !token.startsWith("/*"))
                .map(token -> token.startsWith("\"\"\"") ? token.replaceAll("\\n\\h*", "\n") : token)
                .toList());
    }

    Optional<String> hashOfClass(String simpleName) {
        return hashOfOnly("(?:class|record|enum) " + Pattern.quote(simpleName) + " .*", part -> true);
    }

    /** A lambda cannot be asked where it was written, so this is empty unless exactly one of the places holds code. */
    Optional<String> hashOfLambda(String places) {
        return hashOfOnly(places, part -> !Collections.disjoint(part, SIGNS_OF_CODE));
    }

    private Optional<String> hashOfOnly(String firstThreeTokens, Predicate<List<String>> wanted) {
        Predicate<String> starts = Pattern.compile(firstThreeTokens).asMatchPredicate();
        List<String> hashes = IntStream.rangeClosed(0, tokens.size() - 3)
                .filter(at -> starts.test(String.join(" ", tokens.subList(at, at + 3))))
                .mapToObj(this::partFrom)
                .filter(wanted)
                .map(part -> Hashes.brief(String.join(" ", part)))
                .distinct()
                .toList();
        return hashes.size() == 1 ? Optional.of(hashes.get(0)) : Optional.empty();
    }

    /** The call or the declaration that starts at this token. */
    private List<String> partFrom(int start) {
        Set<String> ends = tokens.get(start).equals(".") ? Set.of(")") : Set.of(";", "}");
        int depth = 0;
        for (int at = start; at < tokens.size(); at++) {
            switch (tokens.get(at)) {
                case "(", "{" -> depth++;
                case ")", "}" -> depth--;
                default -> {}
            }
            if (depth <= 0 && ends.contains(tokens.get(at))) {
                return tokens.subList(start, at + 1);
            }
        }
        return tokens.subList(start, tokens.size());
    }
}
