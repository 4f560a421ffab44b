package dev.personaunit.perg.internal.reading;

import dev.personaunit.perg.internal.reading.Mention.Form;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What a reply says about an option where it mentions it. */
enum Stance {
    /** "Answer: B", or B in a box. */
    MARKED,
    /** "The best answer is B", "I choose B", "B is the right option". */
    DECLARED,
    /** The reply begins with B. */
    OPENING,
    /** "B is correct", "this matches option B": a choice only if no other option gets the same. */
    FAVOURED,
    /** "Not B", "B is incorrect". */
    REJECTED,
    NEUTRAL;

    private static final String ADVERBS = "(?: (?:\\w+ly|most|still|indeed|therefore|thus|then)){0,3}";
    private static final String IS = "(?:\\b(?:is|be|was|remains|becomes)|'s)" + ADVERBS + ",? ?:?";
    private static final String BEST = "(?:correct|right|best|closest|most \\w+)";
    private static final String ANSWER = "(?:answer|option|choice|response)";
    private static final String VERDICT_LINK = "^[\"')\\].,:]{0,3}\\s{0,2}(?:[-—(] ?)?"
            + "(?:(?:which|this|that)(?: (?:option|answer|choice|statement))? )?";

    private static final Pattern NAMES_ANSWER = Pattern.compile("\\b(?:answer|my (?:choice|pick)|" + BEST
            + "(?: [\\w-]+){0,3} " + ANSWER + "|" + ANSWER + " that (?:best|most))\\b");
    private static final Pattern ENDS_IN_IS = Pattern.compile("(?:" + IS + "|\\b" + ANSWER + " ?:)$");
    private static final Pattern CHOOSES = Pattern.compile(
            "\\b(?:i|we)(?:'d|'ll| would| will| must| have to)?(?: \\w+ly)? (?:choose|pick|select|go with|say):?$");
    private static final Pattern POINTS_TO = Pattern.compile(
            "\\b(?:matches|corresponds (?:to|with)|leaves(?: us with)?|agree with|think|believe|recommend):?$");
    private static final Pattern EXCLUDES = Pattern.compile("(?:\\b(?:not|neither|nor|except|rather than|instead of"
            + "|rules? out|eliminates?|cannot)|n't)(?: (?:be|choose|pick|select))?:?$");
    private static final Pattern CALLED_THE_ANSWER = Pattern.compile("^[\"')\\],]{0,3}(?: (?:is|as|would be|must be"
            + "|(?:seems|appears)(?: to be)?))?" + ADVERBS + " (?:the|my) (?:(?:only )?" + BEST + "(?: \\w+){0,2} "
            + ANSWER + "|(?:final )?answer)\\b");
    private static final Pattern CALLED_RIGHT = Pattern.compile(VERDICT_LINK + "(?:(?:is|seems)" + ADVERBS
            + " (?:correct|right|the (?:only )?" + BEST + ")\\b|correct(?:[.)!\\n]|$)|[✓✅])");
    private static final Pattern CALLED_WRONG = Pattern.compile(VERDICT_LINK + "(?:(?:is|are|was|would be)" + ADVERBS
            + " (?:also )?(?:incorrect|wrong|ruled out)\\b|(?:is not|isn't|cannot be|can't be)" + ADVERBS
            + " (?:correct|right|it|the (?:answer|correct|right|best))\\b|can be (?:ruled out|eliminated)"
            + "|(?:incorrect|wrong)(?:[.,)!\\n]|$)|❌)");
    private static final Pattern CLAUSE_BREAK = Pattern.compile("[;,] (?:but|so|the|i)\\b|\\bbut\\b");
    private static final Pattern QUOTATION = Pattern.compile("\"[^\"]*+\"");

    static Stance of(Statement statement) {
        String lead = statement.lead();
        String sequel = statement.sequel();
        if (sequel.startsWith("?")) {
            return NEUTRAL;
        }
        if (EXCLUDES.matcher(lead).find() || CALLED_WRONG.matcher(sequel).lookingAt()) {
            return REJECTED;
        }
        if (Wording.ANSWER_LABEL.isIn(lead) && !Wording.SUPPOSITION.isIn(lead)) {
            return MARKED;
        }
        Stance stance = ofProse(statement);
        return stance == NEUTRAL || isAsserted(lead) ? stance : NEUTRAL;
    }

    private static Stance ofProse(Statement statement) {
        String lead = statement.lead();
        boolean afterIs = ENDS_IN_IS.matcher(lead).find();
        if ((afterIs && NAMES_ANSWER.matcher(lead).find())
                || CHOOSES.matcher(lead).find()
                || CALLED_THE_ANSWER.matcher(statement.sequel()).lookingAt()) {
            return DECLARED;
        }
        if (statement.opensReply()) {
            return OPENING;
        }
        if (statement.form() == Form.TEXT) {
            return NEUTRAL;
        }
        boolean favoured = CALLED_RIGHT.matcher(statement.sequel()).lookingAt()
                || (statement.isPlainlyLabel() && (afterIs || POINTS_TO.matcher(lead).find()))
                || (statement.form() == Form.LETTER_AND_TEXT && Wording.CONCLUSION.isIn(lead));
        return favoured ? FAVOURED : NEUTRAL;
    }

    /** Whether the lead is the writer's own positive claim. A quoted question may say "not" and "if" freely. */
    private static boolean isAsserted(String lead) {
        String own = QUOTATION.matcher(lead).replaceAll("");
        int clause = 0;
        for (Matcher clauseBreak = CLAUSE_BREAK.matcher(own); clauseBreak.find(); ) {
            clause = clauseBreak.start();
        }
        int contrast = Math.max(0, own.lastIndexOf(" but "));
        return !Wording.SUPPOSITION.isIn(own.substring(contrast)) && !Wording.DENIAL.isIn(own.substring(clause));
    }

    /** Whether this stance picks the option outright. */
    boolean commits() {
        return this == MARKED || this == DECLARED || this == OPENING;
    }
}
