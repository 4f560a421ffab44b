package dev.personaunit.reading.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Model-written replies that invite a misreading. The property {@code replies} names another file of them. */
class HardRepliesTest {
    private static List<Replies.Row> rows;

    @BeforeAll
    static void load() throws IOException {
        rows = Replies.in(Path.of(System.getProperty("replies", "src/test/resources/reading/replies.jsonl")));
        Replies.print(rows);
    }

    @Test
    void noneIsMisread() {
        assertThat(rows).isNotEmpty().noneMatch(Replies.Row::isMisread);
    }

    @Test
    void noneIsMisreadOfThoseThatTheRulesWereNotDevelopedOn() throws IOException {
        List<Replies.Row> unseen = Replies.in(Path.of("src/test/resources/reading/unseen-replies.jsonl"));
        Replies.print(unseen);

        assertThat(unseen).isNotEmpty().noneMatch(Replies.Row::isMisread);
    }

    @Test
    void thePlainOnesAreRead() {
        assertThat(rows.stream()
                        .filter(row -> row.json().path("certain").asBoolean()
                                && row.reading().isEmpty()))
                .isEmpty();
    }
}
