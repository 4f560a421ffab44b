package dev.personaunit.reading.internal;

import dev.personaunit.reading.internal.Mention.Form;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** A mention of an option, with what the reply makes of it there. */
record StatedAnswer(Mention mention, Statement statement, Stance stance) {
    private static final String CLOSE = "[\"')\\]}]{0,2}";
    private static final String OPEN = "(?:option |\\\\boxed\\{)?[\"'(\\[]?";
    private static final Pattern CONJUNCTION = Pattern.compile("(?i)\\.?" + CLOSE + "[,;]?\\s{0,2}\\(?"
            + "(?:and/or|and|or|&|/|as well as)(?: (?:also|maybe|possibly|perhaps))?\\s{0,2}" + OPEN);
    private static final Pattern COMMA = Pattern.compile("(?i)" + CLOSE + "[,;]? " + OPEN);
    private static final Pattern NEXT_LINE = Pattern.compile("(?i)\\.?" + CLOSE + ",?\\n{1,2}" + OPEN);

    static StatedAnswer of(String text, Mention mention) {
        Statement statement = new Statement(text, mention);
        return new StatedAnswer(mention, statement, Stance.of(statement));
    }

    static Optional<StatedAnswer> lastIfAllAgree(List<StatedAnswer> some, OptionTexts options) {
        return !some.isEmpty()
                        && some.stream()
                                .allMatch(claim ->
                                        options.same(claim.letter(), some.get(0).letter()))
                ? Optional.of(some.get(some.size() - 1))
                : Optional.empty();
    }

    char letter() {
        return mention.letter();
    }

    /** Whether this is given as the outcome of the reasoning before it, or as the pick among several candidates. */
    boolean concludes() {
        return stance == Stance.MARKED
                || Phrases.CONCLUSION.isIn(statement.lead())
                || Phrases.FORCED_CHOICE.isIn(statement.lead());
    }

    /** Whether this and the next claim name two options in one breath: "A or B", "A, B". */
    boolean isJoinedTo(StatedAnswer next, String text) {
        boolean list = next.mention.form() != Form.TEXT && next.stance != Stance.REJECTED;
        return isSeparatedBy(CONJUNCTION, next, text) || (list && isSeparatedBy(COMMA, next, text));
    }

    /** Whether the next claim is joined to this one, or goes on with its list on the next line. */
    boolean runsOnInto(StatedAnswer next, String text) {
        return isJoinedTo(next, text) || isListedWith(next, text);
    }

    private boolean isListedWith(StatedAnswer next, String text) {
        return next.letter() > letter()
                && next.stance != Stance.REJECTED
                && (next.statement.isEntry() || next.statement.hasLineToItself())
                && isSeparatedBy(NEXT_LINE, next, text);
    }

    private boolean isSeparatedBy(Pattern separator, StatedAnswer next, String text) {
        return separator
                .matcher(text)
                .region(mention.end(), next.mention.start())
                .matches();
    }
}
