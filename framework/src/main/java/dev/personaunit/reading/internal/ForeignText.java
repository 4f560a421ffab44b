package dev.personaunit.reading.internal;

import java.lang.Character.UnicodeScript;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Tells English from other languages, in lower-case text. */
final class ForeignText {
    private static final Set<String> ONLY_ENGLISH =
            Language.englishWords("common").collect(Collectors.toSet());
    private static final Set<String> ENGLISH = Stream.concat(ONLY_ENGLISH.stream(), Language.englishWords("shared"))
            .collect(Collectors.toSet());
    private static final Set<String> FOREIGN = Language.ALL.stream()
            .flatMap(language -> language.signs().stream())
            .filter(word -> word.length() > 1 && !ENGLISH.contains(word))
            .collect(Collectors.toSet());
    private static final Predicate<String> ENDS_AS_ENGLISH = Pattern.compile(
                    "[a-z]{2,}(?:ing|ed|ly|ness|ity|ght|th|ous|ts|ds|ks|ws|ys|ful)")
            .asMatchPredicate();
    private static final WordList DOUBTS = Language.foreign("doubts");
    private static final Phrase FORMULA = new Phrase("[=≈*/\\\\]");

    private ForeignText() {}

    /** Whether a text has more signs of another language than of English. */
    static boolean isIn(String text) {
        int balance = 0;
        for (String word : words(text)) {
            // English may quote a name in its own script.
            if (isInOtherScript(word)) {
                balance += word.length();
            } else if (FOREIGN.contains(word)) {
                balance++;
            } else if (ENGLISH.contains(word)) {
                balance--;
            }
        }
        return balance > 0;
    }

    /** Whether a text is foreign, or has a word that the question lacks and none that is surely English. */
    static boolean mayBeIn(String text, QuestionWords asked) {
        return isIn(text) || !unknownWords(text, asked).isEmpty();
    }

    /** The same, but for a text that could as well be a name, a signature or a note: "Source: NASA". */
    static boolean isLikelyIn(String text, QuestionWords asked) {
        List<String> unknown = unknownWords(text, asked);
        return isIn(text)
                || unknown.stream().anyMatch(word -> word.chars().anyMatch(c -> c > 'z') || DOUBTS.isIn(word))
                || (unknown.size() > 2 && !text.contains(":"));
    }

    private static List<String> unknownWords(String text, QuestionWords asked) {
        List<String> words = words(text.substring(Math.max(0, Phrases.CONCLUSIONS.endAt(text, 0))));
        boolean english = words.stream().anyMatch(word -> ONLY_ENGLISH.contains(word) || ENDS_AS_ENGLISH.test(word))
                || words.stream().filter(ENGLISH::contains).distinct().count() > 1
                || FORMULA.isIn(text);
        return english
                ? List.of()
                : words.stream()
                        .filter(word -> !isFiller(word) && !Units.isMeasure(word) && !asked.uses(singular(word)))
                        .toList();
    }

    private static String singular(String word) {
        return word.length() > 4 && word.endsWith("s") ? word.substring(0, word.length() - 1) : word;
    }

    /** Whether a text that may be foreign could, for all that the rules can tell, undo an answer. */
    static boolean castsDoubt(String text) {
        return languagesOf(text).isEmpty() || text.contains("?") || mayDoubt(text);
    }

    /** Whether a text has a word with which its language denies, supposes or corrects. */
    static boolean mayDoubt(String text) {
        return languagesOf(text).stream().anyMatch(language -> language.doubts().isIn(text));
    }

    static boolean supposes(String text) {
        return languagesOf(text).stream()
                .anyMatch(language -> language.suppositions().isIn(text));
    }

    /** The known languages of which a text shows a sign. */
    static List<Language> languagesOf(String text) {
        List<String> words = words(text);
        return Language.ALL.stream()
                .filter(language -> words.stream().anyMatch(word -> isSign(word, language)))
                .toList();
    }

    private static boolean isSign(String word, Language language) {
        return isInOtherScript(word)
                ? word.codePoints().mapToObj(UnicodeScript::of).anyMatch(language.scripts()::contains)
                : FOREIGN.contains(word) && language.signs().contains(word);
    }

    /** A Greek letter or two is a symbol. */
    private static boolean isInOtherScript(String word) {
        int greek = 0;
        for (int at = 0; at < word.length(); at++) {
            UnicodeScript script = word.charAt(at) < 0x370 ? UnicodeScript.LATIN : UnicodeScript.of(word.charAt(at));
            if (script == UnicodeScript.GREEK
                    ? ++greek > 2
                    : script != UnicodeScript.LATIN && script != UnicodeScript.COMMON) {
                return true;
            }
        }
        return false;
    }

    /** The runs of letters in a text, but for LaTeX's commands. */
    static List<String> words(String text) {
        List<String> words = new ArrayList<>();
        int start = 0;
        for (int at = 0; at <= text.length(); at++) {
            if (!Character.isLetter(PlainText.charAt(text, at))) {
                if (at > start && PlainText.charAt(text, start - 1) != '\\') {
                    words.add(text.substring(start, at));
                }
                start = at + 1;
            }
        }
        return words;
    }

    /** Whether an English word has no meaning that could set one question or statement apart from another. */
    static boolean isFiller(String word) {
        return word.length() < 3 || ENGLISH.contains(word);
    }
}
