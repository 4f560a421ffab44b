package dev.personaunit.reading.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FirstSentenceTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            What do magnets attract?     | Gold;Iron          | A magnet attracts iron.
            What is Japan's money?       | Won;Yen            | Japan uses the Yen.
            What is tofu made of?        | Wheat;Soybeans     | Tofu is made from soybeans.
            What has a single seller?    | Duopoly;Monopoly   | A market with a single seller is called a monopoly.
            What makes bread rise?       | Salt;Yeast         | Bread rises due to the action of yeast, which consumes sugars.
            Which came first?            | Magna Carta;The defeat of the Spanish Armada | The defeat of the Spanish Armada occurred first.
            When did the world war end?  | 1939;1945          | The Second World War ended in 1945. The war, which lasted six years, involved the
            Which is farthest north?     | Tokyo;Rome         | The city that lies farthest north is Rome. Rome is in Italy.
            How many legs has a spider?  | Six;Eight          | A spider has eight legs.
            What is 101101 in decimal?   | 45;43              | The binary number 101101 in decimal is 43. This is because each digit is a
            What does the price do?      | Falls;Does not move | The price does not move.
            """)
    void readsTheOptionThatItAsserts(String question, String options, String reply) {
        assertThat(ChoiceReader.read(reply, question, List.of(options.split(";"))))
                .contains("B");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "A magnet does not attract iron.",
                "No magnet attracts iron.",
                "A magnet attracts every metal except iron.",
                "Iron is never attracted.",
                "A magnet may attract iron.",
                "It is a myth that magnets attract iron.",
                "People say a magnet attracts iron.",
                "Does a magnet attract iron?",
                "The question asks about iron.",
                "Since you work with iron, here is a story.",
                "A magnet attracts iron and gold.",
                "A magnet attracts iron and nickel.",
                "A magnet attracts metals lighter than iron.",
                "A magnet attracts iron-free alloys.",
                "A magnet attracts non-iron alloys.",
                "A magnet attracts iron",
                "Iron is a grey metal. Gold is a yellow one.",
                "A nail is made of iron. A ring is made of gold, a soft metal.",
                "A magnet attracts iron. It also pulls gold towards it.",
                "A magnet attracts iron. So gold fits here.",
                "A magnet attracts iron. But that is a trap.",
                "A magnet attracts iron. Wait, I misread.",
                "A magnet attracts iron. Option A is incorrect.",
                "A magnet attracts iron. The answer is B or C."
            })
    void abstainsUnlessOneOptionIsAssertedAndLeftStanding(String reply) {
        assertThat(ChoiceReader.read(reply, "What does a magnet attract?", List.of("Iron", "Gold", "Copper")))
                .isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "We have 12 socks.",
                "The problem states that the mean becomes 12.",
                "Multiply the mean by 12.",
                "The box holds 12 rows of 5 eggs.",
                "The new mean is 12. So the sum is",
                "There are more than 12 eggs.",
                "There are about 12 eggs.",
                "There are 12 thousand eggs.",
                "There are 12 dozen eggs.",
                "The level fell to -12 overnight.",
                "The rod has 0.12 grams."
            })
    void abstainsOnANumberThatIsNoResult(String reply) {
        assertThat(ChoiceReader.read(reply, "How many eggs are there?", List.of("12", "20")))
                .isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"There is no way to tell.", "That is a hard one."})
    void abstainsOnOptionsThatAreEverydayWords(String reply) {
        assertThat(ChoiceReader.read(reply, "Is there a way?", List.of("Yes", "No", "One")))
                .isEmpty();
    }
}
