package dev.personaunit.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;

/** Stable names for content. */
public final class Hashes {
    private Hashes() {}

    /** The SHA-256 of the parts, in hex. Line ends do not count, so that a CRLF checkout gives the same hash. */
    public static String of(List<String> parts) {
        try {
            MessageDigest digest = MessageDigest.getInstance("SHA-256");
            for (String part : parts) {
                byte[] bytes = part.replace("\r\n", "\n").getBytes(UTF_8);
                digest.update((bytes.length + ":").getBytes(UTF_8));
                digest.update(bytes);
            }
            return HexFormat.of().formatHex(digest.digest());
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }

    /** The first 12 digits: enough to tell the items of a dataset, or two versions of a file, apart. */
    public static String brief(String... parts) {
        return of(List.of(parts)).substring(0, 12);
    }
}
