package dev.personaunit.run.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.personaunit.internal.AtomicFiles;
import dev.personaunit.metric.internal.RunConditions;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each test writes the source that this file's classes might have had. */
class OwnCodeTest {
    private static final Runnable LAMBDA = () -> {};

    @TempDir
    Path module;

    static final class Strict {}

    record Within(double share) {}

    @Test
    void aClassIsKnownByItsOwnTokensAlone() {
        Map<String, String> approved = of(OwnCode.CHECKER, Strict.class, """
                String prompt = "Be kind.";
                static final class Strict { boolean ok() { return reply.equals("} // " + '}'); } }
                """);

        assertThat(approved)
                .containsOnlyKeys("checker class", "checker source")
                .containsEntry("checker class", "dev.personaunit.run.internal.OwnCodeTest.Strict")
                .doesNotContainValue(RunConditions.UNKNOWN);
        assertThat(of(OwnCode.CHECKER, Strict.class, """
                        /** Not the old class Strict { }. */
                        static final class Strict {\r
                            // It's exact.
                            boolean ok() {
                                return reply.equals("} // " + '}');
                            }
                        }
                        String prompt = "Be rude.";
                        """)).isEqualTo(approved);
        assertThat(of(OwnCode.CHECKER, Strict.class, """
                        static final class Strict { boolean ok() { return reply.equals("} // " + '}') || true; } }
                        """))
                .isNotEqualTo(approved)
                .doesNotContainValue(RunConditions.UNKNOWN);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "CHECKER|perg.checker((q, r) -> r.equals(MARK)).subject(u -> PROMPT);",
                "CHECKER|AnswerChecker mine = (q, r) -> r.equals(MARK); perg.checker(mine).subject(u -> PROMPT);",
                "CHECKER|perg.checker(new AnswerChecker() { int a = MARK; }); run(u -> PROMPT);",
                "JUDGE|suite.subject(u -> PROMPT).judge(Rules::MARK).build();",
                "JUDGE|@Judge Llm judge = r -> { return MARK; }; @Subject Llm subject = r -> PROMPT;",
                "JUDGE|@Judge Llm judge() { return r -> MARK; } @Subject Llm subject = r -> PROMPT;"
            })
    void aLambdaIsKnownByThePlaceWhereItIsWritten(OwnCode role, String source) {
        Map<String, String> approved = of(role, LAMBDA.getClass(), source);

        assertThat(approved).containsValue("dev.personaunit.run.internal.OwnCodeTest");
        assertThat(of(role, LAMBDA.getClass(), source.replace("PROMPT", "OTHER")))
                .isEqualTo(approved);
        assertThat(of(role, LAMBDA.getClass(), source.replace("MARK", "OTHER"))).isNotEqualTo(approved);
    }

    @Test
    void whatCannotBeSeenIsUnknown() {
        assertThat(OwnCode.CHECKER.conditions(Strict.class, module))
                .containsEntry("checker source", RunConditions.UNKNOWN);
        assertThat(of(OwnCode.CHECKER, Within.class, "record Within(double share) {}"))
                .containsEntry("checker state", RunConditions.UNKNOWN);
        assertThat(of(OwnCode.CHECKER, LAMBDA.getClass(), "a.checker((q, r) -> true); b.checker((q, r) -> false);"))
                .containsEntry("checker source", RunConditions.UNKNOWN)
                .containsEntry("checker state", RunConditions.UNKNOWN);
    }

    @Test
    void noNumberThatAJvmGivesOutIsKept() {
        Object proxy =
                Proxy.newProxyInstance(getClass().getClassLoader(), new Class<?>[] {Runnable.class}, (a, b, c) -> null);

        for (Object generated : new Object[] {proxy, LAMBDA, new Object() {}}) {
            assertThat(OwnCode.JUDGE.conditions(generated.getClass(), module).toString())
                    .doesNotContainPattern("\\d");
        }
    }

    private Map<String, String> of(OwnCode role, Class<?> type, String members) {
        AtomicFiles.write(
                module.resolve("src/test/java/dev/personaunit/run/internal/OwnCodeTest.java"),
                "class OwnCodeTest {\n" + members + "\n}");
        return role.conditions(type, module);
    }
}
