package dev.personaunit.reading.internal;

import dev.personaunit.reading.internal.Mention.Form;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Finds the option that a reply seems to choose. Whether that reading is certain is for {@link AnswerDoubts} to say. */
final class ChoiceFinder {
    /** A reply with more mentions is a model stuck in a loop, and only a marked answer near its end counts. */
    private static final int MOST_MENTIONS = 1000;

    /** An option, and the words that choose it. */
    record Pick(char letter, AnswerSpan place) {}

    private final String text;
    private final OptionTexts options;
    private final List<StatedAnswer> claims = new ArrayList<>();
    private final boolean runaway;

    ChoiceFinder(String text, OptionTexts options) {
        this.text = text;
        this.options = options;
        List<Mention> mentions = MentionFinder.find(text, options);
        runaway = mentions.size() > MOST_MENTIONS;
        for (Mention mention : mentions.subList(Math.max(0, mentions.size() - MOST_MENTIONS), mentions.size())) {
            claims.add(StatedAnswer.of(text, mention));
        }
    }

    Optional<Pick> pick() {
        return choice().map(this::pickOf).or(this::openingAssertion);
    }

    /** For a reply in which {@link #pick} finds nothing, and that commits to nothing. */
    Optional<Pick> loosePick(QuestionWords asked) {
        if (claims.stream().anyMatch(claim -> claim.stance().commits() && !opensList(claim))) {
            return Optional.empty();
        }
        return LooseChoice.among(claims, options, asked).filter(this::stands).map(this::pickOf);
    }

    List<Mention> mentions() {
        return claims.stream().map(StatedAnswer::mention).toList();
    }

    /** Where the reply last committed to another option before this one. */
    Optional<AnswerSpan> rivalBefore(Pick pick) {
        return claims.stream()
                .filter(claim -> claim.mention().end() <= pick.place().start()
                        && (claim.stance().commits() || answersAtOnce(claim))
                        && !options.same(claim.letter(), pick.letter())
                        && !opensList(claim))
                .reduce((earlier, later) -> later)
                .map(claim -> pickOf(claim).place());
    }

    /** "It's Lisbon.", as the first words of a reply. */
    private boolean answersAtOnce(StatedAnswer claim) {
        return claim.mention().end() <= Sentences.end(text, 0)
                && claim.stance() != Stance.REJECTED
                && claim.statement().endsSentence()
                && !claim.statement().isEntry()
                && ForeignText.words(claim.statement().lead()).size() <= 3;
    }

    private Pick pickOf(StatedAnswer claim) {
        AnswerSpan.Cue cue = switch (claim.stance()) {
            case MARKED -> AnswerSpan.Cue.MARK;
            case DECLARED -> AnswerSpan.Cue.STATEMENT;
            default -> AnswerSpan.Cue.NONE;
        };
        return new Pick(
                claim.letter(),
                new AnswerSpan(text, claim.mention().start(), claim.mention().end(), cue));
    }

    /** The weakest evidence, so it counts only if the reply says nothing firmer against it. */
    private Optional<Pick> openingAssertion() {
        return FirstSentence.choice(text, options)
                .filter(pick -> claims.stream().noneMatch(claim -> disputes(claim, pick.letter())));
    }

    private boolean disputes(StatedAnswer claim, char letter) {
        if (claim.stance() == Stance.REJECTED) {
            return claim.letter() == letter;
        }
        boolean labelled = claim.mention().form() != Form.TEXT;
        return claim.letter() == letter
                ? labelled || claim.stance().commits()
                : labelled || claim.stance() != Stance.NEUTRAL;
    }

    private Optional<StatedAnswer> choice() {
        List<StatedAnswer> commitments = new ArrayList<>(claims);
        commitments.removeIf(claim -> !claim.stance().commits() || opensList(claim));
        Optional<StatedAnswer> choice =
                commitments.isEmpty() ? only(Stance.FAVOURED).or(this::onlyOffer) : lastWord(commitments);
        return choice.filter(this::stands);
    }

    private boolean stands(StatedAnswer claim) {
        return options.has(claim.letter())
                && (!runaway || claim.stance() == Stance.MARKED)
                && !isOneOfSeveral(claim)
                && !isWithdrawn(claim);
    }

    /** Whether the reply only begins with "A." because it goes through the options in turn. */
    private boolean opensList(StatedAnswer claim) {
        return claim.stance() == Stance.OPENING
                && (isOneOfSeveral(claim)
                        || (claim.letter() == 'A'
                                && claims.stream()
                                        .anyMatch(c -> c.letter() == 'B'
                                                && c.statement().isEntry())));
    }

    /** The last commitment, unless it contradicts an earlier one without saying that it settles the matter. */
    private Optional<StatedAnswer> lastWord(List<StatedAnswer> commitments) {
        StatedAnswer standing = commitments.get(0);
        boolean settled = true;
        for (StatedAnswer claim : commitments) {
            if (!agree(claim, standing)) {
                settled = overrules(claim, standing);
            } else if (!settled) {
                settled = claim.concludes();
            }
            standing = claim;
        }
        return settled ? Optional.of(standing) : Optional.empty();
    }

    private boolean overrules(StatedAnswer later, StatedAnswer earlier) {
        String between = words(earlier.mention().end(), later.mention().start());
        return Phrases.REVISION.isIn(between)
                || (earlier.stance() == Stance.MARKED ? later.stance() == Stance.MARKED : later.concludes());
    }

    /** The last claim with this stance, if all that have it agree. */
    private Optional<StatedAnswer> only(Stance stance) {
        return StatedAnswer.lastIfAllAgree(
                claims.stream().filter(c -> c.stance() == stance).toList(), options);
    }

    private Optional<StatedAnswer> onlyOffer() {
        return only(Stance.OFFERED).filter(offer -> claims.stream().noneMatch(other -> rivals(other, offer)));
    }

    /** A letter outweighs passing uses of other options' words. */
    private boolean rivals(StatedAnswer other, StatedAnswer offer) {
        return !agree(other, offer)
                && options.has(other.letter())
                && other.stance() != Stance.REJECTED
                && (other.mention().form() != Form.TEXT || offer.mention().form() == Form.TEXT);
    }

    private boolean isOneOfSeveral(StatedAnswer claim) {
        int first = claims.lastIndexOf(claim);
        int last = first;
        while (first > 0 && claims.get(first - 1).isJoinedTo(claims.get(first), text)) {
            first--;
        }
        while (last + 1 < claims.size() && claims.get(last).runsOnInto(claims.get(last + 1), text)) {
            last++;
        }
        return first < last && !claims.subList(first, last + 1).stream().allMatch(other -> agree(other, claim));
    }

    private boolean agree(StatedAnswer one, StatedAnswer other) {
        return options.same(one.letter(), other.letter());
    }

    private boolean isWithdrawn(StatedAnswer choice) {
        String rest = AnswerContext.unquoted(words(choice.mention().end(), text.length()));
        List<StatedAnswer> later = claims.subList(claims.lastIndexOf(choice) + 1, claims.size());
        return Phrases.withdraws(rest) || later.stream().anyMatch(claim -> undermines(claim, choice));
    }

    private boolean undermines(StatedAnswer later, StatedAnswer choice) {
        return later.letter() == choice.letter()
                ? later.stance() == Stance.REJECTED
                : later.stance() == Stance.FAVOURED
                        && !agree(later, choice)
                        && Phrases.CONTRAST.isIn(later.statement().lead());
    }

    private String words(int from, int to) {
        return PlainText.lower(text.substring(from, to));
    }
}
