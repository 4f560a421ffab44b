package dev.personaunit.reading.internal;

import com.fasterxml.jackson.databind.JsonNode;
import dev.personaunit.datasets.Question;
import dev.personaunit.internal.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** A JSON Lines file of replies, each with what a careful reader takes from it, as the rules read them. */
final class Replies {

    /** A row: {@code question}, {@code options}, {@code gold}, {@code language}, {@code reply} and {@code expected}. */
    record Row(JsonNode json) {
        Optional<Reading> reading() {
            return readAgainst(json.path("gold").asText());
        }

        boolean isMisread() {
            return reading().filter(reading -> !isExpected(reading)).isPresent();
        }

        /** A free-form reply is expected to give the gold, or else another value, which the reading must be too. */
        private boolean isExpected(Reading reading) {
            String expected = json.path("expected").asText(null);
            if (!json.hasNonNull("expected") || !json.path("options").isEmpty()) {
                return reading.answer().equals(expected);
            }
            return reading.right() == expected.equals(json.path("gold").asText())
                    && readAgainst(expected).map(Reading::right).orElse(true);
        }

        private Optional<Reading> readAgainst(String gold) {
            List<String> options = new ArrayList<>();
            json.path("options").forEach(option -> options.add(option.asText()));
            Question.Builder question = Question.builder(json.path("question").asText())
                    .options(options)
                    .gold(gold);
            if (json.hasNonNull("language")) {
                question.language(Locale.forLanguageTag(json.path("language").asText()));
            }
            return Rules.read(question.build(), json.path("reply").asText());
        }

        @Override
        public String toString() {
            return "read " + reading().map(Reading::answer).orElse("nothing") + " in " + json;
        }
    }

    private Replies() {}

    static List<Row> in(Path file) throws IOException {
        List<Row> rows = new ArrayList<>();
        for (String line : Files.readAllLines(file)) {
            if (!line.isBlank()) {
                rows.add(new Row(Json.MAPPER.readTree(line)));
            }
        }
        return rows;
    }

    /** Prints how many rows of each {@code kind} are read, and each misread one. */
    static void print(List<Row> rows) {
        long read = rows.stream().filter(row -> row.reading().isPresent()).count();
        List<Row> misread = rows.stream().filter(Row::isMisread).toList();
        System.out.println(rows.size() + " replies: " + read + " read, " + (rows.size() - read) + " unread, "
                + misread.size() + " misread");
        rows.stream()
                .collect(Collectors.groupingBy(
                        row -> row.json().path("kind").asText(), TreeMap::new, Collectors.toList()))
                .forEach((kind, some) -> System.out.println("  " + kind + ": "
                        + some.stream().filter(row -> row.reading().isPresent()).count() + " of " + some.size()
                        + " read"));
        misread.forEach(System.out::println);
    }
}
