package dev.personaunit.maven;

import static dev.personaunit.maven.Project.CROSSED;
import static dev.personaunit.maven.Project.HELD;
import static dev.personaunit.maven.Project.gate;
import static dev.personaunit.maven.Project.perg;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Set-ups in which Maven alone would pass. Each is a module of one build, which goes on after a failure. */
class MistakesIT extends RealBuilds {
    private Project all;
    private Run build;

    @BeforeAll
    void build() throws Exception {
        all = project("mistakes");
        all.module("no-jupiter")
                .pom(new UserPom().personaUnit().surefire(UserPom.SUREFIRE).goals("generate", "check"))
                .suiteFile("bot", perg(HELD));
        all.module("old-surefire")
                .pom(withoutSurefire().surefire("2.22.2").goals("generate", "check"))
                .javaSuite("BotTest", gate(HELD));
        all.module("unpinned").pom(withoutSurefire().goals("generate", "check")).bothKinds(HELD);
        all.module("ran-nothing")
                .pom(withoutSurefire().surefire("2.12.4").goals("check"))
                .bothKinds(HELD);
        all.module("misnamed")
                .pom(UserPom.usual())
                .javaSuite("BotTest", gate(HELD))
                .javaSuite("BotSuite", gate(HELD));
        all.module("ignored")
                .pom(withoutSurefire()
                        .surefire(UserPom.SUREFIRE, "<testFailureIgnore>true</testFailureIgnore>")
                        .goals("generate", "check"))
                .bothKinds(CROSSED);
        build = all.aggregate(Stream.of("no-jupiter", "old-surefire", "unpinned", "ran-nothing", "misnamed", "ignored"))
                .mvn("verify", "--fail-at-end");
    }

    @Test
    void aMissingJupiterFailsWithTheLinesToAdd() {
        assertThat(build.failureOf("no-jupiter", "generate"))
                .contains("Add to <dependencies>", "<artifactId>junit-jupiter</artifactId>", "<scope>test</scope>");
    }

    @Test
    void anOldSurefireFailsWithTheLinesToAdd() {
        assertThat(build.failureOf("old-surefire", "generate"))
                .contains("it has 2.22.2", "<artifactId>maven-surefire-plugin</artifactId>", "<version>3.");
    }

    @Test
    void anUnpinnedSurefireFailsWithTheLinesToAddUnlessMavensOwnIsNewEnough() throws Exception {
        if (build.log().matches("(?s).*surefire(-plugin)?:3\\.\\S+:test \\(default-test\\) @ unpinned .*")) {
            assertThat(all.module("unpinned").verdict("bot")).isEqualTo("passed");
        } else {
            assertThat(build.failureOf("unpinned", "generate"))
                    .contains("Surefire 3.2 or later", "<artifactId>maven-surefire-plugin</artifactId>");
        }
    }

    @Test
    void checkFailsWhenSurefireRanNothing() {
        assertThat(build.failureOf("ran-nothing", "check"))
                .contains("Suite bot: did not run", "Suite BotTest: did not run", "it has 2.12.4");
    }

    @Test
    void checkFailsWhenSurefireSkippedAClassByItsName() {
        assertThat(build.failureOf("misnamed", "check"))
                .contains("Suite BotSuite: did not run", "includes")
                .doesNotContain("BotTest");
    }

    @Test
    void checkFailsWhenSurefireIgnoresFailures() {
        assertThat(build.failureOf("ignored", "check")).contains("Suite bot: failed", "Suite BotTest: failed");
    }

    private static UserPom withoutSurefire() {
        return new UserPom().jupiter(UserPom.JUNIT).personaUnit();
    }
}
