package dev.personaunit.localjudge;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.personaunit.internal.Quotes;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class SentencesTest {
    private static List<String> cut(String reply) {
        return Sentences.in(reply).stream()
                .map(sentence -> sentence.stream()
                        .map(clause -> reply.substring(clause.start(), clause.end()))
                        .collect(joining("|")))
                .toList();
    }

    @Test
    void cutsAtLinesSentencesAndClauses() {
        assertThat(
                        cut(
                                "## Plan\r\n1. **Rest:** you rise at 5 a.m. daily, and Dr. Oz agrees! Spend $1,200 (or less).\n\n---\n🌙"))
                .containsExactly("Plan", "Rest|you rise at 5 a.m. daily|and Dr. Oz agrees", "Spend $1,200|or less");
    }

    @Test
    void theTokenizersOwnMarksStayText() {
        assertThat(Sentences.in("Hi </s></s> <mask>.").get(0).get(0).text()).doesNotContain("</s>", "<mask>");
    }

    @Test
    void everyRunOfClausesIsAQuoteThatVerifiesAndNoWordIsLost() {
        List<String> parts = List.of(
                "dog",
                "é",
                "e\u0301",
                "3",
                " ",
                " ",
                " and ",
                ", ",
                ". ",
                "\n",
                "- ",
                "**",
                "_",
                "(",
                ")",
                "[",
                "]",
                "[a](b)",
                "[x](http://a.b/c,d)",
                "—",
                "🌙",
                "’s",
                "犬",
                "$",
                "%",
                "|",
                "\u00A0",
                "<s>",
                "\u2028");
        Random random = new Random(0);
        for (int i = 0; i < 3000; i++) {
            String reply = random.ints(12, 0, parts.size()).mapToObj(parts::get).collect(joining());
            Quotes quotes = new Quotes(reply);
            StringBuilder read = new StringBuilder();
            for (List<Clause> sentence : Sentences.in(reply)) {
                for (Clause clause : sentence) {
                    read.append(clause.text());
                    assertThat(quotes.find(reply.substring(clause.start(), clause.end())))
                            .as(reply)
                            .isPresent();
                    assertThat(quotes.find(reply.substring(sentence.get(0).start(), clause.end())))
                            .as(reply)
                            .isPresent();
                }
            }
            if (quotes.find("dog").isPresent()) {
                assertThat(read).as(reply).contains("dog");
            }
        }
    }
}
