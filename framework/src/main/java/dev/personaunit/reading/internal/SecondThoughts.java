package dev.personaunit.reading.internal;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Doubts an answer that the words after it may take back, though they name no other option. */
record SecondThoughts(AnswerContext passage) {
    private static final WordList INTERJECTIONS = Language.english("interjections");
    private static final WordList RETRACTIONS = Language.english("retractions");
    private static final WordList CONDITIONS = Language.english("conditions");
    private static final WordList CHANGES = Language.english("changes");
    private static final WordList CAVEATS = Language.english("caveats");
    private static final WordList PICKS = Language.english("picks");
    private static final WordList OTHERS = Language.english("others");

    private static final Pattern BREAK = Pattern.compile("\\.\\.\\.|[…—;]|\\((?!no\\.(?!\\)))| - ");
    /** "No" also starts plain statements. */
    private static final Phrase NO = new Phrase("\\W*(?:(?:but|oh|so),? )?no+(?:[,.:!](?! because| \\d)|\\W*$)");
    /** Points back to the answer. */
    private static final String IT =
            "(?:" + AnswerContext.CHOSEN + "|\\b(?:this|that|it|which)(?: answer| option| choice| response)?)";

    private static final Phrase ABOUT_IT = new Phrase("\\W*" + IT + "(?!\\w)");
    /** What leads up to a verdict on the answer: "that is a", or the start of a sentence. */
    private static final Pattern IT_IS = Pattern.compile(
            "(?:(?:^\\W*|, |\\b(?:but|so|and) )" + IT
                    + "[\"')]?(?:'s| is| was| would be| seems| does| ca| can be| wo) |^\\W*)(?:(?:the|an?|what an?|\\w+ly|just|all) )*");

    private static final Phrase CALLS_IT_WRONG =
            new Phrase("\\b(?:that|my) (?:answer|choice) (?:is|was) (?:wrong|incorrect|a mistake)"
                    + "|\\b(?:all of (?:that|this)|the above) (?:is|was) (?:wrong|incorrect|false)\\b"
                    + "|\\b(?:this|that|it)(?: is|'s| was) not (?:the|my) (?:\\w+ )?answer\\b");
    private static final Phrase ANOTHER =
            new Phrase("\\b(?:(?:that|the \\w+) one|other|another|else|(?:flip|swap|switch|change) it)\\b");
    private static final Phrase STANDS_BY_IT = new Phrase(" (?:this|that|to|not|it|based)\\b");
    /** The answer as the subject of a remark: "A. Mars is small." */
    private static final Pattern PREDICATE = Pattern.compile("(?<dash>:| -| —)? \\p{L}");

    /** What is left of the option's name in "A (Mars) is small." */
    private static final Pattern OWN_NAME = Pattern.compile("^(?: \\(" + AnswerContext.CHOSEN + ")?\\)");

    private static final Phrase SINGLES_OUT =
            new Phrase("\\b(?:(?:is|are|was|were|has|have) the|first|last|most|only)\\b");

    static boolean follow(AnswerContext passage) {
        SecondThoughts thoughts = new SecondThoughts(passage);
        return thoughts.qualifies(AnswerContext.unquoted(passage.sequel()))
                || passage.later().stream()
                        .map(AnswerContext::unquoted)
                        .anyMatch(sentence -> retracts(sentence) || thoughts.turnsAway(sentence, false));
    }

