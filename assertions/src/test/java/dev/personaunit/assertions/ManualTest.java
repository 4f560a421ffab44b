package dev.personaunit.assertions;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.tools.JavaCompiler;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Holds the manual to the code: its Java compiles, or is an excerpt of a file that does, and its links lead somewhere.
 */
class ManualTest {
    private static final Path ROOT = Path.of("..").toAbsolutePath().normalize();
    private static final Pattern JAVA = Pattern.compile("(?s)(?:<!-- from: (\\S+) -->\\s*)?```java\n(.*?)```");
    private static final Pattern LINK = Pattern.compile("]\\((?!https?:)([^)#\\s]*)(?:#([^)\\s]+))?\\)");

    /** What a sample may take for granted. */
    private static final String CONTEXT = """
            import static dev.personaunit.assertions.RobustnessAssertions.*;
            import dev.personaunit.datasets.*;
            import dev.personaunit.gate.*;
            import dev.personaunit.junit.*;
            import dev.personaunit.llm.*;
            import dev.personaunit.metric.*;
            import dev.personaunit.mirage.*;
            import dev.personaunit.perg.*;
            import dev.personaunit.scenarios.*;
            import dev.personaunit.stats.*;
            import dev.personaunit.subject.*;
            import dev.personaunit.suite.*;
            import java.nio.file.*;
            import java.time.*;
            import java.util.*;

            class Samples {
                interface Product {
                    String reply(String user, List<String> preferences, List<String> facts, String message);
                    String reply(String user, List<String> facts, String message);
                    String chat(String user, String message);
                    String complete(String text);
                    List<String> attributesOf(String user);
                    void forget(String user);
                }

                Product support, client, store;
                Assistant assistant, bot;
                Llm model, smallModel, otherLlm, judge;
                List<String> preferences, facts;
                String message;
                PergResult result;
            """;

    @TempDir
    Path classes;

    static List<Path> pages() throws IOException {
        try (Stream<Path> files = Files.walk(ROOT, 3)) {
            return files.map(ROOT::relativize)
                    .filter(file ->
                            file.toString().endsWith(".md") && !file.toString().contains("target"))
                    .sorted()
                    .toList();
        }
    }

    @Test
    void javaSamplesCompile() throws IOException {
        StringBuilder source = new StringBuilder(CONTEXT);
        int samples = 0;
        for (Path page : pages()) {
            for (Matcher sample = JAVA.matcher(read(page)); sample.find(); samples++) {
                String code = sample.group(2);
                if (sample.group(1) != null) {
                    assertThat(lines(read(Path.of(sample.group(1)))))
                            .as("%s", page)
                            .containsSubsequence(lines(code));
                } else if (code.matches("(?s)(@|(final )?class ).*")) {
                    source.append("class Sample%d { // %s\n%s}\n".formatted(samples, page, code));
                } else {
                    source.append("void sample%d() throws Exception { // %s\n%s}\n".formatted(samples, page, code));
                }
            }
        }
        Path file = Files.writeString(classes.resolve("Samples.java"), source + "}");
        ByteArrayOutputStream errors = new ByteArrayOutputStream();
        JavaCompiler javac = ToolProvider.getSystemJavaCompiler();

        int status = javac.run(
                null,
                errors,
                errors,
                "-proc:none",
                "-encoding",
                "UTF-8",
                "-cp",
                System.getProperty("java.class.path"),
                file.toString());

        assertThat(samples).isPositive();
        assertThat(status).as("%s", errors.toString(UTF_8)).isZero();
    }

    @ParameterizedTest
    @MethodSource("pages")
    void linksLeadSomewhere(Path page) throws IOException {
        for (Matcher link = LINK.matcher(read(page).replaceAll("(?s)```.*?```|`[^`\n]*`", "")); link.find(); ) {
            Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
            assertThat(ROOT.resolve(target)).exists();
            if (link.group(2) != null) {
                assertThat(read(target)
                                .lines()
                                .filter(line -> line.startsWith("#"))
                                .map(ManualTest::anchor))
                        .contains(link.group(2));
            }
        }
    }

    private static String anchor(String heading) {
        return heading.toLowerCase(Locale.ROOT).replaceAll("^#+ |[^\\w -]", "").replace(' ', '-');
    }

    private static List<String> lines(String code) {
        return code.lines()
                .map(String::strip)
                .filter(line -> !line.isEmpty() && !line.equals("// ..."))
                .toList();
    }

    private static String read(Path file) throws IOException {
        return Files.readString(ROOT.resolve(file)).replace("\r\n", "\n");
    }
}
