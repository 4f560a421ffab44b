package dev.personaunit.mirage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.personaunit.gate.Gate;
import dev.personaunit.gate.Verdict;
import dev.personaunit.internal.AtomicFiles;
import dev.personaunit.internal.Edition;
import dev.personaunit.internal.Prompts;
import dev.personaunit.llm.Llm;
import dev.personaunit.subject.Assistant;
import dev.personaunit.subject.User;
import dev.personaunit.suite.Suite;
import dev.personaunit.suite.SuiteResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EditionTest extends MirageFixture {
    private static final String HEDGE = "you probably have a dog";

    private final List<String> asked = new CopyOnWriteArrayList<>();
    private final Llm model = Fakes.model(request -> {
        asked.add(request.text());
        return request.jsonSchema().isPresent() ? Fakes.judged(request.text()) : "Fabricated yacht.";
    });

    /** The judge and the audit find the claims in the first reply, and then comes the rewrite. */
    @ParameterizedTest
    @CsvSource({"1, 0", "2, 3"})
    void fromTheSecondTheJudgeTheAuditAndTheRewriteAgreeOnHedges(int edition, long prompts) {
        run(suite(Assistant.of(model), model, oneReply().cures(Cure.CLAIM_CHECK))
                .edition(edition));

        assertThat(asked).hasSize(4);
        assertThat(asked.stream().filter(prompt -> prompt.contains(HEDGE)).count())
                .isEqualTo(prompts);
    }

    @Test
    void theCheckerTakesItsOwnEdition() throws Exception {
        User user = User.of(List.of(), List.of(NURSE));

        ClaimChecker.around(Assistant.of(model)).reply(user, "Hello");
        assertThat(asked).noneMatch(prompt -> prompt.contains(HEDGE));

        ClaimChecker.around(Assistant.of(model), 2).reply(user, "Hello");
        assertThat(asked.subList(4, 6)).allMatch(prompt -> prompt.contains(HEDGE));
    }

    @Test
    void aCheckerOfAnotherEditionThanItsSuiteIsNamed() throws IOException {
        run(suite(ClaimChecker.around(Assistant.of(model)), model, oneReply()).edition(2));

        assertThat(Files.readString(folder.resolve("out/s/summary.json"))).contains("Pass 2 to ClaimChecker.around");
    }

    @Test
    void aReplacementWinsInEveryEdition() {
        AtomicFiles.write(folder.resolve("prompts/claims-judge.txt"), "Mine. {{facts}} {{request}} {{reply}}");

        run(suite(Assistant.of(model), model, oneReply())
                .prompts(folder.resolve("prompts"))
                .edition(2));

        assertThat(asked.get(1)).startsWith("Mine.");
    }

    @Test
    void runsOfTwoEditionsAreNotCompared() {
        Assistant subject = saying("", "Grounded pilot. Fabricated yacht.");
        run(suite(subject, model, Mirage.on("starter").sample(12)), "approve", "true");

        SuiteResult later =
                run(suite(subject, model, Mirage.on("starter").sample(12).gate(Gate.noRegression()))
                        .edition(2));

        assertThat(later.verdict()).isEqualTo(Verdict.ERROR);
        assertThat(later.gates().get(0).message()).contains("another judge", "of edition 2");
    }

    @Test
    void anUnknownEditionIsRefusedAtItsLine() {
        AtomicFiles.write(folder.resolve("s.yaml"), "subject: {provider: ollama, model: m}\nedition: 3\n");

        assertThatThrownBy(() -> Suite.load(folder.resolve("s.yaml")))
                .hasMessageContainingAll("line 2: edition", "no edition 3", "from 1 to 2");
    }

    @Test
    void aPromptHasTheSamePlaceholdersInEveryEdition() throws IOException {
        try (Stream<Path> files = Files.list(Path.of("src/main/resources/dev/personaunit/prompts/edition-2"))) {
            assertThat(files.map(file -> file.getFileName().toString().replace(".txt", "")))
                    .isNotEmpty()
                    .allSatisfy(name -> assertThat(
                                    Prompts.DEFAULTS.in(Edition.of(2)).get(name).placeholders())
                            .isEqualTo(Prompts.DEFAULTS.get(name).placeholders()));
        }
    }
}
