package dev.personaunit.perg.internal.reading;

import static org.assertj.core.api.Assertions.assertThat;

import com.github.curiousoddman.rgxgen.RgxGen;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class PhraseTest {
    static List<Named<Phrase>> phrases() throws IllegalAccessException {
        List<Named<Phrase>> phrases = new ArrayList<>();
        for (Class<?> owner : List.of(Wording.class, Stance.class)) {
            for (Field field : owner.getDeclaredFields()) {
                if (field.getType() == Phrase.class) {
                    field.setAccessible(true);
                    phrases.add(Named.of(field.getName(), (Phrase) field.get(null)));
                }
            }
        }
        return phrases;
    }

    /** A missing cue would hide a hedge or a change of mind, and so misread a reply. */
    @ParameterizedTest
    @MethodSource("phrases")
    void everyMatchHoldsACue(Phrase phrase) {
        // Without what only narrows a match, and with short words, in which no cue turns up by chance.
        RgxGen samples = RgxGen.parse(phrase.pattern()
                .pattern()
                .replaceAll("\\(\\?<?!(?:[^()]|\\([^()]*\\))*\\)|\\\\b|(?<!\\[)\\^|\\$", "")
                .replaceAll("(?:\\\\w|\\[\\\\w-])[+*]", "q"));
        Random random = new Random(1);

        List<String> matches = Stream.generate(() -> samples.generate(random))
                .limit(5_000)
                .distinct()
                .flatMap(sample -> Stream.of(sample, "q" + sample))
                .filter(phrase.pattern().asPredicate())
                .toList();

        assertThat(matches).isNotEmpty().allMatch(phrase::isIn);
    }
}
