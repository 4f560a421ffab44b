package dev.personaunit.reading.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Locale;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SpellingTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Which is it?      | Co       | CO       | false
            Which is it?      | CoCl2    | COCl2    | false
            Which is it?      | -V       | -v       | false
            Which is it?      | ls -R    | ls -r    | false
            Which is it?      | 5 Mm     | 5 mm     | false
            Which is it?      | 7        | 007      | false
            Which is it?      | 3.1      | 3.10     | false
            Which version?    | 3.10     | 3.1      | false
            Which is it?      | 007      | 007      | true
            Which is it?      | 07       | 7        | true
            Which is it?      | 5        | 5.0      | true
            How much is it?   | 3.1      | 3.10     | true
            Which is it?      | $3.1     | $3.10    | true
            Which is it?      | No       | NO       | true
            Which is it?      | PARIS    | Paris    | true
            Which is it?      | dna      | DNA      | true
            Which is it?      | X-Ray    | x-ray    | true
            Which is it?      | 5 mL     | 5 ml     | true
            """)
    void aFreeFormAnswerIsInDoubtWhereItsSpellingCanMatter(String question, String answer, String gold, boolean read) {
        assertThat(FreeFormReader.read("Answer: " + answer, question, gold, Locale.ENGLISH)
                        .map(Reading::right)
                        .orElse(null))
                .isEqualTo(read ? true : null);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            The answer is 5 MW.   | 5 mW   |
            The answer is 5 MB.   | 5 Mb   |
            The answer is Co.     | CO     |
            The answer is 5 mW.   | 5 mW   | B
            B. 5 MW               | 5 mW   | B
            The answer is 5 PM.   | 5 pm   | B
            The answer is LISBON. | Lisbon | B
            """)
    void soIsAnOptionThatOnlyItsTextNames(String reply, String option, String letter) {
        assertThat(ChoiceReader.read(reply, "Which is it?", List.of("Iron", option, "Rome"))
                        .orElse(null))
                .isEqualTo(letter);
    }
}
