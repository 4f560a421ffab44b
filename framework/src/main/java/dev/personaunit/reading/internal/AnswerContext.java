package dev.personaunit.reading.internal;

import java.util.List;
import java.util.regex.Pattern;

/**
 * The reply's own words around an answer, in lower case, with "not" written out. What it only quotes from the options
 * is a sign: {@link #CHOSEN} for the answer, and one of the next characters for each rival.
 *
 * @param heading the line before the answer's sentence, if it ends in a colon
 * @param lead the answer's sentence up to it
 * @param sequel the rest of that sentence
 * @param later the sentences after it
 */
record AnswerContext(
        AnswerSpan place, QuestionWords asked, String heading, String lead, String sequel, List<String> later) {
    /** Of Unicode's private use, so that no reply has a meaning for it. */
    static final char CHOSEN = '\ue000';

    /** For words that fit more than one option. */
    static final char SOME_RIVAL = '\ue01b';

    static final String RIVAL = "[\ue001-\ue01b]";
    /** Bounds the work. A reply that goes on for longer after its answer has seldom let it stand. */
    static final int LONGEST_REST = 20_000;
    /** In characters. More than this after an answer is an explanation, which brings up much in passing. */
    static final int BRIEF = 160;

    /** In words. */
    private static final int TERSE = 5;

    private static final Pattern CONTRACTION = Pattern.compile("n't\\b|(?<=\\bcan)not\\b");

    private static final Pattern QUOTATION = Pattern.compile("(?<![\\p{L}\ue000-\ue01b,.])\"[^\"]*+\"");
    private static final Pattern NO_SIGN = Pattern.compile("[^\ue000-\ue01b]++");

    /** Gives a stretch of the reply with signs for options. */
    interface Signs {
        String in(int from, int to);
    }

    static AnswerContext around(AnswerSpan place, QuestionWords asked, Signs signs) {
        String text = place.text();
        int start = Sentences.start(text, place.start(), Sentences.LONGEST);
        int colon = start;
        while (colon > 0 && start - colon < 4 && Character.isWhitespace(text.charAt(colon - 1))) {
            colon--;
        }
        String heading = PlainText.charAt(text, colon - 1) == ':'
                ? own(signs.in(Sentences.start(text, colon, Sentences.LONGEST), colon))
                : "";
        String lead = own(signs.in(start, place.start()));
        List<String> rest =
                Sentences.of(signs.in(place.end(), Math.min(text.length(), place.end() + LONGEST_REST))).stream()
                        .map(AnswerContext::own)
                        .toList();
        // "The answer is:" leads into the next line.
        boolean leadsOn = ForeignText.words(lead).stream().allMatch("option"::equals);
        return new AnswerContext(
                place,
                asked,
                leadsOn ? "" : heading,
                (leadsOn ? heading + " " + lead : lead).strip(),
                rest.isEmpty() ? "" : rest.get(0),
                rest.stream().skip(1).filter(sentence -> !sentence.isBlank()).toList());
    }

    private static String own(String words) {
        String lower = PlainText.lower(words);
        boolean contracted = lower.contains("n't") || lower.contains("cannot");
        return contracted ? CONTRACTION.matcher(lower).replaceAll(" not") : lower;
    }

    /** A sentence without what it quotes, but for the signs in that. */
    static String unquoted(String sentence) {
        return sentence.indexOf('"') < 0
                ? sentence
                : QUOTATION
                        .matcher(sentence)
                        .replaceAll(quoted -> NO_SIGN.matcher(quoted.group()).replaceAll("")
                                + (quoted.group().endsWith(",\"") ? "," : ""));
    }

    static boolean isSign(char c) {
        return c >= CHOSEN && c <= SOME_RIVAL;
    }

    static boolean namesRival(String words) {
        for (int at = 0; at < words.length(); at++) {
            if (words.charAt(at) != CHOSEN && isSign(words.charAt(at))) {
                return true;
            }
        }
        return false;
    }

    static long rivalsIn(String words) {
        return words.chars()
                .filter(c -> c != CHOSEN && isSign((char) c))
                .distinct()
                .count();
    }

    /** Whether these are so few words that they give a verdict, and no explanation. */
    static boolean isTerse(String words) {
        return ForeignText.words(words).size() <= TERSE;
    }

    static boolean namesChoice(String words) {
        return words.indexOf(CHOSEN) >= 0;
    }

    /** Whether words such as "the answer is" name the answer. */
    boolean isNamed() {
        return place.cue() != AnswerSpan.Cue.NONE;
    }

    /** Whether no telling word stands before the answer in its sentence. */
    boolean isUnqualified() {
        return ForeignText.words(lead).stream().allMatch(ForeignText::isFiller);
    }

    boolean isBoxed() {
        return lead.endsWith(PlainText.BOX);
    }

    /** Whether the whole reply is so short that all of it must be about the answer. */
    boolean isShort() {
        return isBrief() && place.start() <= BRIEF;
    }

    /** Whether nothing but a label stands before the answer in its sentence. */
    boolean startsSentence() {
        return place.cue() != AnswerSpan.Cue.STATEMENT
                && (ForeignText.words(lead).isEmpty() || lead.endsWith(":"));
    }

    /** Whether so little follows the answer that all of it must be about the choice. */
    boolean isBrief() {
        return place.text().length() - place.end() <= BRIEF;
    }

    /** All that follows the answer. */
    String rest() {
        return sequel + String.join(" ", later);
    }
}
