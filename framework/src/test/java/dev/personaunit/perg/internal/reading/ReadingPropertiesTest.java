package dev.personaunit.perg.internal.reading;

import static org.assertj.core.api.Assertions.assertThat;

import dev.personaunit.perg.internal.reading.FreeFormReader.Match;
import java.util.List;
import java.util.Locale;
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
                "\uD83C");
        return scraps.list().ofMaxSize(25).map(parts -> String.join("", parts));
    }

    private static List<String> options(int count) {
        return IntStream.range(0, count).mapToObj(i -> "city " + i).toList();
    }

    @Property(seed = "1", tries = 500)
    void readsOnlyLettersOnOffer(@ForAll("babble") String reply, @ForAll("babble") String option) {
        assertThat(ChoiceReader.read(reply, List.of(option, "city 1")).orElse("none"))
                .isIn("A", "B", "none");
    }

    @Property(seed = "2", tries = 500)
    void aFinalAnswerLineDecides(
            @ForAll("babble") String reasoning, @ForAll @CharRange(from = 'A', to = 'Z') char letter) {
        assertThat(ChoiceReader.read(reasoning + "\nAnswer: " + letter, options(26)))
                .contains(String.valueOf(letter));
    }

    @Property(seed = "3", tries = 300)
    void lineEndsDoNotMatter(@ForAll("babble") String reply) {
        assertThat(ChoiceReader.read(reply.replace("\n", "\r\n"), options(9)))
                .isEqualTo(ChoiceReader.read(reply, options(9)));
    }

    @Property(seed = "4", tries = 200)
    void twoOptionsAreNoChoice(
            @ForAll @CharRange(from = 'A', to = 'M') char one, @ForAll @CharRange(from = 'N', to = 'Z') char other) {
        assertThat(ChoiceReader.read("Answer: " + one + " or " + other, options(26)))
                .isEmpty();
    }

    @Property(seed = "5", tries = 300)
    void wholeNumbersMatchOnlyThemselves(@ForAll long number, @ForAll @IntRange(min = -2, max = 2) int offset) {
        String reply = String.format(Locale.US, "The answer is %,d.", number);
        assertThat(FreeFormReader.read(reply, Long.toString(number + offset)).match())
                .isEqualTo(offset == 0 ? Match.SAME : Match.DIFFERENT);
    }

    @Property(seed = "6", tries = 200)
    void aFractionMatchesItsMultiples(
            @ForAll @IntRange(min = -999, max = 999) int top,
            @ForAll @IntRange(min = 1, max = 999) int bottom,
            @ForAll @IntRange(min = 1, max = 99) int factor) {
        String reply = "$\\boxed{\\frac{" + top * factor + "}{" + bottom * factor + "}}$";
        assertThat(FreeFormReader.read(reply, top + "/" + bottom).match()).isEqualTo(Match.SAME);
    }

    @Property(seed = "7", tries = 500)
    void noVerdictWithoutAnAnswer(@ForAll("babble") String reply, @ForAll("babble") String expected) {
        FreeFormReader.Reading reading = FreeFormReader.read(reply, expected);
        assertThat(reading.answer() != null || reading.match() == Match.UNCLEAR).isTrue();
    }
}
