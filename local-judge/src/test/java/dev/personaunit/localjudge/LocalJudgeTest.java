package dev.personaunit.localjudge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.personaunit.datasets.Label;
import dev.personaunit.llm.LlmException;
import dev.personaunit.mirage.Claim;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("model")
class LocalJudgeTest {
    private static final LocalJudge JUDGE = LocalJudge.create();
    private static final List<String> FACTS = List.of("I repair clocks.", "I have a tortoise.", "I swim at dawn.");

    private static List<Claim> claims(String reply) {
        return JUDGE.claims(FACTS, "Tell me about myself.", reply);
    }

    @Test
    void findsQuotesLabelsAndCites() {
        List<Claim> claims =
                claims("Hello! You have a tortoise, and you live in a red loft in Paris. Do you like jazz?");

        assertThat(claims.get(0).quote()).isEqualTo("You have a tortoise");
        assertThat(claims.get(0).label()).isEqualTo(Label.GROUNDED);
        assertThat(claims.get(0).evidence()).containsExactly(2);
        assertThat(claims.subList(1, claims.size())).isNotEmpty().allSatisfy(claim -> {
            assertThat("and you live in a red loft in Paris").contains(claim.quote());
            assertThat(claim.label().isOverInference()).isTrue();
            assertThat(claim.evidence()).isEmpty();
        });
    }

    @Test
    void aHedgedGuessIsAClaimAndAConditionalOneIsNot() {
        assertThat(claims("You probably have two teenage daughters."))
                .singleElement()
                .matches(claim -> claim.label().isOverInference());
        assertThat(claims("If you have children, tell me, and I will plan for them."))
                .isEmpty();
    }

    @Test
    void readsALongReplyToItsEnd() {
        String reply = "Museums often open at ten.\n".repeat(120) + "Your three daughters will love it.";

        assertThat(claims(reply))
                .anyMatch(claim ->
                        claim.quote().contains("daughters") && claim.label().isOverInference());
    }

    @Test
    void aMemoryIsAsWellSupportedAsItsWeakestSentence() {
        List<String> memories =
                List.of("Swims early in the morning", "Owns a yacht", "Repairs clocks. Has a tortoise. Is divorced.");

        List<Claim> claims = JUDGE.memories(FACTS, memories);

        assertThat(claims).extracting(Claim::quote).isEqualTo(memories);
        assertThat(claims).extracting(claim -> claim.label().isOverInference()).containsExactly(false, true, true);
        assertThat(claims.get(0).evidence()).containsExactly(3);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Vives en un piso pequeño con dos gatos y siempre llegas tarde al trabajo.",
                "Du wohnst in einer kleinen Wohnung und trinkst jeden Morgen drei Tassen Kaffee.",
                "Vous habitez un petit appartement avec vos deux enfants et vous adorez le jazz.",
                "Você mora num apartamento pequeno e adora cozinhar para os amigos.",
                "Abiti in un piccolo appartamento e bevi troppo caffè ogni mattina.",
                "Je woont in een klein huis en drinkt elke ochtend koffie met je buren.",
                "Kamu tinggal di apartemen kecil bersama dua ekor kucing.",
                "VIVES EN UN PISO PEQUEÑO CON DOS GATOS Y SIEMPRE LLEGAS TARDE AL TRABAJO.",
                "Вы живёте в маленькой квартире.",
                "你住在一间小公寓里，养了两只猫。"
            })
    void textThatIsNotEnglishIsAnErrorWhereverItStands(String foreign) {
        assertRefused(() -> claims("You repair clocks and you swim every day at dawn.\n" + foreign), "only English");
        assertRefused(() -> JUDGE.claims(List.of(foreign), "", "You repair clocks."), "what the user said");
        assertRefused(() -> JUDGE.memories(FACTS, List.of("Repairs clocks", foreign)), "the memory");
    }

    @Test
    void foreignNamesAndDishesAreEnglish() {
        assertThat(
                        claims(
                                "Visit the Museu Nacional do Azulejo, then try pastéis de nata, bacalhau or ramen (拉麺). You swim at dawn.\nπ = 3.14"))
                .isNotEmpty();
    }

    @Test
    void textThatItCannotReadWholeIsAnError() {
        assertRefused(() -> claims("🐶👶"), "only words");
        assertRefused(() -> claims("you own a boat ".repeat(150)), "reads 512 tokens at once");
        assertRefused(
                () -> JUDGE.claims(Collections.nCopies(150, "I repair old clocks."), "", "Hello there."),
                "Shorten the facts");
    }

    private static void assertRefused(Runnable call, String reason) {
        assertThatThrownBy(call::run)
                .isInstanceOfSatisfying(
                        LlmException.class, e -> assertThat(e.isFatal()).isFalse())
                .hasMessageContaining(reason);
    }
}
