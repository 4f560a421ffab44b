package dev.personaunit.reading.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Decides whether another option is in play after a choice. Where little follows the choice, any rival is, unless the
 * reply dismisses it. A long explanation goes through the options, so there a rival must be put forward, or be where
 * the reply ends up.
 */
final class RivalOptions {
    private static final WordList EXCLUSIONS = Language.english("exclusions", "comparisons");
    private static final WordList COMPARISONS = Language.english("comparisons");
    private static final WordList DENIALS = Language.english("denials");
    private static final WordList PRAISE = Language.english("praise");
    private static final WordList LEANINGS = Language.english("turns", "conclusions", "persons");
    private static final WordList CONCESSIONS = Language.english("concessions");

    /** In characters. A longer sentence in the midst of a reply explains more often than it decides. */
    private static final int VERDICT = 100;

    private static final String NAME =
            "(?:\\b(?:an?|the|options?|choices?) )?[(\"'\\[]?" + AnswerContext.RIVAL + "[)\"'\\]]?";
    /** One rival, or several in one breath. */
    private static final Pattern NAMES = Pattern.compile(NAME + "(?:(?:[,.:]|,? (?:and|or|nor))? " + NAME + "){0,30}");

    private static final Pattern CLAUSE_END = Pattern.compile(";|, not\\b| (?:because|since|so|as) ");
    private static final Phrase IT_IS = new Phrase("\\b(?:(?:it|that)(?: is| was|'s)|get|gives|leaves)(?: \\w+ly)? $");
    private static final Phrase IS = new Phrase(",? ?(?:(?:though|however), )?"
            + "(?:(?:is|are|would be|seems|looks|might be|may be|could be|becomes|remains)"
            + "(?: (?!part)\\w+ly| even| still| also| just)?(?: the| an?| my| your)?(?: far| much)? )?(?:\\w+ly )?");
    private static final Phrase THE_ONE = new Phrase(" is (?:the|my|your) one\\b| it is\\W*$");
    /** "While B is close" and "none of B and C" go on to something else. */
    private static final Phrase CONCEDED = new Phrase("\\b(?:while|although|whereas|even though|none of)\\b[^,]*$");

    /** One place where a sentence names rivals. */
    private record Naming(String before, String names, String after) {
        String sentence() {
            return before + names + after;
        }

        /** What is said of them. */
        String clause() {
            return CLAUSE_END.split(after, 2)[0];
        }

        boolean isOfSeveral() {
            return AnswerContext.rivalsIn(names) > 1;
        }
    }

    private final AnswerContext passage;
    private final boolean lone;
    private final boolean returns;

    private RivalOptions(AnswerContext passage, String rest) {
        this.passage = passage;
        lone = AnswerContext.rivalsIn(rest) == 1;
        int choice = rest.lastIndexOf(AnswerContext.CHOSEN);
        returns = choice >= 0
                && !AnswerContext.namesRival(rest.substring(choice))
                && !EXCLUSIONS.ends(rest.substring(Math.max(0, choice - AnswerContext.BRIEF), choice));
    }

    static boolean areInPlay(AnswerContext passage) {
        String rest = passage.rest();
        if (!AnswerContext.namesRival(rest)) {
            return false;
        }
        RivalOptions rivals = new RivalOptions(passage, rest);
        List<String> sentences = new ArrayList<>(List.of(passage.sequel()));
        sentences.addAll(passage.later());
        int last = lastWord(sentences);
        for (int i = 0; i < sentences.size(); i++) {
            if (AnswerContext.namesRival(sentences.get(i)) && rivals.areInPlay(sentences.get(i), i == 0, i == last)) {
                return true;
            }
        }
        return false;
    }

    /** The sentence on which a reply ends up: its last but for farewells, or a short one after which no rival comes. */
    private static int lastWord(List<String> sentences) {
        int end = sentences.size() - 1;
        while (end > 0
                && Phrases.PLEASANTRIES.opens(sentences.get(end))
                && !AnswerContext.namesRival(sentences.get(end))) {
            end--;
        }
        int last = end;
        while (last > 0 && !AnswerContext.namesRival(sentences.get(last))) {
            last--;
        }
        return sentences.get(last).length() <= VERDICT ? last : end;
    }

