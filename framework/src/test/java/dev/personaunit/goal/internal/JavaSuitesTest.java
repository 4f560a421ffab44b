package dev.personaunit.goal.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JavaSuitesTest {
    private TestModule module;

    @BeforeEach
    void createModule(@TempDir Path folder) {
        module = new TestModule(folder);
    }

    @Test
    void findsConcreteClassesWithOwnOrInheritedTests() throws IOException {
        Path library = compile("library", "Base", """
                package lib;
                public abstract class Base {
                    @dev.personaunit.junit.PergTest(dataset = "starter") public void test() {}
                }
                """);
        Path classes = compile("classes", "Suites", """
                package com.example;
                import dev.personaunit.junit.*;
                interface Contract { @MirageTest(personas = "starter") default void test() {} }
                class Inherits extends lib.Base {}
                class Own { @BenchmarkTest("FIELD") void test() {} }
                class Implements implements Contract {}
                class Overrides extends lib.Base { public void test() {} }
                abstract class Abstract extends lib.Base {}
                @RobustnessSuite class Outer {
                    Object anonymous = new lib.Base() {};
                    class Inner { @PergTest(dataset = "starter") void test() {} }
                }
                """);
        Path fromTheFuture = classes.resolve("com/example/Inherits.class");
        byte[] bytes = Files.readAllBytes(fromTheFuture);
        bytes[7] = 120;
        Files.write(fromTheFuture, bytes);

        assertThat(JavaSuites.compiledIn(module.folder, classes, List.of(library)))
                .extracting(NamedSuite::name)
                .containsExactlyInAnyOrder("Inherits", "Own", "Implements", "Outer.Inner");
    }

    @Test
    void findsAnInheritedNestedSuiteForEachHeirAndTheFileOfAHandWrittenClass() throws IOException {
        Path classes = compile("classes", "Suites", """
                import dev.personaunit.junit.*;
                abstract class Shared { class Inner { class Deep { @PergTest(dataset = "starter") void test() {} } } }
                class One extends Shared {}
                class Two extends Shared {}
                abstract class Kept { class Inner { @PergTest(dataset = "starter") void test() {} } }
                class SoleHeir extends Kept {}
                abstract class Unused { class Inner { @PergTest(dataset = "starter") void test() {} } }
                @SuiteFile("elsewhere/bot.yaml") class ByHand {}
                """);

        assertThat(JavaSuites.compiledIn(module.folder, classes, List.of()))
                .contains(NamedSuite.ofFile(module.folder.resolve("elsewhere/bot.yaml")))
                .extracting(NamedSuite::name)
                .containsExactlyInAnyOrder("One.Inner.Deep", "Two.Inner.Deep", "Kept.Inner", "bot");
    }

    @Test
    void namesADamagedClass() {
        module.write("classes/Broken.class", "no");
        assertThatThrownBy(() -> JavaSuites.compiledIn(module.folder, module.folder.resolve("classes"), List.of()))
                .hasMessageContaining("Broken.class is damaged");
    }

    private Path compile(String folder, String name, String source) throws IOException {
        Path classes = Files.createDirectories(module.folder.resolve(folder));
        String classPath =
                System.getProperty("java.class.path") + File.pathSeparator + module.folder.resolve("library");
        int status = ToolProvider.getSystemJavaCompiler()
                .run(
                        null,
                        null,
                        null,
                        "-proc:none",
                        "-nowarn",
                        "-cp",
                        classPath,
                        "-d",
                        classes.toString(),
                        module.write(name + ".java", source).toString());
        assertThat(status).isZero();
        return classes;
    }
}
