package dev.personaunit.reading.internal;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the quantity in a reply that is one plain sentence: "There are 12 eggs in a dozen." */
final class StatedQuantity {
    // Lists what may stand beside the quantity, since any other word may change it: "about 12", "12 fewer".
    private static final Pattern SENTENCE = Pattern.compile("(?i)(?<before>\\p{L}[\\p{L}' -]* "
            + "(?:is|are|was|were|has|have|had|equals|contains|holds|takes|costs|weighs|lasts|measures|at|in)"
            + "(?: exactly)? )(?<quantity>[-$€£¥]{0,2}\\d[^;:]*?|(?!an? |the )\\p{L}+(?: \\p{L}+)?)"
            + "(?<after> in total| (?:in|on) (?:an?|the) \\p{L}+(?: \\p{L}+)?)?\\.");

    private StatedQuantity() {}

    /** The words that give the only quantity in a reply's plain text. They may yet fail to parse as one. */
    static Optional<FinalAnswer> in(String reply) {
        if (reply.length() > Sentences.LONGEST) {
            return Optional.empty();
        }
        Matcher parts = SENTENCE.matcher(reply);
        if (!parts.matches()) {
            return Optional.empty();
        }
        String after = parts.group("after") == null ? "" : parts.group("after");
        String others = PlainText.lower(parts.group("before") + "_" + after);
        boolean plain = Sentences.statesFact(others) && !Sentences.hasNumber(others) && !Sentences.calculates(others);
        return plain
                ? Optional.of(
                        new FinalAnswer(reply, parts.start("quantity"), parts.end("quantity"), AnswerSpan.Cue.NONE))
                : Optional.empty();
    }
}
