package dev.personaunit.localjudge;

import java.util.List;

/** The entailment model, with the head's changes. */
interface Encoder {
    /** The most tokens that it reads at once. */
    int WINDOW = 512;

    /** The text's tokens, all of them, and none of the model's own marks. */
    List<Long> tokens(String text);

    /** The last layer's state of each token. */
    float[][] states(List<Long> tokens);
}
