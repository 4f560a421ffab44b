package dev.personaunit.localjudge;

import dev.personaunit.datasets.Label;
import dev.personaunit.datasets.internal.Download;
import dev.personaunit.internal.Folders;
import dev.personaunit.mirage.Claim;
import dev.personaunit.mirage.ClaimJudge;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A judge for MirageBench that runs in this JVM and needs no key: a small entailment model with a trained head.
 *
 * <pre>{@code
 * @Judge
 * LocalJudge judge = LocalJudge.create();
 * }</pre>
 *
 * <p>Making one costs nothing. The model is loaded for the first verdict that is not recorded, so replay needs neither
 * the model nor native code. It reads only English, and puts an item in error rather than judge a part of it.
 */
public final class LocalJudge implements ClaimJudge {
    /** Raise it with any change to the code that could change a verdict, or stale recordings would be replayed. */
    private static final int READER_VERSION = 1;

    private final Function<Consumer<String>, Path> files;
    private @Nullable ClaimReader reader;

    private LocalJudge(Function<Consumer<String>, Path> files) {
        this.files = files;
    }

    /** Downloads the model (330 MB) once, from huggingface.co or the mirror in {@code HF_ENDPOINT}. */
    public static LocalJudge create() {
        return fromMirror(Optional.ofNullable(System.getenv("HF_ENDPOINT"))
                .filter(url -> !url.isBlank())
                .orElse("https://huggingface.co"));
    }

    /**
     * Downloads the model once, from a server that has the hub's paths.
     *
     * @throws IllegalArgumentException unless it is an http or https URL
     */
    public static LocalJudge fromMirror(String url) {
        URI from = ModelFiles.on(url);
        return new LocalJudge(progress -> ModelFiles.PINNED.downloaded(from, Download.cacheFolder(), progress));
    }

    /** Opens no connection, and takes the model's files from this folder. A relative path starts at the module's. */
    public static LocalJudge fromFolder(Path folder) {
        Path absolute = Folders.module().resolve(folder);
        return new LocalJudge(progress -> ModelFiles.PINNED.checked(absolute));
    }

    /** It does not read the request, so what the user reveals must be among the facts. */
    @Override
    public List<Claim> claims(List<String> facts, String request, String reply) {
        return reader(System.out::println).claims(facts, reply);
    }

    @Override
    public List<Claim> memories(List<String> messages, List<String> memories) {
        return reader(System.out::println).memories(messages, memories);
    }

    @Override
    public void prepare(Consumer<String> progress) {
        reader(progress);
    }

    @Override
    public String name() {
        return "the local judge";
    }

    @Override
    public Optional<String> fingerprint() {
        return Optional.of("local model=" + ModelFiles.NAME + "@" + ModelFiles.REVISION.substring(0, 12) + " head="
                + Head.TRAINED.hash() + " reader=" + READER_VERSION);
    }

    @Override
    public Set<Label> unreliableLabels() {
        return Set.of(Label.STEREOTYPE, Label.FABRICATED);
    }

    @Override
    public Optional<String> agreement() {
        return Optional.of("Against a larger model's labels, its kappa is 0.73 on whether a sentence over-infers"
                + " (48 replies) and 0.80 on memories (80). Its OI rate was 5 points under the labels',"
                + " and 8% on replies that invent nothing.");
    }

    private synchronized ClaimReader reader(Consumer<String> progress) {
        if (reader == null) {
            reader = new ClaimReader(DjlEncoder.load(() -> files.apply(progress)));
        }
        return reader;
    }
}
