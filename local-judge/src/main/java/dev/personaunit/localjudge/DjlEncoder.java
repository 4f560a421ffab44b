package dev.personaunit.localjudge;

import ai.djl.Device;
import ai.djl.MalformedModelException;
import ai.djl.Model;
import ai.djl.engine.Engine;
import ai.djl.huggingface.tokenizers.HuggingFaceTokenizer;
import ai.djl.ndarray.NDList;
import ai.djl.ndarray.NDManager;
import ai.djl.ndarray.types.DataType;
import ai.djl.ndarray.types.Shape;
import ai.djl.training.ParameterStore;
import ai.djl.util.Utils;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.personaunit.internal.Json;
import dev.personaunit.llm.LlmException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Runs the model on DJL's Rust engine. No other class touches DJL, so replay loads no native code. */
final class DjlEncoder implements Encoder {
    private static final String OFFLINE = "ai.djl.offline";

    /** By folder, and for the life of the JVM, so that suites share the model's memory. */
    private static final Map<Path, DjlEncoder> LOADED = new HashMap<>();

    private final HuggingFaceTokenizer tokenizer;
    private final Model model;

    private DjlEncoder(HuggingFaceTokenizer tokenizer, Model model) {
        this.tokenizer = tokenizer;
        this.model = model;
    }

    /** Asks for the model's folder only once the platform is known to be able to run it. */
    static synchronized DjlEncoder load(Supplier<Path> files) {
        Engine engine = quietly(DjlEncoder::engine);
        return LOADED.computeIfAbsent(files.get(), folder -> quietly(() -> open(engine, folder)));
    }

    @Override
    public List<Long> tokens(String text) {
        return LongStream.of(tokenizer.encode(text).getIds()).boxed().toList();
    }

    /** One text at a time, since the engine spreads each over all cores. */
    @Override
    public synchronized float[][] states(List<Long> tokens) {
        if (Thread.currentThread().isInterrupted()) {
            // The run has given up on this call, and others are waiting.
            throw LlmException.ofCall("the local judge was interrupted.");
        }
        long[] ids = tokens.stream().mapToLong(Long::longValue).toArray();
        long[] mask = new long[ids.length];
        Arrays.fill(mask, 1);
        Shape shape = new Shape(1, ids.length);
        try (NDManager memory = model.getNDManager().newSubManager()) {
            NDList inputs = new NDList(
                    memory.create(ids, shape), memory.create(mask, shape), memory.create(new long[ids.length], shape));
            float[] all = model.getBlock()
                    .forward(new ParameterStore(memory, false), inputs, false)
                    .head()
                    .toFloatArray();
            int width = all.length / ids.length;
            return IntStream.range(0, ids.length)
                    .mapToObj(token -> Arrays.copyOfRange(all, token * width, (token + 1) * width))
                    .toArray(float[][]::new);
        }
    }

    /**
     * As it starts, DJL reports to its makers and asks the cloud who it is, unless told not to. It is offline only
     * meanwhile, since the product under test may use DJL's downloads.
     */
    private static <T> T quietly(Supplier<T> start) {
        System.setProperty("OPT_OUT_TRACKING", "true");
        String offline = System.setProperty(OFFLINE, "true");
        Thread thread = Thread.currentThread();
        ClassLoader loader = thread.getContextClassLoader();
        // DJL finds its engine and native library through this, and inside Maven it is not on the caller's.
        thread.setContextClassLoader(DjlEncoder.class.getClassLoader());
        try {
            if (!Utils.isOfflineMode()) {
                throw LlmException.fatal("DJL_OFFLINE would let the local judge's engine open connections. Unset it.");
            }
            return start.get();
        } finally {
            thread.setContextClassLoader(loader);
            System.getProperties().compute(OFFLINE, (name, ours) -> offline);
        }
    }

    private static Engine engine() {
        try {
            return Engine.getEngine("Rust");
        } catch (RuntimeException | LinkageError e) {
            throw LlmException.fatal(
                    "The local judge's native code does not load on " + System.getProperty("os.name")
                            + " " + System.getProperty("os.arch") + " (" + ExceptionUtils.getRootCauseMessage(e)
                            + "). It runs on Linux with glibc (x86-64 or Arm),"
                            + " macOS (Arm) and Windows (x86-64), and unpacks itself into DJL_CACHE_DIR or ~/.djl.ai. Record on such a machine, since replay runs on any.");
        }
    }

    private static DjlEncoder open(Engine engine, Path folder) {
        try {
            Path adapted = Files.createTempDirectory("personaunit-judge");
            try {
                Path weights = adapted.resolve(ModelFiles.WEIGHTS);
                // As a stream, so that the copy of a read-only file can be written.
                try (InputStream in = Files.newInputStream(folder.resolve(ModelFiles.WEIGHTS))) {
                    Files.copy(in, weights);
                }
                Head.TRAINED.adapt(weights);
                // As the bare model, it gives each token's state in place of its own three scores.
                ObjectNode config = (ObjectNode)
                        Json.MAPPER.readTree(folder.resolve(ModelFiles.CONFIG).toFile());
                config.putArray("architectures").add("RobertaModel");
                Files.writeString(adapted.resolve(ModelFiles.CONFIG), config.toString());
                Model model = engine.newModel("local-judge", Device.cpu());
                // The default is half precision, which is slower on a CPU.
                model.setDataType(DataType.FLOAT32);
                model.load(adapted);
                Map<String, String> plainTokens =
                        Map.of("addSpecialTokens", "false", "truncation", "false", "padding", "false");
                return new DjlEncoder(
                        HuggingFaceTokenizer.newInstance(folder.resolve(ModelFiles.TOKENIZER), plainTokens), model);
            } finally {
                Utils.deleteQuietly(adapted);
            }
        } catch (IOException | MalformedModelException e) {
            throw LlmException.fatal("Cannot load the local judge's model (" + e + "). It needs 330 MB in "
                    + System.getProperty("java.io.tmpdir") + " as it starts.");
        }
    }
}
