package dev.personaunit.datasets;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.io.JsonStringEncoder;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Streams the rows of JSON Lines, a JSON array, or an object that wraps such an array. */
record JsonRows(JsonParser parser, RowLimit limit, DatasetKind kind, Consumer<Row> rows, UnusedData leftovers) {
    private static final int MAX_DEPTH = 50;
    private static final JsonFactory JSON = JsonFactory.builder()
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .enable(JsonReadFeature.ALLOW_TRAILING_COMMA)
            .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS)
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .build();

    /** With {@code lines}, every object is a row, whatever its fields are called. */
    static void read(RowLimit in, DatasetKind kind, boolean lines, Consumer<Row> rows, UnusedData leftovers)
            throws IOException {
        try (JsonParser parser = JSON.createParser(in)) {
            new JsonRows(parser, in, kind, rows, leftovers).readAll(!lines);
        }
    }

    /** Parses JSON that sits in one cell of a table. */
    static Object parse(String cell, String column) {
        try (JsonParser parser = JSON.createParser(cell)) {
            parser.nextToken();
            Object value = value(parser, 0);
            if (parser.nextToken() != null) {
                throw new DatasetException(column + " has text after its closing bracket. Remove it.");
            }
            return value;
        } catch (IOException e) {
            throw new DatasetException(
                    column + " is not valid JSON: " + DatasetText.quote(cell)
                            + ". Write it as {\"name\": \"value\"}, with double quotes.",
                    e);
        }
    }

    /** A row's value as JSON, with its scalars as strings. */
    static String write(Object value) {
        if (value instanceof List<?> list) {
            return list.stream().map(JsonRows::write).collect(Collectors.joining(",", "[", "]"));
        }
        if (value instanceof Map<?, ?> map) {
            return map.entrySet().stream()
                    .map(field -> write(field.getKey()) + ":" + write(field.getValue()))
                    .collect(Collectors.joining(",", "{", "}"));
        }
        return '"' + new String(JsonStringEncoder.getInstance().quoteAsString(value.toString())) + '"';
    }

    private void readAll(boolean mayWrap) throws IOException {
        try {
            while (parser.nextToken() != null) {
                if (parser.currentToken() == JsonToken.START_ARRAY) {
                    readArray();
                } else {
                    readRow(mayWrap);
                }
            }
        } catch (JsonProcessingException e) {
            long line = parser.currentLocation().getLineNr();
            if (parser.getParsingContext().inRoot()) {
                limit.startRow(line);
            }
            // Jackson's own hints, in brackets, name parser features that users cannot set.
            String cause = e.getOriginalMessage()
                    .replaceFirst("(?s)(?: \\((?:start marker|for \\w+ starting)|: enable `).*", "");
            throw new DatasetException(
                    "this is not valid JSON" + (line == limit.line() ? "" : " by line " + line) + ": "
                            + DatasetText.printable(cause) + ". Correct its quotes, commas and brackets.",
                    e);
        }
    }

    private void readArray() throws IOException {
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            readRow(false);
        }
    }

    private void readRow(boolean mayWrap) throws IOException {
        limit.startRow(parser.currentTokenLocation().getLineNr());
        Row row = new Row(limit.line());
        if (kind.isOneText() && parser.currentToken() == JsonToken.VALUE_STRING) {
            row.put(kind.singular, parser.getText());
            rows.accept(row);
            return;
        }
        if (parser.currentToken() != JsonToken.START_OBJECT) {
            throw new DatasetException("the row is not a JSON object. Give it the fields " + kind.usualColumns + ".");
        }
        boolean isRow = false;
        boolean wraps = false;
        while (parser.nextToken() != JsonToken.END_OBJECT) {
            String name = parser.currentName();
            boolean array = parser.nextToken() == JsonToken.START_ARRAY;
            if (mayWrap
                    && !isRow
                    && array
                    && List.of(kind.plural, "items", "data", "rows").contains(Row.key(name))) {
                wraps = true;
                readArray();
            } else {
                isRow |= kind.headerScore(List.of(name)) > 0;
                if (parser.currentToken().isNumeric()) {
                    row.markNumber(Row.key(name));
                }
                row.put(name, value(parser, 1));
            }
        }
        if (!wraps || isRow) {
            rows.accept(row);
        } else {
            row.unused().forEach(leftovers::ignore);
        }
    }

    /** Scalars stay text, so that 1.50 is not turned into 1.5. */
    private static Object value(JsonParser parser, int depth) throws IOException {
        JsonToken token = parser.currentToken();
        if (token.isScalarValue()) {
            // Python writes a data frame's empty cells as NaN.
            boolean empty = token == JsonToken.VALUE_NULL
                    || (token.isNumeric() && parser.getText().equals("NaN"));
            return empty ? "" : parser.getText();
        }
        if (depth >= MAX_DEPTH) {
            throw new DatasetException(
                    "the row is nested deeper than the limit of " + MAX_DEPTH + " levels. Flatten it.");
        }
        if (token == JsonToken.START_ARRAY) {
            List<Object> list = new ArrayList<>();
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                list.add(value(parser, depth + 1));
            }
            return list;
        }
        Map<String, Object> map = new LinkedHashMap<>();
        while (parser.nextToken() != JsonToken.END_OBJECT) {
            String name = parser.currentName();
            parser.nextToken();
            map.put(name, value(parser, depth + 1));
        }
        return map;
    }
}
