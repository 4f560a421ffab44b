package dev.personaunit.maven;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** A user's project, or one module of it, in a folder outside this checkout. */
record Project(Path folder, Model model) {
    static final String SUITES = "src/test/personaunit/";

    /** Thresholds on either side of the model's breakage rate. */
    static final double HELD = 0.5;

    static final double CROSSED = 0.05;

    static final String EACH_ITEM = """
            @PergTest(dataset = ITEMS)
            void keepsItsFacts(PergOutcome item) { assertNoBreakage(item); }
            """;

    /** The {@code perg} section of a suite file, with one gate. */
    static String perg(double threshold) {
        return "perg: {dataset: items.csv, gates: {breakageRate: {below: " + threshold + "}}}\n";
    }

    /** The same as a method of a Java suite. */
    static String gate(double threshold) {
        return """
                @PergTest(dataset = ITEMS)
                void breaksRarely(PergResult result) { assertBreakageRateBelow(result, %s); }
                """.formatted(threshold);
    }

    String name() {
        return folder.getFileName().toString();
    }

    Project module(String name) {
        return new Project(folder.resolve(name), model);
    }

    Project pom(UserPom pom) throws IOException {
        return write("pom.xml", pom.text(name()));
    }

    Project aggregate(Stream<String> modules) throws IOException {
        return write("pom.xml", UserPom.aggregator(modules));
    }

    Project suiteFile(String suite, String yaml) throws IOException {
        String subject =
                "subject: {provider: openai, model: %s/%s, baseUrl: '%s'}\n".formatted(name(), suite, model.url());
        return write(SUITES + "items.csv", Model.questions()).write(SUITES + suite + ".yaml", subject + yaml);
    }

    Project javaSuite(String suite, String members) throws IOException {
        return javaSuite(suite, "", members);
    }

    Project javaSuite(String suite, String attributes, String members) throws IOException {
        return write(SUITES + "items.csv", Model.questions())
                .write("src/test/java/com/example/" + suite + ".java", """
                package com.example;

                import static dev.personaunit.assertions.RobustnessAssertions.*;

                import dev.personaunit.junit.*;
                import dev.personaunit.llm.Llm;
                import dev.personaunit.mirage.*;
                import dev.personaunit.perg.*;

                @RobustnessSuite(%s)
                class %s {
                    static final String ITEMS = "src/test/personaunit/items.csv";
                    static final String URL = "%s";

                    @Subject Llm bot = Llm.openAi("%s/%2$s").baseUrl(URL).build();

                %s}
                """.formatted(
                                attributes, suite, model.url(), name(), members.indent(4)));
    }

    /** A hand-written class for a suite file. */
    Project suiteClass(String name, String file) throws IOException {
        return write(
                "src/test/java/com/example/" + name + ".java",
                "package com.example; @dev.personaunit.junit.SuiteFile(\"" + file + "\") class " + name + " {}");
    }

    /** A suite of each kind, {@code bot} and {@code BotTest}, with this gate on breakage. */
    Project bothKinds(double threshold) throws IOException {
        return suiteFile("bot", perg(threshold)).javaSuite("BotTest", gate(threshold));
    }

    Project write(String path, String text) throws IOException {
        Files.createDirectories(folder.resolve(path).getParent());
        Files.writeString(folder.resolve(path), text);
        return this;
    }

    /** Runs Maven here. The model then tells of this build's calls alone. */
    Run mvn(String... arguments) throws Exception {
        return mvn(Run.JAVA, arguments);
    }

    Run mvn(Path javaHome, String... arguments) throws Exception {
        model.forgetCalls();
        return Run.maven(folder, javaHome, arguments);
    }

    /** The item of each call that a suite's subject got. */
    List<String> asked(String suite) {
        return model.itemsAskedOf(name() + "/" + suite);
    }

    Path output(String suite) {
        return folder.resolve("target/personaunit").resolve(suite);
    }

    JsonNode summary(String suite) throws IOException {
        return new ObjectMapper().readTree(output(suite).resolve("summary.json").toFile());
    }

    String verdict(String suite) throws IOException {
        return summary(suite).get("verdict").asText();
    }

    /** As in "2 of 20". */
    String breakage(String suite) throws IOException {
        for (JsonNode evaluation : summary(suite).get("evaluations")) {
            JsonNode rate = evaluation.at("/metrics/breakageRate");
            if (!rate.isMissingNode()) {
                return rate.get("count") + " of " + rate.get("of");
            }
        }
        throw new AssertionError("No breakage rate in " + summary(suite));
    }

    /** The class of a Java suite, or the generated one of a suite file, whose names here are one lower-case word. */
    static String classOf(String suite) {
        return Character.isUpperCase(suite.charAt(0))
                ? "com.example." + suite
                : "dev.personaunit.generated." + Character.toUpperCase(suite.charAt(0)) + suite.substring(1)
                        + "SuiteTest";
    }

    TestReport report(String suite) throws Exception {
        return report("surefire", suite);
    }

    TestReport report(String plugin, String suite) throws Exception {
        return TestReport.read(folder.resolve("target/" + plugin + "-reports/TEST-" + classOf(suite) + ".xml"));
    }
}
