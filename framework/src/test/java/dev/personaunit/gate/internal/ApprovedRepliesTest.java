package dev.personaunit.gate.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ApprovedRepliesTest {
    private final ApprovedReplies replies = ApprovedReplies.beside(Path.of("approved", "Bot.v2.json"));

    @Test
    void everyEvaluationHasAFileOfItsOwnInTheFolderOnAnyFileSystem() {
        Stream<String> ids = Stream.of("a-b", "a-B", "a/b", "a:b", "../a", "語", "日", "a".repeat(300), "a".repeat(301));

        assertThat(ids.map(id -> replies.nameOf(id).toLowerCase(Locale.ROOT)))
                .doesNotHaveDuplicates()
                .contains("bot.v2.replies/a-b.txt")
                .allMatch(name -> name.matches("bot\\.v2\\.replies/[a-z0-9-]{1,100}\\.txt"));
    }
}
