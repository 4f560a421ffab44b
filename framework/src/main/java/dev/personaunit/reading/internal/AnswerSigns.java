package dev.personaunit.reading.internal;

import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Puts a {@link AnswerContext}'s sign in place of a free-form answer. Its rivals are on no list, so whatever else the reply
 * ends on may be one.
 */
final class AnswerSigns {
    private static final WordList CHANGES = Language.english("changes", "negatives");
    private static final WordList NEGATIVES = Language.english("negatives");

    private static final Pattern DIGITS = Pattern.compile("\\d(?:[\\d,.]{0,60}\\d)?");
    private static final Pattern NAME = Pattern.compile("(?<=[\\p{Ll},;:] )\\p{Lu}\\p{L}++");
    private static final Pattern EMPTY = Pattern.compile("[^\\p{L}\\d" + AnswerContext.CHOSEN + "]*+(?:answer>\\W*+)?");
    private static final Pattern AFTER_BOX = Pattern.compile("} ?([^\\s.,;!)]++)");

    private final String text;
    private final QuestionWords asked;
    private final String answer;
    private final boolean numeric;
    private final Pattern mention;

    AnswerSigns(FinalAnswer found, QuestionWords asked) {
        text = found.place().text();
        this.asked = asked;
        answer = FreeFormReader.unwrapped(found.text());
        Matcher digits = DIGITS.matcher(answer);
        boolean hasDigits = digits.find();
        numeric = AnswerComparison.quantity(answer).isPresent() || (hasDigits && digits.start() <= 2);
        String core = numeric && hasDigits && !answer.contains("/") ? digits.group() : answer;
        mention = Pattern.compile(
                "(?iu)(?<![\\p{IsLatin}\\d.,-])" + Pattern.quote(core) + "(?![\\p{IsLatin}\\d]|[.,]\\d)");
    }

    String in(int from, int to) {
        return mention.matcher(text.substring(from, to)).replaceAll(String.valueOf(AnswerContext.CHOSEN));
    }

    boolean leaveRivalInPlay(AnswerContext passage) {
        List<String> later = passage.later().stream()
                .filter(sentence -> !Phrases.PLEASANTRIES.opens(sentence)
                        && !EMPTY.matcher(sentence).matches())
                .toList();
        String rest = passage.sequel() + " " + String.join(" ", later);
        Optional<String> opposite = AnswerComparison.opposite(answer);
        if (opposite.isPresent()) {
            return ForeignText.words(rest).contains(opposite.get());
        }
        return numeric
                ? isChangedBy(rest.substring(rest.lastIndexOf(AnswerContext.CHOSEN) + 1))
                        || isChangedByItsSentence(passage)
                : !later.stream().allMatch(AnswerContext::namesChoice) || hasNewName(passage.place());
    }

    private boolean hasNewName(AnswerSpan place) {
        return NAME.matcher(in(place.end(), text.length()))
                .results()
                .anyMatch(name -> !asked.uses(PlainText.lower(name.group())));
    }

    /** Whether the words after a number's last mention bring in another number, a unit or more arithmetic. */
    private boolean isChangedBy(String end) {
        return asked.lacksNumberIn(end)
                || asked.lacksAnyOf(CHANGES, end)
                || ForeignText.words(end).stream()
                        .anyMatch(word -> word.length() > 1
                                && Units.isMeasure(word)
                                && !asked.isTouchedOnBy(word)
                                && !answer.contains(word)
                                && !Units.isAskedFor(word, asked.question()));
    }

    /** A box holds the number alone, and leaves its sign or its unit to the words beside it. */
    private boolean isChangedByItsSentence(AnswerContext passage) {
        if (asked.lacksAnyOf(NEGATIVES, passage.lead())) {
            return true;
        }
        if (!passage.isBoxed()) {
            return false;
        }
        String lead = passage.lead()
                .substring(0, passage.lead().length() - PlainText.BOX.length())
                .strip();
        Matcher next = AFTER_BOX.matcher(passage.sequel());
        return CHANGES.ends(lead) || lead.endsWith("-") || (next.lookingAt() && !isHarmless(next.group(1)));
    }

    private boolean isHarmless(String word) {
        return Units.isMeasure(word)
                ? Units.isAskedFor(word, asked.question())
                : PlainText.isInWord(word.charAt(0)) && asked.isEchoedBy(word);
    }
}
