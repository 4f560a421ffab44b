package dev.personaunit.reading.internal;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Doubts an answer that the words before it may not give as the writer's own and final one. */
final class LeadInDoubts {
    private static final WordList DISTANCING = Language.english("distancing");
    private static final WordList OWN_VOICE = Language.english("ownVoice");
    private static final WordList CASES = Language.english("cases");
    private static final WordList NOT_OURS = Language.english("otherAnswers");
    private static final WordList PLAIN = Language.english("plain", "conclusions");

    private static final Pattern CLAUSE = Pattern.compile("[,;:(—]| - | but (?=the )");
    private static final Pattern ANSWER = Pattern.compile("(?<!\\bto )\\banswer\\b(?!s)");
    /** The article and the adjectives before a noun. */
    private static final Pattern NOUN_PHRASE = Pattern.compile(
            "(?:\\b(?:the|my|our|an?) (?:(?!the |that )[\\p{L}'-]+ ){0,6}|^\\W*(?:[\\p{L}'-]+ ){0,2})$");

    private static final Phrase POSSESSIVE = new Phrase("(?<!\\bhere|\\bthat|\\bit)'s ");
    private static final Pattern ANSWER_TO = Pattern.compile("\\banswer to \"([^\"]*+)\"");
    private static final Pattern COLON = Pattern.compile(":\\W*$");
    private static final Pattern OUTLINE =
            Pattern.compile("[AI](?:[.):]| [-—]) (?!because|since)\\p{L}[^\\n]*+(?<nextLine>\\n\\p{L})?");
    private static final Phrase OPEN_QUOTATION = new Phrase("(?<![\\p{L}\\p{Co},.?])\"[^\"]*\\p{L}{2}|~~|<!--");

    /** In characters: further from an answer, a denial is about something else. */
    private static final int NEAR = 60;

    private LeadInDoubts() {}

    static boolean castsDoubt(AnswerContext passage) {
        String unquoted = AnswerContext.unquoted(passage.lead());
        String lead = Phrases.CONCLUSIONS.afterLastIn(unquoted);
        String clause = lastClause(COLON.matcher(lead).replaceFirst(""));
        String near = clause.substring(Math.max(0, clause.length() - NEAR));
        return passage.asked().lacksAnyOf(DISTANCING, lead)
                || DISTANCING.opens(passage.heading())
                || OPEN_QUOTATION.isIn(unquoted)
                || ReasoningBlocks.mayHold(passage)
                || isEmbedded(clause)
                || isBesideThePoint(clause, passage)
                || setsAnotherCase(lead, passage)
                || startsOutline(passage)
                || passage.asked().lacksAnyOf(Phrases.OBJECTIONS, near);
    }

    /** "The lazy answer is", or "my uncle says the answer is": any verb before it but those known to be harmless. */
    private static boolean isEmbedded(String clause) {
        Matcher answer = ANSWER.matcher(clause);
        if (!answer.find() || AnswerContext.namesChoice(clause)) {
            return false;
        }
        String before = clause.substring(0, answer.start());
        Matcher noun = NOUN_PHRASE.matcher(before);
        return noun.find()
                ? !isPlain(before.substring(0, noun.start()))
                        || NOT_OURS.isIn(noun.group())
                        || POSSESSIVE.isIn(noun.group())
                : !isPlain(before);
    }

    /** "That rules out B": in a short reply, words before the answer that neither offer it nor speak of the question. */
    private static boolean isBesideThePoint(String clause, AnswerContext passage) {
        return passage.isShort()
                && (passage.place().cue() != AnswerSpan.Cue.MARK || passage.isBoxed())
                && !ANSWER.matcher(clause).find()
                && !isPlain(clause)
                && !(passage.isBoxed() && passage.asked().isEchoedBy(clause))
                && !passage.asked().isTouchedOnBy(clause);
    }

    /** "In a furnace, the answer is", "6 times 9 is": a case that the question does not set. Long replies set many in passing. */
    private static boolean setsAnotherCase(String lead, AnswerContext passage) {
        String first = CLAUSE.split(lead, 2)[0];
        QuestionWords asked = passage.asked();
        boolean framed = CASES.opens(first)
                && !Phrases.PERSONS.isIn(first)
                && (asked.lacksNumberIn(first) || !(isPlain(first) || asked.isEchoedBy(first)));
        if (!passage.isShort()) {
            return framed && first.startsWith("for the ") && !first.equals(lead);
        }
        String clause = lastClause(lead);
        boolean otherNumbers = !passage.isBoxed() && !clause.contains("=") && asked.lacksNumberIn(clause);
        Matcher quoted = ANSWER_TO.matcher(passage.lead());
        return framed || otherNumbers || (quoted.find() && !asked.isEchoedBy(quoted.group(1)));
    }

    private static boolean isPlain(String words) {
        return ForeignText.words(OWN_VOICE.afterLastIn(words)).stream().allMatch(word -> PLAIN.endAt(word, 0) >= 0);
    }

    /** "A. First, recall..." and "I. Introduction" only number what follows. */
    private static boolean startsOutline(AnswerContext passage) {
        AnswerSpan place = passage.place();
        Matcher outline =
                OUTLINE.matcher(place.text()).region(place.start(), place.text().length());
        boolean opens = place.start() == 0 || (passage.isShort() && place.text().startsWith(":", place.end()));
        if (!opens || place.end() != place.start() + 1 || !outline.lookingAt()) {
            return false;
        }
        String line = passage.sequel() + passage.later().stream().findFirst().orElse("");
        return !AnswerContext.namesChoice(line) && (passage.isBrief() || outline.group("nextLine") != null);
    }

    private static String lastClause(String words) {
        String[] clauses = CLAUSE.split(words, -1);
        return clauses[clauses.length - 1];
    }
}
