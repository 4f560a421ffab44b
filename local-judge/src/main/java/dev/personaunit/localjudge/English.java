package dev.personaunit.localjudge;

import dev.personaunit.internal.Text;
import dev.personaunit.llm.LlmException;
import java.lang.Character.UnicodeScript;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Refuses text that is not English, in which the model would find few claims and so pass anything. The test is the
 * model's own vocabulary: it has one token for nearly every English word, and for about half of any other language's.
 */
record English(Encoder encoder) {
    /** Shorter words are the same in too many languages. */
    private static final Pattern WORD = Pattern.compile("(?<![\\p{L}\\p{M}'\\u2019/.@])\\p{L}[\\p{L}\\p{M}]{2,}+");

    /** Tokens are numbered by frequency, so these are words such as "the" and "you". */
    private static final int COMMONEST_TOKENS = 300;

    private static final int LONGEST_NAME = 7;
    private static final int LEAST_OTHER_LETTERS = 3;
    private static final int LEAST_UNKNOWN_WORDS = 4;
    private static final double LEAST_KNOWN = 0.6;
    private static final double LEAST_COMMONEST = 0.15;
    private static final double MOST_OTHER_SCRIPTS = 0.3;

    /** Checks each part, and all as one, since a short part says little. */
    void require(String what, List<String> parts) {
        Stream.concat(parts.stream(), Stream.of(String.join(" ", parts)))
                .filter(this::isForeign)
                .findFirst()
                .ifPresent(text -> {
                    throw LlmException.ofCall("the local judge reads only English, and " + what + " has \""
                            + Text.excerpt(text, 80) + "\". Judge it with a language model.");
                });
    }

    private boolean isForeign(String text) {
        return isInAnotherScript(text)
                || hasUnknownWords(telling(
                        WORD.matcher(text).results().map(MatchResult::group).toList()));
    }

    private static boolean isInAnotherScript(String text) {
        int[] letters = text.codePoints().filter(Character::isLetter).toArray();
        long others = IntStream.of(letters)
                .mapToObj(UnicodeScript::of)
                .filter(script -> script != UnicodeScript.LATIN && script != UnicodeScript.COMMON)
                .count();
        return others >= LEAST_OTHER_LETTERS && others > MOST_OTHER_SCRIPTS * letters.length;
    }

    /** Names are left out, since they are foreign in any language. A long text with only capitals is no name. */
    private static List<String> telling(List<String> words) {
        List<String> small = words.stream()
                .filter(word -> Character.isLowerCase(word.codePointAt(0)))
                .toList();
        return small.isEmpty() && words.size() > LONGEST_NAME
                ? words.stream().map(word -> word.toLowerCase(Locale.ROOT)).toList()
                : small;
    }

    private boolean hasUnknownWords(List<String> words) {
        List<Long> known = words.stream()
                .map(word -> encoder.tokens(" " + word))
                .filter(tokens -> tokens.size() == 1)
                .map(tokens -> tokens.get(0))
                .toList();
        return words.size() - known.size() >= LEAST_UNKNOWN_WORDS
                && known.size() < LEAST_KNOWN * words.size()
                && known.stream().filter(token -> token < COMMONEST_TOKENS).count() < LEAST_COMMONEST * words.size();
    }
}
