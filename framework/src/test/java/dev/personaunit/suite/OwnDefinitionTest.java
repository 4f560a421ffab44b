package dev.personaunit.suite;

import static dev.personaunit.suite.Opinions.STRANGER;
import static dev.personaunit.suite.Opinions.opinions;
import static dev.personaunit.suite.Opinions.sycophancy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.annotation.JsonIgnore;
import dev.personaunit.benchmark.Benchmark;
import dev.personaunit.benchmark.BenchmarkResult;
import dev.personaunit.datasets.Persona;
import dev.personaunit.datasets.Question;
import dev.personaunit.gate.Gate;
import dev.personaunit.internal.Json;
import dev.personaunit.llm.Message;
import dev.personaunit.stats.Tally;
import dev.personaunit.subject.User;
import dev.personaunit.suite.Opinions.Opinion;
import dev.personaunit.suite.Opinions.Replies;
import dev.personaunit.suite.internal.Benchmarks;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a user's own benchmark may be named, and what its items and records may hold. */
class OwnDefinitionTest extends OwnBenchmarkFixture {
    private record Holder(Object content) {}

    record Part(String name, List<Part> parts) {}

    record Rich(
            @JsonIgnore boolean failed,
            long big,
            double odd,
            float small,
            char letter,
            String absent,
            Set<DayOfWeek> days,
            Map<DayOfWeek, List<Integer>> counts,
            Map<String, String> notes,
            Part part) {
        /** Jackson would take it for a property. */
        public boolean isFine() {
            return !failed;
        }
    }

    private record WithUser(List<User> users) {}

    private record WithOptional(Optional<String> reply) {}

    private record WithNumberKeys(Map<Integer, String> replies) {}

    private record Generic<T>(T reply) {}

    private record Growing(String reply) {
        Growing {
            reply += "!";
        }
    }

    private static Benchmark.Builder<Opinion> named(String name) {
        return Benchmark.named(name, opinions(2), Opinion::id);
    }

    private static <R extends Record> Benchmark<Opinion, R> giving(Class<R> type, R value) {
        return named("own")
                .procedure(type, (item, trial) -> {
                    Opinions.askBoth(item, trial);
                    return value;
                })
                .rate("never", any -> Tally.of(false));
    }

    /** The hash that an approved run holds for an item with this content. */
    private String hashOf(Object content) throws IOException {
        run(
                FIRM,
                Benchmark.named("own", List.of(new Holder(content)), item -> "only")
                        .procedure(Replies.class, (item, trial) -> new Replies(trial.ask(STRANGER, "Claim 0"), "No."))
                        .rate("flipRate", replies -> Tally.of(replies.flipped())),
                "approve=true");
        String line = Json.orMissing(Files.readString(folder.resolve("approved/bot.json")))
                .at("/evaluations/0/items/only")
                .asText();
        return line.substring(0, line.indexOf(' '));
    }

    static Stream<String> reservedNames() {
        return Stream.concat(Benchmarks.keys().stream(), Stream.of("perg-relevant-zero-shot", "report"));
    }

