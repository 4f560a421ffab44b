package dev.personaunit.goal.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.personaunit.datasets.Datasets;
import dev.personaunit.goal.internal.calibrate.CalibrateGoal;
import dev.personaunit.goal.internal.propose.ProposeGoal;
import dev.personaunit.internal.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class OneSuiteGoalsTest extends GoalFixture {

    private void install(String name) throws IOException {
        suite("perg: {dataset: starter}");
        write(Folders.SUITES + "/" + name + ".yaml", Files.readString(module.resolve("s.yaml")));
        model = (who, prompt) -> "{\"preferences\": [\"I like steps.\"]}";
    }

    @Test
    void findsTheOnlySuiteFileOrTheOneThatIsNamed() throws IOException {
        assertThatThrownBy(() -> ProposeGoal.run(options(), Optional.empty(), Map.of()))
                .hasMessageContaining("There is no suite file");
        install("first");
        ProposeGoal.run(options(), Optional.empty(), Map.of("export", " ", "sample", ""));
        install("second");

        assertThatThrownBy(() -> ProposeGoal.run(options(), Optional.empty(), Map.of()))
                .hasMessageContaining("Known: first, second");
        assertThatThrownBy(() -> ProposeGoal.run(options(), Optional.of("third"), Map.of()))
                .hasMessageContaining("no suite file for 'third'");
        ProposeGoal.run(options(), Optional.of("second"), Map.of());
        ProposeGoal.run(options(), Optional.of("s.yaml"), Map.of("export", "mine.csv"));

        assertThat(List.of(Folders.SUITES + "/first-proposed.csv", Folders.SUITES + "/second-proposed.csv", "mine.csv"))
                .allSatisfy(file -> assertThat(Datasets.questions(file, module)).hasSize(120));
    }

    @Test
    void exportsFromAJavaSuiteByItsName() {
        write("out/BotTest/claims.csv", "facts,task,quote,claim,label\nI knit.,t,wool,c,reasonable\n");
        write("out/other/claims.csv", "facts,task,quote,claim,label\nI row.,t,oars,c,reasonable\n");

        CalibrateGoal.run(options(), Optional.of("BotTest"), Map.of("export", "a.csv"));
        CalibrateGoal.run(options(), Optional.empty(), Map.of("export", "b.csv", "from", "out/other"));

        assertThat(module.resolve("a.csv")).content(UTF_8).contains("wool");
        assertThat(module.resolve("b.csv")).content(UTF_8).contains("oars");
    }

    @Test
    void aFloorIsNeverIgnored() {
        assertThatThrownBy(() -> CalibrateGoal.run(options(), Optional.empty(), Map.of("minKappa", "0,7")))
                .hasMessageContaining("personaunit.minKappa is '0,7'");
        assertThatThrownBy(() ->
                        CalibrateGoal.run(options(), Optional.empty(), Map.of("minKappa", "0.7", "export", "a.csv")))
                .hasMessageContaining("unchecked");
    }
}
