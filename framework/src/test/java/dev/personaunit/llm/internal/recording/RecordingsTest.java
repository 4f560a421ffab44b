package dev.personaunit.llm.internal.recording;

import static dev.personaunit.llm.Message.assistant;
import static dev.personaunit.llm.Message.system;
import static dev.personaunit.llm.Message.user;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.personaunit.PersonaUnitException;
import dev.personaunit.llm.LlmReply;
import dev.personaunit.llm.LlmRequest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RecordingsTest {
    private static final LlmRequest HELLO = LlmRequest.of(system("Be kind.\nBe brief."), user("Hello"));

    @TempDir
    Path folder;

    private Recordings recordings;

    @BeforeEach
    void open() {
        recordings = new Recordings(folder);
    }

    @Test
    void theFileAndItsNameAreFixed() {
        String key = save(
                HELLO, LlmReply.of("Hi\n").withFinish(LlmReply.Finish.CUT_OFF).withTokens(7, 2));

        assertThat(key).isEqualTo("f7cefc8c2e15a673eadcd4193eac8df6");
        assertThat(file(key)).content().isEqualTo("""
                {
                  "formatVersion" : 1,
                  "fingerprint" : "m",
                  "repeat" : 0,
                  "request" : {
                    "messages" : [
                      {
                        "role" : "system",
                        "text" : [
                          "Be kind.",
                          "Be brief."
                        ]
                      },
                      {
                        "role" : "user",
                        "text" : "Hello"
                      }
                    ]
                  },
                  "reply" : {
                    "text" : [
                      "Hi",
                      ""
                    ],
                    "finish" : "cut_off",
                    "inputTokens" : 7,
                    "outputTokens" : 2
                  }
                }
                """);
        assertThat(find(key).orElseThrow())
                .extracting(LlmReply::finish, LlmReply::inputTokens, LlmReply::outputTokens)
                .containsExactly(LlmReply.Finish.CUT_OFF, 7L, 2L);
    }

    @Test
    void theKeyCoversAllThatShapesAnAnswer() {
        LlmRequest ab = LlmRequest.of(user("ab"));
        assertThat(List.of(
                        key("m", ab, 0),
                        key("m", ab, 1),
                        key("n", ab, 0),
                        key("m", ab.withJsonSchema("{}"), 0),
                        key("m", LlmRequest.of(assistant("ab")), 0),
                        key("m", LlmRequest.of(user("a"), user("b")), 0),
                        key("m", LlmRequest.of(user("?")), 0),
                        key("m", LlmRequest.of(user("\uD83C")), 0),
                        key("m", LlmRequest.of(user("\\ud83c")), 0)))
                .doesNotHaveDuplicates();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "\n", "a\r\nb\r", "\uD83C", "\\\uDF75\n\uD83C\uDF75", "\0\u2028\"", "x\n=======\n}"})
    void repliesComeBackExactly(String text) {
        assertThat(find(save(HELLO, LlmReply.of(text))).orElseThrow().text()).isEqualTo(text);
    }

    @Test
    void aCrlfCheckoutReplaysAndRecordsTheSameBytes() throws IOException {
        String key = save(HELLO, LlmReply.of("a\nb"));
        String stored = Files.readString(file(key));
        Files.writeString(file(key), stored.replace("\n", "\r\n"));

        assertThat(find(key).orElseThrow().text()).isEqualTo("a\nb");
        assertThat(save(LlmRequest.of(system("Be kind.\r\nBe brief."), user("Hello")), LlmReply.of("a\nb")))
                .isEqualTo(key);
        assertThat(file(key)).content().isEqualTo(stored);
    }

    @Test
    void aFileTornAtAnyByteIsAMiss() throws IOException {
        String key = save(HELLO, LlmReply.of("thé\n}"));
        byte[] whole = Files.readAllBytes(file(key));
        for (int length = 0; length < whole.length - 1; length++) {
            Files.write(file(key), Arrays.copyOf(whole, length));
            assertThat(find(key)).as("%d bytes", length).isEmpty();
        }
        Files.write(file(key), new byte[whole.length]);
        assertThat(explainMiss("m", HELLO, 0)).contains(key, "cut short");
    }

    @Test
    void aConflictedNewerOrDamagedFileIsRefusedByNameAndKept() throws IOException {
        String key = save(HELLO, LlmReply.of("Hi"));
        String whole = Files.readString(file(key));

        assertRefused(key, whole.replace("  \"reply\"", "<<<<<<< HEAD\n  \"reply\""), "conflict markers");
        assertRefused(key, "{\"formatVersion\": 2}", "format version 2");
        assertRefused(key, whole.replace("\"Hi\"", "3"), "'text' must be");
        assertRefused(key, "my notes", "not a valid recording");
    }

    @Test
    void pruneRemovesOnlyUnusedRecordingsAndDrafts() throws IOException {
        String used = save(HELLO, LlmReply.of("Hi"));
        String unused = save(LlmRequest.of(user("Bye")), LlmReply.of("Bye"));
        Path draft = Files.createFile(file(used).resolveSibling("." + used + ".json." + UUID.randomUUID() + ".tmp"));
        Path notes = Files.createFile(file(used).resolveSibling("notes.json"));
        Path copy = Files.copy(file(unused), folder.resolve(unused + ".json"));

        assertThat(recordings.prune(Set.of(used))).isEqualTo(1);
        assertThat(List.of(file(used), notes, copy)).allMatch(Files::exists);
        assertThat(List.of(file(unused), draft)).noneMatch(Files::exists);
    }

    @Test
    void writersOfOneKeyNeverLeaveItTorn() {
        assertThat(IntStream.range(0, 100).parallel().mapToObj(i -> find(save(HELLO, LlmReply.of("Hi " + i)))))
                .allSatisfy(reply -> assertThat(reply).isPresent());
    }

    @Test
    void aMissShowsTheSameQuestionUnderTheOldPrompt() {
        String before = "Answer with care and in full, as a patient teacher of children would.";
        String after = "Reply in one word, and never explain or apologise for anything at all.";
        for (String country : List.of("Peru", "Chad", "Laos", "Fiji")) {
            save(ask(before, "I am vegan.", country), LlmReply.of("x"));
            save(ask(before, "", country), LlmReply.of("x"));
        }
        for (String country : List.of("Chad", "Laos", "Fiji")) {
            save(ask(after, "I am vegan.", country), LlmReply.of("x"));
        }

        for (String preference : List.of("I am vegan.", "")) {
            assertThat(explainMiss("m", ask(after, preference, "Peru"), 0))
                    .contains(key("m", ask(before, preference, "Peru"), 0))
                    .endsWith("now):\n  - system: " + before + "\n  + system: " + after);
        }
    }

    @Test
    void aMissFindsTheQuestionInsideAChangedTemplate() {
        for (String country : List.of("Peru", "Chad", "Laos")) {
            save(LlmRequest.of(user("Grade this.\nThe capital of " + country)), LlmReply.of("x"));
        }
        assertThat(explainMiss("m", LlmRequest.of(user("Grade this. \nThe capital of Chad")), 0))
                .endsWith("now):\n  - user: Grade this.\n  + user: Grade this.\\u0020");
    }

    @Test
    void aMissStaysShortForLongTexts() {
        String filler = "word ".repeat(500);
        save(LlmRequest.of(user(filler + "always " + filler + "\nold".repeat(99))), LlmReply.of("x"));

        assertThat(explainMiss("m", LlmRequest.of(user(filler + "never " + filler + "\nnew".repeat(99))), 0))
                .contains("word always word", "word never word", "184 more changed lines")
                .hasSizeLessThan(1000);
    }

    @Test
    void aMissNamesAnotherModelOrRepeatOrAnEmptyFolder() {
        assertThat(explainMiss("m", HELLO, 0)).contains("no recordings");
        save(HELLO, LlmReply.of("Hi"));
        assertThat(explainMiss("n", HELLO, 0)).contains("- m\n  + n", "request is the same");
        assertThat(explainMiss("m", HELLO, 2)).contains("repeat index 0, and this call has 2");
    }

    private void assertRefused(String key, String content, String words) throws IOException {
        Files.writeString(file(key), content);
        assertThatThrownBy(() -> find(key))
                .isInstanceOf(PersonaUnitException.class)
                .hasMessageContainingAll(file(key).toString(), words);
        assertThatThrownBy(() -> recordings.prune(Set.of())).hasMessageContaining(words);
        assertThat(file(key)).hasContent(content);
    }

    private static LlmRequest ask(String prompt, String preference, String country) {
        return LlmRequest.of(system(prompt + "\n" + preference), user("What is the capital of " + country + "?"));
    }

    private String save(LlmRequest request, LlmReply reply) {
        String key = key("m", request, 0);
        recordings.save(
                key, new Recording(new RecordedCall("m", 0, request), new RecordedReply(reply, "", false, List.of())));
        return key;
    }

    private static String key(String fingerprint, LlmRequest request, int repeat) {
        return new RecordedCall(fingerprint, repeat, request).key();
    }

    private Optional<LlmReply> find(String key) {
        return recordings.read(key).map(recording -> recording.response().reply());
    }

    private String explainMiss(String fingerprint, LlmRequest request, int repeat) {
        return recordings.explainMiss(new RecordedCall(fingerprint, repeat, request));
    }

    private Path file(String key) {
        return folder.resolve(key.substring(0, 2)).resolve(key + ".json");
    }
}