    private boolean areInPlay(String sentence, boolean choicesOwn, boolean last) {
        if (ForeignText.isIn(sentence)) {
            return true;
        }
        boolean strict = passage.isBrief() || (lone && last && Phrases.TO_THE_USER.isIn(sentence));
        boolean settled = choicesOwn;
        for (Matcher names = NAMES.matcher(sentence); names.find(); ) {
            Naming naming =
                    new Naming(sentence.substring(0, names.start()), names.group(), sentence.substring(names.end()));
            if (isExcluded(naming)) {
                settled = true;
            } else if (isPutForward(naming)) {
                return true;
            } else if (isFaulted(naming, strict)) {
                settled = true;
            } else if (!isInReason(naming, settled) && isMoreThanPassing(naming, last)) {
                return true;
            }
        }
        return false;
    }

    /** "Not C" and "larger than C", but not "nothing is better than C". */
    private static boolean isExcluded(Naming naming) {
        return EXCLUSIONS.ends(naming.before())
                && !naming.after().strip().endsWith("?")
                && !(COMPARISONS.ends(naming.before()) && DENIALS.isIn(lastClause(naming.before())));
    }

    private static boolean isPutForward(Naming naming) {
        String before = naming.before();
        String after = naming.after();
        int is = IS.endAt(after, 0);
        boolean praised = (is >= 0 && PRAISE.endAt(after, is) >= 0) || THE_ONE.opens(after);
        String lead = before.endsWith(": ") ? before.substring(0, before.length() - 2) : before;
        return (praised && !CONCESSIONS.isIn(after) && !CONCEDED.isIn(before))
                || (Phrases.CHOOSING.ends(lead) && !Phrases.AGAINST.isIn(lastClause(before)))
                || (ForeignText.words(naming.clause()).isEmpty() && IT_IS.isIn(before));
    }

    /** Strictly, a fault that is denied or followed by a turn may be the run-up to a choice. */
    private static boolean isFaulted(Naming naming, boolean strict) {
        String clause = naming.clause();
        int fault = Phrases.AGAINST.indexIn(clause);
        if (fault < 0) {
            return false;
        }
        return !strict
                || !(AnswerContext.namesChoice(clause)
                        || LEANINGS.isIn(naming.after())
                        || Phrases.AGAINST.isIn(clause.substring(Phrases.AGAINST.endAt(clause, fault)))
                        || clause.lastIndexOf(',', fault) > 0);
    }

    /** "B, because C is in Italy": part of the reason for what the sentence has settled. */
    private static boolean isInReason(Naming naming, boolean settled) {
        String before = naming.before();
        return (settled || AnswerContext.namesChoice(before))
                && Phrases.EXPLANATIONS.isIn(before)
                && !Phrases.TURNS.isIn(before)
                && !LEANINGS.isIn(Phrases.EXPLANATIONS.afterLastIn(before));
    }

    private boolean isMoreThanPassing(Naming naming, boolean last) {
        String sentence = naming.sentence();
        if (Phrases.TO_THE_USER.isIn(sentence)) {
            return true;
        }
        if (passage.isBrief()) {
            return !naming.isOfSeveral() || LEANINGS.isIn(sentence);
        }
        return last && !returns && (isJudged(naming) || isConcluded(naming) || isAllItSays(naming));
    }

    private boolean isJudged(Naming naming) {
        String before = naming.before();
        return lone
                && Phrases.JUDGEMENTS.isIn(naming.sentence())
                && !CONCEDED.isIn(before)
                && (!AnswerContext.namesChoice(before) || Phrases.TURNS.isIn(before));
    }

    /** "So, C ...". */
    private boolean isConcluded(Naming naming) {
        String sentence = naming.sentence();
        boolean alone = lone && sentence.length() <= VERDICT && !AnswerContext.namesChoice(sentence);
        return LEANINGS.opens(sentence)
                && !naming.isOfSeveral()
                && (lastClause(naming.before()).isBlank() || alone)
                && !Phrases.AGAINST.isIn(sentence)
                && !CONCESSIONS.isIn(naming.after());
    }

    private static boolean isAllItSays(Naming naming) {
        return AnswerContext.isTerse(naming.before())
                && ForeignText.words(naming.after()).isEmpty();
    }

    private static String lastClause(String words) {
        return words.substring(words.lastIndexOf(',') + 1);
    }
}