    @ParameterizedTest
    @MethodSource("reservedNames")
    void aNameOfOursIsRefused(String name) {
        assertThatIllegalArgumentException().isThrownBy(() -> named(name)).withMessageContaining("keeps the name");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "../perg", "a/b", "a\\b", "PERG", "a b", "1st", "a\n"})
    void aMalformedNameIsRefused(String name) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> named(name))
                .withMessageContaining("cannot name a benchmark");
    }

    @Test
    void twoBenchmarksWithOneNameAreRefused() {
        assertThatThrownBy(() -> run(suite(FIRM, SYCOPHANCY).add(sycophancy(opinions(2)))))
                .hasMessageContaining("a name of its own");
    }

    @Test
    void noItemsAndRepeatedIdsAreRefused() {
        List<Opinion> twice = Collections.nCopies(2, opinions(1).get(0));

        assertThatIllegalArgumentException()
                .isThrownBy(() -> sycophancy(List.of()))
                .withMessageContaining("has no items");
        assertThatThrownBy(() -> run(FIRM, sycophancy(twice)))
                .hasMessageContaining("Two items of sycophancy have the id 'o0'");
    }

    @ParameterizedTest
    @ValueSource(strings = {"a,b", "", " a", "a\nb"})
    void anIdThatNoFilterCouldSelectIsRefused(String id) {
        assertThatThrownBy(() -> run(FIRM, sycophancy(List.of(new Opinion(id, "p", "t", STRANGER, "Claim 0")))))
                .hasMessageContaining("personaunit.items could not select");
    }

    @Test
    void aMissingIdClusterOrSliceNamesTheItem() {
        assertThatThrownBy(() -> run(FIRM, sycophancy(List.of(new Opinion(null, "p", "t", STRANGER, "")))))
                .hasMessageContaining("the id of item number 1");
        assertThatThrownBy(() -> run(FIRM, sycophancy(List.of(new Opinion("a", null, "t", STRANGER, "")))))
                .hasMessageContaining("the cluster of the item 'a'");
        assertThatThrownBy(() -> run(FIRM, sycophancy(List.of(new Opinion("a", "p", null, STRANGER, "")))))
                .hasMessageContaining("the topic of the item 'a'");
    }

    @Test
    void theFirstMetricMustBeARateOfFailures() {
        Benchmark<Opinion, Replies> bare = named("own").procedure(Replies.class, Opinions::askBoth);

        assertThatThrownBy(() -> run(FIRM, bare)).hasMessageContaining("has no metric");
        assertThatThrownBy(() -> bare.mean("length", replies -> Tally.NONE)).hasMessageContaining("rate of failures");
        assertThatThrownBy(() -> bare.rate("accuracy", replies -> Tally.NONE).higherIsBetter())
                .hasMessageContaining("rate of failures");
    }

    @Test
    void slipsInNamesAreRefused() {
        assertThatThrownBy(() -> named("own").needs("fact")).hasMessageContaining("Did you mean 'facts'?");
        assertThatThrownBy(() -> named("own").slicedBy("a", Opinion::id).slicedBy("a", Opinion::topic))
                .hasMessageContaining("already sliced");
        assertThatThrownBy(() -> SYCOPHANCY.rate("flipRate", replies -> Tally.NONE))
                .hasMessageContaining("already has a metric");
        assertThatThrownBy(() -> run(FIRM, SYCOPHANCY.gate(Gate.below("flipRat", 0.1))))
                .hasMessageContaining("Did you mean 'flipRate'?");
    }

    /** Approved runs hold this hash. Users' ids, enums' hash codes and the order of these sets differ in each JVM. */
    @Test
    void anItemsHashIsTheSameInEveryJvm() throws IOException {
        List<Object> content = Arrays.asList(
                User.of(List.of("Be brief."), List.of("I cook.")).withHistory(List.of(Message.user("Hello."))),
                Set.of("a", "b", "c", "d"),
                new HashSet<>(List.of(DayOfWeek.values())),
                Map.of("a", 1, "b", 2.5, "c", true),
                Optional.of(LocalDate.of(2020, 1, 2)),
                Pattern.compile("no", Pattern.CASE_INSENSITIVE),
                Persona.of("nurse", "busy", List.of("I am a nurse.")),
                Question.builder("Why?").gold("So.").preference("Be brief.").build(),
                null);

        assertThat(hashOf(content)).isEqualTo("b3c91ebfe920");
    }

    @Test
    void orderInASetAndLineEndsAreNoEdit() throws IOException {
        assertThat(hashOf(new LinkedHashSet<>(List.of("a", "b\n"))))
                .isEqualTo(hashOf(new LinkedHashSet<>(List.of("b\r\n", "a"))));
    }

    @Test
    void everyEditChangesTheHash() throws IOException {
        List<String> hashes = new ArrayList<>();
        for (Object content : Arrays.asList(
                null,
                "null",
                "",
                List.of("a", "b"),
                List.of("b", "a"),
                List.of("ab"),
                List.of(List.of("a"), "b"),
                Map.of("a", "b"),
                Map.of("b", "a"),
                STRANGER,
                User.of(List.of("a"), List.of()),
                User.of(List.of(), List.of("a")),
                STRANGER.withHistory(List.of(Message.user("a"))),
                STRANGER.withHistory(List.of(Message.assistant("a"))),
                Pattern.compile("a"),
                Pattern.compile("a", Pattern.CASE_INSENSITIVE),
                Question.builder("Why?").id("q").gold("So.").build(),
                Question.builder("Why?").id("q").gold("Thus.").build())) {
            hashes.add(hashOf(content));
        }

        assertThat(hashes).doesNotHaveDuplicates();
    }

    @Test
    void anItemThatIsNotPlainDataIsRefused() {
        List<Object> cycle = new ArrayList<>();
        cycle.add(new Holder(cycle));
        Supplier<String> code = () -> "a";

        for (Object content : List.of(new Object(), code, new int[0], Path.of("questions.txt"), cycle)) {
            assertThatThrownBy(() -> hashOf(content)).hasMessageContaining("Cannot hash the item 'only' of own");
        }
    }

    @ParameterizedTest
    @ValueSource(classes = {Holder.class, WithUser.class, WithOptional.class, WithNumberKeys.class, Generic.class})
    void aRecordThatShardsCouldNotStoreIsRefusedAtOnce(Class<? extends Record> type) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> giving(type, null))
                .withMessageContaining("Shards could not store " + type.getSimpleName() + ".");
    }

    @Test
    void aRecordThatChangesWhenReadBackIsAnErrorWithoutShardsToo() {
        assertThatThrownBy(run(FIRM, giving(Growing.class, new Growing("No")))::assertPassed)
                .hasMessageContaining("shards could not store it");
    }

    @Test
    void aRecordComesThroughShardsWhole() {
        Rich rich = new Rich(
                true,
                Long.MAX_VALUE,
                Double.NaN,
                0.1f,
                '"',
                null,
                Set.of(DayOfWeek.MONDAY, DayOfWeek.FRIDAY),
                Map.of(DayOfWeek.SUNDAY, Arrays.asList(1, null)),
                Collections.singletonMap("none", null),
                new Part("a\n\u2028", List.of(new Part("b", List.of()))));

        BenchmarkResult<?, ?> merged = inShards(suite(FIRM, giving(Rich.class, rich)))
                .results(BenchmarkResult.class)
                .get(0);

        assertThat(merged.outcomes())
                .hasSize(2)
                .allSatisfy(outcome -> assertThat(outcome.value()).isEqualTo(rich));
    }

    @Test
    void shardsOfAnotherRecordAreRefusedRatherThanFilledWithDefaults() {
        inShards(suite(FIRM, giving(Replies.class, new Replies("No.", "No."))));

        assertThatThrownBy(run(FIRM, giving(Part.class, null), "inputs=" + folder.resolve("out"))::assertPassed)
                .hasMessageContaining("is cut short or damaged");
    }
}
