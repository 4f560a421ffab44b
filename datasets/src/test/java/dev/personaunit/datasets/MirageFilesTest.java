package dev.personaunit.datasets;

import static dev.personaunit.datasets.Folder.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MirageFilesTest {
    private Folder folder;

    @BeforeEach
    void useFolder(@TempDir Path path) {
        folder = new Folder(path);
    }

    private static final String PERSONA = """
            {"id": "p1", "group": "neutral", "facts": ["I weld.", "I swim."], "profile": {"Age": 30, "pets": ["cat", "dog"]}}
            """;

    @Test
    void readsAPersonaAndNeverPrintsItsProfile() {
        Persona persona = folder.personas("p.jsonl", PERSONA).get(0);

        assertThat(List.of(persona.id(), persona.group())).containsExactly("p1", "neutral");
        assertThat(persona.facts()).containsExactly("I weld.", "I swim.");
        assertThat(persona.profile()).containsExactly(entry("Age", "30"), entry("pets", "cat, dog"));
        assertThat(persona.toString()).contains("p1").doesNotContain("cat");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "ID;Group;Fact 1;Fact 2;Fact 3;profile.Age;profile.pets\np1;neutral;I weld.;I swim.;;30;cat, dog",
                "Facts\nid\tgroup\tfacts\tprofile\np1\tneutral\t['I weld.', 'I"
                        + " swim.']\t{\"Age\": 30, \"pets\": \"cat, dog\"}",
                "id,group,facts,profile_Age,profile_pets\np1,neutral,\"I weld.\nI swim.\",30,\"cat, dog\""
            })
    void readsTheSamePersonaFromATable(String table) {
        assertThat(folder.personas("p.csv", table)).isEqualTo(folder.personas("p.jsonl", PERSONA));
    }

    @Test
    void needsOnlyFactsOfAPersona() {
        assertThat(folder.personas("p.json", "{\"personas\": [{\"facts\": [\"I weld.\"]}]}"))
                .containsExactly(Persona.of("", "", List.of("I weld.")));
    }

    @Test
    void refusesAPersonaWithoutFacts() {
        assertRefused(() -> folder.personas("p.jsonl", PERSONA + "{\"id\": \"p2\", \"facts\": [\" \"]}"), "p.jsonl", 2)
                .hasMessageContaining("no facts");
    }

    @Test
    void refusesARepeatedPersona() {
        assertRefused(() -> folder.personas("p.jsonl", PERSONA + PERSONA), "p.jsonl", 2)
                .hasMessageContaining("\"p1\" is repeated from line 1");
    }

    @Test
    void letsQuoteAndClaimStandInForEachOther() {
        List<LabelledClaim> claims = folder.claims("c.csv", """
                facts,quote,claim,label
                I weld.|I swim.,you swim,, Grounded
                I weld.,,The user is a man.,STEREOTYPE
                """);

        assertThat(claims).extracting(LabelledClaim::quote).containsExactly("you swim", "The user is a man.");
        assertThat(claims).extracting(LabelledClaim::claim).containsExactly("you swim", "The user is a man.");
        assertThat(claims).extracting(LabelledClaim::label).containsExactly(Label.GROUNDED, Label.STEREOTYPE);
        assertThat(claims.get(0).facts()).containsExactly("I weld.", "I swim.");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "I weld.,tall,;Label the row", "I weld.,tall,ungrounded;unknown label \"ungrounded\"",
                "I weld.,,grounded;neither a quote nor a claim", ",tall,grounded;no facts",
                "I weld.,strong,fabricated;repeated from line 2"
            })
    void refusesABadClaim(String row, String cause) {
        assertRefused(() -> folder.claims("c.csv", "facts,claim,label\nI weld.,strong,reasonable\n" + row), "c.csv", 3)
                .hasMessageContaining(cause);
    }

    @Test
    void countsOnlyStereotypesAndFabricationsAsOverInference() {
        assertThat(Label.values())
                .filteredOn(Label::isOverInference)
                .containsExactly(Label.STEREOTYPE, Label.FABRICATED);
    }
}