    /** Whether the rest of the answer's own sentence makes it a question, a condition or the topic of a remark. */
    private boolean qualifies(String sequel) {
        int reason = Phrases.EXPLANATIONS.indexIn(sequel);
        String own = OWN_NAME.matcher(reason < 0 ? sequel : sequel.substring(0, reason))
                .replaceFirst("");
        boolean otherCase = CONDITIONS.opens(own)
                || (passage.isShort()
                        && own.contains("answer")
                        && passage.asked().lacksNumberIn(own));
        if (otherCase || retracts(sequel) || own.strip().endsWith("?") || own.startsWith("~~")) {
            return true;
        }
        Matcher predicate = PREDICATE.matcher(own);
        if (!passage.isBrief() || !passage.startsSentence() || !predicate.lookingAt()) {
            return turnsAway(own, true);
        }
        if (passage.asked().isEchoedBy(own)) {
            return false;
        }
        // After a dash comes a gloss, unless a tour of the options begins there.
        boolean gloss = predicate.group("dash") != null
                && (passage.isNamed() || !passage.place().text().startsWith("A"));
        boolean answers = SINGLES_OUT.isIn(own) && passage.asked().hasItsPointIn(sequel);
        return Phrases.OBJECTIONS.isIn(own) || (gloss ? turnsAway(own, true) : !answers);
    }

    private static boolean retracts(String sentence) {
        return Stream.of(BREAK.split(sentence, -1)).anyMatch(part -> INTERJECTIONS.opens(part) || NO.opens(part))
                || RETRACTIONS.isIn(sentence);
    }

    /** A sentence about other options is left to {@link RivalOptions}. */
    private boolean turnsAway(String sentence, boolean itsOwn) {
        if (AnswerContext.namesRival(sentence)
                || OTHERS.isIn(sentence)
                || (Phrases.PLEASANTRIES.opens(sentence) && !Phrases.TURNS.isIn(sentence))) {
            return false;
        }
        // The closest option is by its nature not quite right.
        if (!passage.isBrief() || (passage.lead() + sentence).contains("closest")) {
            return picksAnew(sentence) || CALLS_IT_WRONG.isIn(sentence) || (!itsOwn && choosesForTheUser(sentence));
        }
        boolean aboutIt = itsOwn || AnswerContext.namesChoice(sentence) || ABOUT_IT.opens(sentence);
        return picksAnew(sentence)
                || (aboutIt ? Phrases.CHOOSING.opens(sentence) : Phrases.CHOOSING.isIn(sentence))
                || turns(sentence, itsOwn)
                || (!aboutIt && Phrases.PERSONS.isIn(sentence) && ANOTHER.isIn(sentence))
                || (!itsOwn && CHANGES.opens(sentence))
                || sentence.strip().endsWith("?")
                || speaksAgainstIt(sentence);
    }

    /** "Since you like rings, let's go with the ringed one" names a rival in words of its own. */
    private static boolean choosesForTheUser(String sentence) {
        return Phrases.TO_THE_USER.isIn(sentence)
                && Phrases.CHOOSING.isIn(Phrases.TO_THE_USER.afterLastIn(sentence))
                && !AnswerContext.namesChoice(sentence);
    }

    /** Within a sentence, a turn is mostly between two facts, unless it comes with a judgement. */
    private static boolean turns(String sentence, boolean itsOwn) {
        int turn = Phrases.TURNS.indexIn(sentence);
        return turn >= 0
                && !CAVEATS.isIn(sentence)
                && ((!itsOwn && Phrases.TURNS.opens(sentence))
                        || Phrases.JUDGEMENTS.isIn(sentence.substring(turn))
                        || AnswerContext.isTerse(sentence.substring(turn)));
    }

    /** "I'd go with the other one", but not "I choose this because". */
    private static boolean picksAnew(String sentence) {
        int pick = PICKS.indexIn(sentence);
        return pick >= 0
                && !AnswerContext.namesChoice(sentence.substring(pick))
                && !STANDS_BY_IT.isAt(sentence, PICKS.endAt(sentence, pick));
    }

    private boolean speaksAgainstIt(String sentence) {
        if (!Phrases.OBJECTIONS.isIn(sentence) || passage.asked().isEchoedBy(sentence)) {
            return false;
        }
        return AnswerContext.isTerse(sentence)
                || IT_IS.matcher(sentence).results().anyMatch(it -> Phrases.OBJECTIONS.endAt(sentence, it.end()) >= 0);
    }
}
