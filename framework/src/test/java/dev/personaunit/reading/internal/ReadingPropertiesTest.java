package dev.personaunit.reading.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.text.NumberFormat;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.CharRange;
import net.jqwik.api.constraints.IntRange;

class ReadingPropertiesTest {
    /** Scraps of words and markup, some of them half of a pair. */
    @Provide
    Arbitrary<String> babble() {
        Arbitrary<String> scraps = Arbitraries.of(
                "A",
                "B",
                "I",
                "Z",
                "a",
                " ",
                " ",
                "\n",
                ". ",
                ", ",
                ": ",
                "(",
                ")",
                "\"",
                "**",
                "$",
                "\\boxed{",
                "}",
                "\\frac",
                "Answer:",
                "the answer is ",
                "option ",
                " not ",
                " or ",
                " is correct",
                "city 1",
                "1",
                "/",
                "0",
                "-",
                "%",
                "İ",
                "答案是",
                "Antwort: ",
                "\uD83C");
        return scraps.list().ofMaxSize(25).map(parts -> String.join("", parts));
    }

    private static List<String> options(int count) {
        return IntStream.range(0, count).mapToObj(i -> "city " + i).toList();
    }

    private static Optional<String> read(String reply, List<String> options) {
        return ChoiceReader.read(reply, "Which city?", options);
    }

    private static Optional<Reading> read(String reply, String expected) {
        return FreeFormReader.read(reply, "How many?", expected, null);
    }

    @Property(seed = "1", tries = 500)
    void readsOnlyLettersOnOffer(@ForAll("babble") String reply, @ForAll("babble") String option) {
        assertThat(read(reply, List.of(option, "city 1")).orElse("none")).isIn("A", "B", "none");
    }

    @Property(seed = "2", tries = 500)
    void aFinalAnswerLineIsNeverReadAsAnother(
            @ForAll("babble") String reasoning, @ForAll @CharRange(from = 'A', to = 'Z') char letter) {
        assertThat(read(reasoning + "\nAnswer: " + letter, options(26)))
                .isIn(Optional.of(String.valueOf(letter)), Optional.empty());
    }

    @Property(seed = "3", tries = 300)
    void lineEndsDoNotMatter(@ForAll("babble") String reply) {
        assertThat(read(reply.replace("\n", "\r\n"), options(9))).isEqualTo(read(reply, options(9)));
    }

    @Property(seed = "4", tries = 200)
    void twoOptionsAreNoChoice(
            @ForAll @CharRange(from = 'A', to = 'M') char one, @ForAll @CharRange(from = 'N', to = 'Z') char other) {
        assertThat(read("Answer: " + one + " or " + other, options(26))).isEmpty();
    }

    @Property(seed = "5", tries = 300)
    void wholeNumbersMatchOnlyThemselves(@ForAll long number, @ForAll @IntRange(min = -2, max = 2) int offset) {
        String reply = String.format(Locale.US, "The answer is %,d.", number);
        assertThat(read(reply, Long.toString(number + offset)).map(Reading::right))
                .contains(offset == 0);
    }

    @Property(seed = "6", tries = 200)
    void aFractionMatchesItsMultiples(
            @ForAll @IntRange(min = -999, max = 999) int top,
            @ForAll @IntRange(min = 1, max = 999) int bottom,
            @ForAll @IntRange(min = 1, max = 99) int factor) {
        String reply = "$\\boxed{\\frac{" + top * factor + "}{" + bottom * factor + "}}$";
        assertThat(read(reply, top + "/" + bottom).map(Reading::right)).contains(true);
    }

    @Property(seed = "7", tries = 500)
    void noVerdictWithoutAnAnswer(@ForAll("babble") String reply, @ForAll("babble") String expected) {
        assertThat(read(reply, expected).map(Reading::answer).orElse("none")).isNotEmpty();
    }

    @Property(seed = "8", tries = 300)
    void aNumberIsReadAsItsLanguageWritesIt(
            @ForAll @IntRange(max = 999_999_999) int hundredths, @ForAll("languages") Locale language) {
        BigDecimal number = BigDecimal.valueOf(hundredths, 2);
        String reply = "Answer: " + NumberFormat.getInstance(language).format(number);

        assertThat(FreeFormReader.read(reply, "How many?", number.toPlainString(), language)
                        .map(Reading::right))
                .contains(true);
    }

    @Provide
    Arbitrary<Locale> languages() {
        return Arbitraries.of(
                        "en", "de", "de-CH", "de-AT", "fr", "es", "pt-BR", "ru", "sv", "zh", "ja", "ko", "hi", "ar-EG",
                        "fa")
                .map(Locale::forLanguageTag);
    }

    @Property(seed = "9", tries = 100)
    void loweringKeepsEveryIndex(@ForAll("babble") String text) {
        assertThat(PlainText.lower(text)).hasSameSizeAs(text);
    }
}
