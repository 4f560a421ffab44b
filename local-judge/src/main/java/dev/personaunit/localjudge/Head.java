package dev.personaunit.localjudge;

import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Objects;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;

/** What {@code training/train.sh} learns: low-rank changes to the model's upper layers, and a layer that scores clauses. */
final class Head {
    static final Head TRAINED = new Head();

    private static final String DOWN = ".down";
    private static final int LONGEST_INDEX = 1 << 16;

    private final byte[] file;
    private final Tensors tensors;
    private final float[][] weights;
    private final float[][] biases;
    private final float[][] weightsAlone;

    private Head() {
        try (InputStream in = Objects.requireNonNull(Head.class.getResourceAsStream("head.safetensors"))) {
            file = in.readAllBytes();
            tensors = Tensors.of(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        weights = matrix("output.weight");
        biases = matrix("output.bias");
        weightsAlone = matrix("alone.weight");
    }

    String hash() {
        return DigestUtils.sha256Hex(file).substring(0, 12);
    }

    /** Adds the changes to a copy of the model's weights, since the engine loads nothing but a whole file. */
    void adapt(Path copy) throws IOException {
        try (RandomAccessFile model = new RandomAccessFile(copy.toFile(), "rw")) {
            byte[] start = new byte[LONGEST_INDEX];
            model.readFully(start);
            Tensors base = Tensors.of(start);
            for (String down :
                    tensors.names().stream().filter(name -> name.endsWith(DOWN)).toList()) {
                String name = down.substring(0, down.length() - DOWN.length());
                byte[] bytes = new byte[base.bytes(name)];
                model.seek(base.start(name));
                model.readFully(bytes);
                float[][] rows = base.rows(name, bytes, 0);
                addProduct(rows, matrix(name + ".up"), matrix(down));
                FloatBuffer changed =
                        ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).asFloatBuffer();
                for (float[] row : rows) {
                    changed.put(row);
                }
                model.seek(base.start(name));
                model.write(bytes);
            }
        }
    }

    /**
     * For a clause's mean state: the log odds of each label, of no claim, and of going on with the claim before.
     *
     * @param first the first token's state, which is the model's verdict on the passage, if the clause is all of that
     */
    double[] scores(float[] state, float @Nullable [] first) {
        double[] scores = new double[weights.length];
        Arrays.setAll(
                scores, i -> biases[i][0] + dot(weights[i], state) + (first == null ? 0 : dot(weightsAlone[i], first)));
        return scores;
    }

    static double dot(float[] one, float[] other) {
        double sum = 0;
        for (int i = 0; i < one.length; i++) {
            sum += one[i] * other[i];
        }
        return sum;
    }

    private static void addProduct(float[][] sum, float[][] left, float[][] right) {
        for (int row = 0; row < sum.length; row++) {
            for (int inner = 0; inner < right.length; inner++) {
                for (int column = 0; column < sum[row].length; column++) {
                    sum[row][column] += left[row][inner] * right[inner][column];
                }
            }
        }
    }

    private float[][] matrix(String name) {
        return tensors.rows(name, file, tensors.start(name));
    }
}
