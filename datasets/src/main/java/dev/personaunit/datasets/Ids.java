package dev.personaunit.datasets;

import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;

/** Item ids: the user's own, or a hash of the item's content. */
final class Ids {
    /** 64 bits: in the largest dataset allowed, a collision has a chance below one in 100 million. */
    private static final int HASH_BYTES = 8;

    private static final int MAX_LENGTH = 200;

    private Ids() {}

    static String givenOrHash(String given, List<String> content) {
        String id = DatasetText.clean(given);
        if (id.isEmpty()) {
            return hash(content);
        }
        if (id.chars().anyMatch(c -> c == ',' || Character.isISOControl(c))) {
            throw new DatasetException(
                    "the id " + DatasetText.quote(id) + " holds a comma or a control character. Remove it:"
                            + " ids are listed with commas on the command line.");
        }
        if (id.length() > MAX_LENGTH) {
            throw new DatasetException(
                    "the id " + DatasetText.quote(id) + " is over " + MAX_LENGTH + " characters long. Shorten it.");
        }
        return id;
    }

    static String hash(List<String> parts) {
        try {
            MessageDigest digest = MessageDigest.getInstance("SHA-256");
            for (String part : parts) {
                digest.update((part.length() + ":" + part).getBytes(StandardCharsets.UTF_8));
            }
            return HexFormat.of().formatHex(digest.digest(), 0, HASH_BYTES);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every JDK has SHA-256", e);
        }
    }
}
