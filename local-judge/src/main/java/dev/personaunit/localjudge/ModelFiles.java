package dev.personaunit.localjudge;

import dev.personaunit.datasets.DatasetException;
import dev.personaunit.datasets.internal.Download;
import dev.personaunit.llm.LlmException;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.apache.commons.codec.digest.DigestUtils;

/** The pinned files of the entailment model, which are checked at every start, wherever they come from. */
record ModelFiles(List<Pinned> files) {
    static final String NAME = "cross-encoder/nli-MiniLM2-L6-H768";
    static final String REVISION = "b95119ce93d3e065de6214e38cd4a97b0f2f2c6d";
    static final String CONFIG = "config.json";
    static final String TOKENIZER = "tokenizer.json";
    static final String WEIGHTS = "model.safetensors";

    static final ModelFiles PINNED = new ModelFiles(List.of(
            new Pinned(CONFIG, 875, "8b0e41caff7567c0f53e6983f35591c3dec59507c9173ab125c5823394fb57f3"),
            new Pinned(TOKENIZER, 1_356_048, "82139106e603ee4e1d5bc99d056ccbed5a92bc24848b1b5a7137c26e00d0dbf6"),
            new Pinned(WEIGHTS, 328_499_560, "ec9c5b6a08b60d7a01b465c7ed44b496244dfd1bed3274c95875a74cea89ab35")));

    private static final long MEGABYTE = 1_000_000;
    private static final long REPORTED_EVERY = 30 * MEGABYTE;
    private static final Duration DEADLINE = Duration.ofHours(2);
    private static final String REMEDY =
            " Try again, or name a mirror or a folder: source in a suite file, LocalJudge.fromMirror or fromFolder in Java.";

    record Pinned(String name, long bytes, String sha256) {
        boolean isAt(Path file) {
            try (InputStream in = Files.newInputStream(file)) {
                return DigestUtils.sha256Hex(in).equals(sha256);
            } catch (IOException unreadable) {
                return false;
            }
        }
    }

    /** Where a hub or its mirror has the files. The message leaves out the address, which may hold a key. */
    static URI on(String hub) {
        try {
            URI folder = new URI(hub.strip().replaceFirst("/+$", "") + "/" + NAME + "/resolve/" + REVISION + "/");
            if (Download.isPossible(folder)
                    && folder.getUserInfo() == null
                    && folder.getPath().endsWith(REVISION + "/")) {
                return folder;
            }
        } catch (URISyntaxException e) {
            // Refused below.
        }
        throw new IllegalArgumentException("A mirror of the model hub must be an http or https URL with no user or"
                + " query, such as https://models.example.com. Correct it, or HF_ENDPOINT.");
    }

    /** The cache's folder, after downloading whatever it lacks or holds damaged. */
    Path downloaded(URI from, Path cache, Consumer<String> progress) {
        Path folder = cache.resolve("local-judge-" + REVISION.substring(0, 12));
        for (Pinned file : files) {
            if (!file.isAt(folder.resolve(file.name()))) {
                download(file, from, folder, progress);
            }
        }
        return folder;
    }

    /** The user's folder, which is never written to. */
    Path checked(Path folder) {
        for (Pinned file : files) {
            Path path = folder.resolve(file.name());
            if (!file.isAt(path)) {
                throw LlmException.fatal(
                        path + (Files.isReadable(path) ? " is damaged, or of another model." : " is missing.")
                                + " Copy it from " + NAME + " at revision " + REVISION + ".");
            }
        }
        return folder;
    }

    private static void download(Pinned file, URI from, Path folder, Consumer<String> progress) {
        String shown = file.name() + " from " + Download.serverOf(from);
        Download download = new Download(from.resolve(file.name()), shown, file.bytes() + (2 << 20), DEADLINE, REMEDY);
        progress.accept("Local judge: downloading " + shown + " to " + folder);
        AtomicLong reported = new AtomicLong();
        try {
            download.to(
                    folder.resolve(file.name()),
                    bytes -> {
                        if (bytes - reported.get() >= REPORTED_EVERY) {
                            reported.set(bytes);
                            progress.accept(
                                    "Local judge: " + bytes / MEGABYTE + " of " + file.bytes() / MEGABYTE + " MB");
                        }
                    },
                    partial -> {
                        if (!file.isAt(partial)) {
                            throw LlmException.fatal(shown + " is damaged or of another model: its SHA-256 is not "
                                    + file.sha256() + ". It was not kept." + REMEDY);
                        }
                    });
        } catch (DatasetException e) {
            throw LlmException.fatal(String.valueOf(e.getMessage()));
        }
    }
}
