package dev.personaunit.reading.internal;

import dev.personaunit.reading.internal.Mention.Form;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Puts a {@link AnswerContext}'s signs in place of options. It sees more of them than {@link MentionFinder} does, since a
 * rival that is missed is a misreading, and one that is imagined only a doubt.
 */
final class OptionSigns {
    /** Makes "A" an article and "I" a pronoun. */
    private static final Phrase OTHER_WORD =
            new Phrase("'| (?!(?:is|was|has|does|would|will|should|might|may|could|fits|suits|seems|feels|looks"
                    + "|sounds|wins|works|gets|beats|takes|makes|matches|remains|deserves|instead|then|though|too|here"
                    + "|because|since|for|it|or|and)\\b)[\\p{L}\\d\"]");

    /** These follow the pronoun as readily as the letter. */
    private static final Phrase VERB = new Phrase(" (?:was|would|will|should|might|may|could|too|then)\\b");

    /** In letters. */
    private static final int SHORTEST_NAME = 4;
    /** In words. */
    private static final int LONGEST_NAME = 3;

    private final String text;
    private final char chosen;
    private final OptionTexts options;
    private final QuestionWords asked;
    private final boolean brief;
    private final List<List<String>> optionWords = new ArrayList<>();
    private final Map<Integer, Mention> mentions = new HashMap<>();

    OptionSigns(ChoiceFinder.Pick pick, OptionTexts options, List<Mention> found, QuestionWords asked) {
        text = pick.place().text();
        chosen = pick.letter();
        this.options = options;
        this.asked = asked;
        brief = text.length() - pick.place().end() <= AnswerContext.BRIEF;
        for (char letter = 'A'; brief && options.has(letter); letter++) {
            optionWords.add(ForeignText.words(PlainText.lower(options.text(letter))));
        }
        found.stream()
                .filter(mention -> options.has(mention.letter()) || mention.letter() == Mention.AMBIGUOUS)
                .forEach(mention -> mentions.put(mention.start(), mention));
    }

    String in(int from, int to) {
        StringBuilder signed = new StringBuilder();
        int at = from;
        while (at < to) {

            Mention mention = PlainText.isWithinWord(text, at) || charAt(at) == ' ' ? null : mentionAt(at);
            if (mention == null || isPartOfChoice(mention)) {
                signed.append(AnswerContext.isSign(charAt(at)) ? ' ' : charAt(at));
                at++;
            } else {
                signed.append(sign(mention));
                // The point of the entry "C. This is wrong" ends no sentence.
                boolean entry =
                        mention.form() != Form.TEXT && charAt(at - 1) == '\n' && text.startsWith(". ", mention.end());
                at = mention.end() + (entry ? 1 : 0);
            }
        }
        return signed.toString();
    }

    /** "Clinton" is no rival of "Hillary Clinton". */
    private boolean isPartOfChoice(Mention mention) {
        String choice = options.text(chosen);
        return mention.form() == Form.TEXT
                && Character.isLetter(charAt(mention.start()))
                && mention.end() - mention.start() < choice.length()
                && (" " + PlainText.lower(choice) + " ").contains(" " + words(mention) + " ");
    }

    private char sign(Mention mention) {
        boolean own = options.same(mention.letter(), chosen)
                || (mention.form() == Form.TEXT && words(mention).equals(PlainText.lower(options.text(chosen))));
        if (own) {
            return AnswerContext.CHOSEN;
        }
        return options.has(mention.letter())
                ? (char) (AnswerContext.CHOSEN + 1 + mention.letter() - 'A')
                : AnswerContext.SOME_RIVAL;
    }

    private String words(Mention mention) {
        return PlainText.lower(text.substring(mention.start(), mention.end()));
    }

    private @Nullable Mention mentionAt(int at) {
        Mention known = mentions.get(at);
        if (known != null) {
            return known;
        }
        Mention longest = null;
        for (char letter = 'A'; options.mayStartWith(charAt(at)) && options.has(letter); letter++) {
            String option = options.text(letter);
            int end = at + option.length();
            if (!option.isEmpty()
                    && text.regionMatches(true, at, option, 0, option.length())
                    && (options.quoted(letter, text, at) > 0 || isUnspaced(end - 1) || isUnspaced(end))
                    && (longest == null || end > longest.end())) {
                longest = new Mention(letter, Form.TEXT, at, end);
            }
        }
        if (longest != null) {
            return longest;
        }
        return isLetter(at) ? new Mention(Character.toUpperCase(charAt(at)), Form.LETTER, at, at + 1) : shortName(at);
    }

    /** "Atlantic" for "The Atlantic Ocean": a word of one short option alone, where little follows the choice. */
    private @Nullable Mention shortName(int at) {
        int end = at;
        while (brief && PlainText.isInWord(charAt(end))) {
            end++;
        }
        if (end - at < SHORTEST_NAME) {
            return null;
        }
        String word = PlainText.lower(text.substring(at, end));
        Mention name = null;
        for (char letter = 'A'; options.has(letter); letter++) {
            List<String> words = optionWords.get(letter - 'A');
            if (words.contains(word)) {
                if (name != null
                        || words.size() > LONGEST_NAME
                        || ForeignText.isFiller(word)
                        || asked.question().contains(word)) {
                    return null;
                }
                name = new Mention(letter, Form.TEXT, at, end);
            }
        }
        return name;
    }

    /** Whether a character is of a script in which a word may end anywhere. */
    private boolean isUnspaced(int at) {
        return Character.isLetter(charAt(at)) && !PlainText.isInWord(charAt(at));
    }

    private boolean isLetter(int at) {
        char c = charAt(at);
        if (!options.has(Character.toUpperCase(c))
                || PlainText.isInWord(charAt(at + 1))
                || "°.'".indexOf(charAt(at - 1)) >= 0
                || (charAt(at - 1) == '-' && Character.isLetter(charAt(at - 2)))
                || (".-".indexOf(charAt(at + 1)) >= 0 && Character.isLetter(charAt(at + 2)))) {
            return false;
        }
        boolean mayBeWord =
                c == 'a' || c == 'i' || c == 'e' || c == 'I' || (c == 'A' && !Character.isLetter(charAt(at - 2)));
        return !mayBeWord
                || (Character.isUpperCase(c)
                        && !(c == 'I' && VERB.isAt(text, at + 1))
                        && !OTHER_WORD.isAt(text, at + 1));
    }

    private char charAt(int index) {
        return PlainText.charAt(text, index);
    }
}
