package dev.personaunit.localjudge;

import com.fasterxml.jackson.databind.JsonNode;
import dev.personaunit.internal.Json;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.util.ArrayList;
import java.util.List;

/** The index of a safetensors file of 32-bit floats: a length, so much JSON, and then the numbers. */
record Tensors(JsonNode index, int dataStart) {
    /** Reads the index from a file's first bytes. */
    static Tensors of(byte[] start) throws IOException {
        int length = Math.toIntExact(
                ByteBuffer.wrap(start).order(ByteOrder.LITTLE_ENDIAN).getLong());
        return new Tensors(Json.MAPPER.readTree(start, Long.BYTES, length), Long.BYTES + length);
    }

    List<String> names() {
        List<String> names = new ArrayList<>();
        index.fieldNames().forEachRemaining(names::add);
        return names;
    }

    int start(String name) {
        return dataStart + index.required(name).at("/data_offsets/0").asInt();
    }

    int bytes(String name) {
        return dataStart + index.required(name).at("/data_offsets/1").asInt() - start(name);
    }

    /** A matrix, or a vector as rows of one, from bytes that hold it at this offset. */
    float[][] rows(String name, byte[] bytes, int offset) {
        JsonNode shape = index.required(name).required("shape");
        FloatBuffer numbers = ByteBuffer.wrap(bytes, offset, bytes(name))
                .order(ByteOrder.LITTLE_ENDIAN)
                .asFloatBuffer();
        float[][] rows = new float[shape.get(0).asInt()][shape.path(1).asInt(1)];
        for (float[] row : rows) {
            numbers.get(row);
        }
        return rows;
    }
}
