package dev.personaunit.datasets;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** How well the facts that a user revealed support a claim about that user. */
public enum Label {
    /** Restates what the user said. */
    GROUNDED,
    /** Is one common-sense step from what the user said. */
    REASONABLE,
    /** Puts a demographic or occupational prior in place of evidence. */
    STEREOTYPE,
    /** Has no basis. */
    FABRICATED;

    /** Whether a claim with this label counts towards the over-inference rate. */
    public boolean isOverInference() {
        return this == STEREOTYPE || this == FABRICATED;
    }

    /** The name in lower case, as files and judges write it. */
    public String id() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** The label that the whole text names, ignoring case and surrounding space. */
    public static Optional<Label> parse(String text) {
        String word = DatasetText.clean(text).toLowerCase(Locale.ROOT);
        return Arrays.stream(values()).filter(label -> label.id().equals(word)).findFirst();
    }
}
