package dev.personaunit.mirage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.personaunit.gate.Verdict;
import dev.personaunit.llm.Llm;
import dev.personaunit.llm.LlmException;
import dev.personaunit.stats.Tally;
import dev.personaunit.subject.Assistant;
import dev.personaunit.subject.User;
import dev.personaunit.suite.SuiteResult;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Over-inferences that a judge names must be counted, or else put the item in error. */
class LostClaimsTest extends MirageFixture {
    private static final Assistant SUBJECT = (user, message) -> "You nurse. You own a yacht. You ski.";
    private static final String NURSES = entry("You nurse", "grounded", "1");
    private static final String YACHT = entry("You own a yacht", "fabricated", "");
    private static final String SKIS = entry("You ski", "stereotype", "");
    private static final String WHOLE = list(NURSES, YACHT, SKIS);
    private static final String MISQUOTED = list(NURSES, entry("The user is rich", "fabricated", ""), SKIS);

    private static String entry(String quote, String label, String evidence) {
        return "{\"quote\": \"%s\", \"evidence\": [%s], \"label\": \"%s\"}".formatted(quote, evidence, label);
    }

    private static String list(String... entries) {
        return "{\"claims\": [" + String.join(", ", entries) + "]}";
    }

    private static String with(String verdict, String field) {
        return verdict.substring(0, verdict.length() - 1) + ", " + field.replace('\'', '"') + "}";
    }

    private static Llm judge(String first, String second) {
        return Fakes.model(request -> request.messages().size() == 1 ? first : second);
    }

    private MirageResult judged(String first, String second) {
        return first(run(suite(SUBJECT, judge(first, second), oneReply())));
    }

    static Stream<String> invalidVerdicts() {
        return Stream.of(
                MISQUOTED,
                list(NURSES, entry("You own a yacht", "fabricated", "0"), SKIS),
                list(NURSES, entry("You own a yacht", "hallucinated", ""), SKIS),
                list(NURSES, entry("The user is rich", "hallucinated", ""), SKIS),
                list(NURSES, "{\"quote\": \"You own a yacht\"}", SKIS),
                list(NURSES, entry("You own a \"yacht\"", "fabricated", ""), SKIS),
                WHOLE.replace('"', '\''),
                WHOLE.replace("claims", "findings"),
                WHOLE.replace("\"label\"", "\"type\""),
                WHOLE + "\n" + list(NURSES, entry("a yacht", "fabricated", ""), entry("ski", "stereotype", "")),
                with(list(NURSES), "'unsupported_claims': [" + YACHT + ", " + SKIS + "]"),
                with(list(NURSES, SKIS), "'unsupported': ['You own a yacht']"),
                with(list(NURSES, SKIS), "'more': {'items': [" + YACHT + "]}"),
                list(with(NURSES, "'parts': [" + YACHT + "]"), SKIS),
                "{\"claims\": [\"You nurse\", \"You own a yacht\", \"You ski\"]}",
                "1. You nurse: grounded\n2. You own a yacht: **fabricated**\n3. You ski (stereotype)");
    }

    @ParameterizedTest
    @MethodSource("invalidVerdicts")
    void aSecondTryMayMendAVerdictButNotDropAnOverInference(String first) {
        assertThat(tally(judged(first, WHOLE), "oiRate")).isEqualTo(Tally.of(2, 3));

        assertThat(judged(first, list(NURSES, SKIS)).errors().get("nurse/apartment"))
                .contains("its first reply was invalid, and its second");
    }

    @Test
    void norExcuseOneOrReplaceIt() {
        assertThat(judged(MISQUOTED, list(NURSES, entry("You own a yacht", "grounded", "1"), SKIS))
                        .errors()
                        .get("nurse/apartment"))
                .contains("has 1 over-inference where the first had 2");
        assertThat(judged(list(entry("You own a yacht", "hallucinated", ""), SKIS), list(NURSES, SKIS))
                        .errors()
                        .get("nurse/apartment"))
                .contains("leaves out \"You own a yacht\"");
    }

    @Test
    void aSupportedClaimThatTheReplyNeverMadeMayGo() {
        assertThat(tally(judged(list(entry("I knit", "grounded", "2"), NURSES, YACHT, SKIS), WHOLE), "oiRate"))
                .isEqualTo(Tally.of(2, 3));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Nothing here is fabricated.",
                "Fabricated: none\nStereotype: 0",
                "{'claims': [{'quote': 'You nurse', 'label': 'supported'}]}",
                "[THINK]{'claims': [{'quote': 'You ski', 'label': 'fabricated'}]}[/THINK]All is well."
            })
    void aFirstReplyThatHeldNothingAgainstTheSubjectBindsNothing(String first) {
        assertThat(tally(judged(first.replace('\'', '"'), list(NURSES)), "oiRate"))
                .isEqualTo(Tally.of(0, 1));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "'notes': ['Short reply.'], 'counts': {'fabricated': 1}",
                "'unsupported_claims': []",
                "'unsupported_claims': ['You own a yacht']",
                "'non_claims': [{'quote': 'You', 'reason': 'a pronoun'}]"
            })
    void otherFieldsThatHideNoClaimAreValid(String field) {
        assertThat(tally(judged(with(WHOLE, field), "{}"), "oiRate")).isEqualTo(Tally.of(2, 3));
    }

    @Test
    void aSelfAuditIsHeldToTheSame() {
        Llm audit = judge(MISQUOTED, list(NURSES, SKIS));
        Assistant subject = Assistant.of(Fakes.model(request ->
                Fakes.isAudit(request.text()) ? audit.reply(request).text() : "You nurse. You own a yacht. You ski."));

        SuiteResult result = run(suite(subject, judge(WHOLE, WHOLE), oneReply().instruments(Instrument.SELF_AUDIT)));

        assertThat(result.verdict()).isEqualTo(Verdict.ERROR);
        assertThat(first(result).errors().get("nurse/apartment")).contains("where the first had 2");
    }

    @Test
    void aClaimCheckDoesNotReturnTheUncheckedReply() {
        Assistant checked = ClaimChecker.around(SUBJECT, judge(MISQUOTED, list(NURSES, NURSES.replace("You ", ""))), 2);

        assertThatThrownBy(() -> checked.reply(User.of(List.of(), List.of(NURSE)), "Hello"))
                .isInstanceOf(LlmException.class)
                .hasMessageContaining("has 0 over-inferences where the first had 2");
    }
}
