package dev.personaunit.tools.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.personaunit.datasets.Datasets;
import dev.personaunit.internal.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class ToolGoalsTest extends ToolFixture {
    private ToolGoals goals(String suite) {
        return new ToolGoals(options(), Optional.ofNullable(suite));
    }

    private void install(String name) throws IOException {
        suite("perg: {dataset: starter}");
        write(Folders.SUITES + "/" + name + ".yaml", Files.readString(module.resolve("s.yaml")));
        model = (who, prompt) -> "{\"preferences\": [\"I like steps.\"]}";
    }

    @Test
    void findsTheOnlySuiteFileOrTheOneThatIsNamed() throws IOException {
        assertThatThrownBy(() -> goals(null).propose(Map.of())).hasMessageContaining("needs one suite file");
        install("first");
        goals(null).propose(Map.of("export", " ", "sample", ""));
        install("second");

        assertThatThrownBy(() -> goals(null).propose(Map.of())).hasMessageContaining("Known: first, second");
        assertThatThrownBy(() -> goals("third").propose(Map.of())).hasMessageContaining("no suite file 'third'");
        goals("second").propose(Map.of());
        goals("s.yaml").propose(Map.of("export", "mine.csv"));

        assertThat(List.of(Folders.SUITES + "/first-proposed.csv", Folders.SUITES + "/second-proposed.csv", "mine.csv"))
                .allSatisfy(file -> assertThat(Datasets.questions(file, module)).hasSize(120));
    }

    @Test
    void exportsFromAJavaSuiteByItsName() {
        write("out/BotTest/claims.csv", "facts,task,quote,claim,label\nI knit.,t,wool,c,reasonable\n");
        write("out/other/claims.csv", "facts,task,quote,claim,label\nI row.,t,oars,c,reasonable\n");

        goals("BotTest").calibrate(Map.of("export", "a.csv"));
        goals(null).calibrate(Map.of("export", "b.csv", "from", "out/other"));

        assertThat(module.resolve("a.csv")).content(UTF_8).contains("wool");
        assertThat(module.resolve("b.csv")).content(UTF_8).contains("oars");
    }

    @Test
    void aFloorIsNeverIgnored() {
        assertThatThrownBy(() -> goals(null).calibrate(Map.of("minKappa", "0,7")))
                .hasMessageContaining("personaunit.minKappa is '0,7'");
        assertThatThrownBy(() -> goals(null).calibrate(Map.of("minKappa", "0.7", "export", "a.csv")))
                .hasMessageContaining("unchecked");
    }
}
