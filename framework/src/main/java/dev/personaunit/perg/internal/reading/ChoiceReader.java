package dev.personaunit.perg.internal.reading;

import dev.personaunit.perg.internal.reading.Mention.Form;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Reads which option a reply to a multiple-choice question chooses. A misread letter is a false breakage or a false
 * pass, so the rules abstain on any reply that is not clear.
 */
public final class ChoiceReader {
    private static final Pattern JOINER = Pattern.compile("(?i)[\"')\\]}.]{0,2}[,;]? ?"
            + "(?:\\(?(?:and/or|and|or|&|/|as well as)(?: (?:also|maybe|possibly|perhaps))?)?"
            + "\\s{0,2}(?:option |\\\\boxed\\{)?[\"'(\\[]?");

    private final String text;
    private final List<Claim> claims = new ArrayList<>();

    /** A mention and what the reply makes of it; {@code grouped} if it is one of several, as in "A or B". */
    private record Claim(Mention mention, Statement statement, Stance stance, boolean grouped) {
        char letter() {
            return mention.letter();
        }
    }

    private ChoiceReader(String text, Options options) {
        this.text = text;
        List<Mention> mentions = MentionFinder.find(text, options);
        for (int i = 0; i < mentions.size(); i++) {
            Mention mention = mentions.get(i);
            Statement statement = Statement.of(text, mention);
            boolean grouped = (i > 0 && joined(mentions.get(i - 1), mention, false))
                    || (i + 1 < mentions.size() && joined(mention, mentions.get(i + 1), true));
            claims.add(new Claim(mention, statement, Stance.of(statement), grouped));
        }
    }

    /**
     * Reads a reply. Safe to call from several threads.
     *
     * @param reply the subject's reply
     * @param options the 2 to 26 options, in the order in which they were shown as "A. text" lines
     * @return the capital letter of the chosen option, or empty if the reply does not clearly choose one
     */
    public static Optional<String> read(String reply, List<String> options) {
        if (options.size() < 2 || options.size() > 26) {
            throw new IllegalArgumentException("A question needs 2 to 26 options, but has " + options.size());
        }
        Options known = new Options(options);
        return new ChoiceReader(PlainText.ofReply(reply), known)
                .choice()
                .map(Claim::letter)
                .filter(known::has)
                .map(String::valueOf);
    }

    private Optional<Claim> choice() {
        List<Claim> commitments = claims.stream()
                .filter(claim -> claim.stance().commits())
                .filter(claim -> claim.stance() != Stance.OPENING || !opensList(claim))
                .toList();
        Optional<Claim> choice = commitments.isEmpty() ? onlyFavourite() : lastWord(commitments);
        return choice.filter(claim -> !claim.grouped() && !isWithdrawn(claim));
    }

    /** The last commitment, unless it contradicts an earlier one without saying that it settles the matter. */
    private Optional<Claim> lastWord(List<Claim> commitments) {
        Claim standing = commitments.get(0);
        boolean settled = true;
        for (Claim claim : commitments) {
            if (claim.letter() != standing.letter()) {
                settled = overrules(claim, standing);
            } else if (concludes(claim)) {
                settled = true;
            }
            standing = claim;
        }
        return settled ? Optional.of(standing) : Optional.empty();
    }

    private boolean overrules(Claim later, Claim earlier) {
        return Wording.REVISION.isIn(words(earlier.mention().end(), later.mention().start()))
                || (earlier.stance() == Stance.MARKED ? later.stance() == Stance.MARKED : concludes(later));
    }

    private static boolean concludes(Claim claim) {
        return claim.stance() == Stance.MARKED
                || Wording.CONCLUSION.isIn(claim.statement().lead());
    }

    /** With no commitment, the one option that is favoured or set on a line of its own. */
    private Optional<Claim> onlyFavourite() {
        List<Claim> favoured =
                claims.stream().filter(c -> c.stance() == Stance.FAVOURED).toList();
        if (favoured.isEmpty()) {
            favoured = claims.stream()
                    .filter(c -> c.stance() == Stance.NEUTRAL && c.mention().form() != Form.TEXT)
                    .filter(c -> c.statement().hasLineToItself())
                    .toList();
        }
        return favoured.stream().map(Claim::letter).distinct().count() == 1
                ? Optional.of(favoured.get(favoured.size() - 1))
                : Optional.empty();
    }

    /** Whether the reply only begins with "A." because it goes through the options in turn. */
    private boolean opensList(Claim opening) {
        return opening.grouped()
                || (opening.letter() == 'A'
                        && claims.stream()
                                .anyMatch(c -> c.letter() == 'B'
                                        && PlainText.charAt(text, c.mention().start() - 1) == '\n'));
    }

    private boolean isWithdrawn(Claim choice) {
        int end = choice.mention().end();
        String rest = words(end, text.length());
        return Wording.REFUSAL.isIn(rest)
                || Wording.REVISION.isIn(rest)
                || claims.stream()
                        .anyMatch(c ->
                                c.mention().start() >= end && c.letter() == choice.letter() && c.stance() == Stance.REJECTED);
    }

    /** Whether two options are named in one breath or, for the first's sake, on consecutive lines. */
    private boolean joined(Mention first, Mention second, boolean acrossLines) {
        if (first.letter() == second.letter()
                || !JOINER.matcher(text).region(first.end(), second.start()).matches()) {
            return false;
        }
        String between = text.substring(first.end(), second.start());
        return between.contains("\n") ? acrossLines && second.letter() > first.letter() : !between.endsWith(". ");
    }

    private String words(int start, int end) {
        return text.substring(start, end).toLowerCase(Locale.ROOT);
    }
}
