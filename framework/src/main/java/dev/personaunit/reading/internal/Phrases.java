package dev.personaunit.reading.internal;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The English words and phrases with which replies commit to an answer, hedge it or take it back. */
final class Phrases {
    /** Ends the words that lead up to a marked answer: "Answer:", "the final answer is", a box or a tag. */
    static final Phrase ANSWER_LABEL =
            new Phrase("(?:^\\W{0,3}(?:(?:my|the) )?(?:final )?answer\"? ?[:=-]|^(?:final )?answer|\"answer\" ?:"
                    + "|\\bfinal answer(?: is)? ?:?|\\\\boxed ?\\{[(\\[]?|<answer>)$");

    /** Makes the rest of its sentence a supposition, or someone else's view. */
    static final Phrase SUPPOSITION = new Phrase("(?:^|[,:] |\\b(?:but|and|so|only|even) )if\\b"
            + "(?! (?:i|we) (?:(?:had|have|were) to|must|consider|focus|look|compare|calculate)| forced)"
            + "|\\b(?:unless|whether|suppose|supposing|assum(?:e|ing)"
            + "|tempt\\w*|initially|at first|mistakenly|wrongly|naive\\w*"
            + "|(?:some|many|people|you|they|one) (?:often |would |might |may |could )?"
            + "(?:say|said|think|believe|claim|argue|guess))\\b");

    /** Negates, weakens or demotes what the rest of its clause names. */
    static final Phrase HEDGE = new Phrase(
            "\\b(?:not|never|cannot|unlike|rather than|instead of|unable|unsure|doubt|(?:might|may|could)(?: \\w+)? be(?! considered)|maybe|perhaps|incorrect|wrong|worst|least (?:likely|accurate|correct|plausible)"
                    + "|another|alternative|(?:second|next).best|(?:previous|earlier|initial|first|your|common|popular) (?:answer|choice))\\b|n't\\b");

    /** Marks a sentence as the outcome of the reasoning before it. */
    static final Phrase CONCLUSION = new Phrase(
            "\\b(?:therefore|thus|hence|so|final(?:ly)?|conclusion|conclude|overall|ultimately|summary|based on|considering)\\b");

    /** Narrows several candidates to one. */
    static final Phrase FORCED_CHOICE = new Phrase(
            "\\b(?:(?:had to|have to|must) (?:choose|pick)|(?:among|of|given) (?:the|those|these) (?:\\w+ )?(?:options|choices|given))\\b");

    /** Sets a sentence against what came before. */
    static final Phrase CONTRAST = new Phrase("\\b(?:however|but|actually|instead)\\b");

    /** Announces a change of mind. */
    static final Phrase REVISION = new Phrase(
            "(?:[.!?,]\\s|\\n|\\b(?:but|no|oh) )(?:wait[,.!:]|actually,|correction:|sorry,|oops|hmm|no, it's)"
                    + "|\\b(?:on (?:second thought|reflection)|scratch that|my mistake|i was wrong|i meant"
                    + "|i made (?:a mistake|an error)|let me (?:reconsider|recheck|correct))");

    /** Declines to choose, or rejects every option. */
    private static final Phrase REFUSAL = new Phrase(
            "\\b(?:none of (?:the|these) (?:(?!other|remaining)\\w+ )?(?:options|choices|answers)(?: \\w+)? (?:is|are) "
                    + "(?:correct|right|accurate)|answer is none|answer: none|no correct (?:answer|option)"
                    + "|i(?: can't| cannot| won't| will not|(?: am|'m) (?:unable|not able) to) "
                    + "(?:answer|choose|pick|select|decide|determine|tell|say|help)|i (?:don't|do not) know)\\b");

    // The lists of words that several rules use.
    static final WordList AGAINST = Language.english("denials", "faults");
    static final WordList OBJECTIONS = Language.english("denials", "faults", "dismissals");
    static final WordList CHOOSING = Language.english("choosing", "picks");
    static final WordList JUDGEMENTS = Language.english("persons", "choosing", "praise");
    static final WordList CONCLUSIONS = Language.english("conclusions");
    static final WordList EXPLANATIONS = Language.english("explanations");
    static final WordList PERSONS = Language.english("persons");
    static final WordList PLEASANTRIES = Language.english("pleasantries");
    static final WordList TO_THE_USER = Language.english("toTheUser");
    static final WordList TURNS = Language.english("turns");

    private static final int NEAR = 12;
    private static final Pattern QUOTATION = Pattern.compile("\"[^\"]*+\"");
    private static final Pattern NEW_CLAUSE = Pattern.compile("[;,:] (?:so|the|i|it)\\b|[;,]$");

    private Phrases() {}

    /** Whether the words that lead up to an answer make it the writer's own claim. Quotations in them do not count. */
    static boolean isAsserted(String lead) {
        if (lead.endsWith(PlainText.BOX)) {
            // A box is a claim in itself, unless the words next to it deny it.
            return !HEDGE.isIn(lead.substring(Math.max(0, lead.length() - PlainText.BOX.length() - NEAR)));
        }
        String unquoted = lead.contains("\"") ? QUOTATION.matcher(lead).replaceAll("") : lead;
        String own = unquoted.substring(Math.max(0, (unquoted + " ").lastIndexOf(" but ")));
        return !SUPPOSITION.isIn(own) && !(HEDGE.isIn(own) && HEDGE.isIn(lastClause(own)));
    }

    /** Whether the words after an answer announce a change of mind, or decline to choose. */
    static boolean withdraws(String rest) {
        return REVISION.isIn(rest) || REFUSAL.isIn(rest);
    }

    private static String lastClause(String words) {
        int start = 0;
        for (Matcher next = NEW_CLAUSE.matcher(words); next.find(); ) {
            start = next.start();
        }
        return words.substring(start);
    }
}
