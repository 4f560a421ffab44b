package dev.personaunit.reading.internal;

import dev.personaunit.reading.internal.Mention.Form;

/** What a reply says about an option where it mentions it, strongest first. */
enum Stance {
    /** "Answer: B", or B in a box. */
    MARKED,
    /** "The best answer is B", "I choose B", "B is the right option". */
    DECLARED,
    /** The reply begins with B. */
    OPENING,
    /** "B is correct", "this matches option B": a choice only if no other option gets the same. */
    FAVOURED,
    /** B on a line of its own, or "... in Portugal (option B).": a choice only if no other option is in play. */
    OFFERED,
    NEUTRAL,
    /** "Not B", "B is incorrect". */
    REJECTED;

    private static final String ADVERBS = "(?: (?:\\w+ly|most|still|indeed|therefore|thus|then)){0,3}";
    private static final String IS = "(?:is|would be|must be|(?:seems|appears)(?: to be| like)?)";
    private static final String BEST = "(?:correct|right|best|closest|strongest|most (?!tempting|obvious)\\w+)";
    private static final String ANSWER = "(?:answer|option|choice|response)";
    private static final String THIS = "[.:]?\\s{0,2}(?:[-—(] ?)?(?:(?:which|this|that)(?: " + ANSWER + ")? )?";

    // What comes before the mention.
    private static final Phrase NAMES_ANSWER = new Phrase("\\b(?:(?<!to )answer|my (?:choice|pick)|" + BEST
            + "(?: [\\w-]+){0,3} " + ANSWER + "|" + ANSWER + " that (?:best|most))\\b");
    private static final Phrase ENDS_IN_IS =
            new Phrase("(?:\\b(?:is|are|be|was|remains|becomes)|'s)" + ADVERBS + "(?: to:|,? ?:?)$");
    private static final Phrase STATES_RESULT =
            new Phrase("(?:\\b(?:is|are|be|was|were|equals|(?:closest|nearest|equal) to)|it's)" + ADVERBS
                    + "(?: (?:an?|the|in|at))?$");
    private static final Phrase CHOOSES = new Phrase(
            "\\b(?:(?:" + BEST + "|my) " + ANSWER + " ?:|(?<!to )answer ?:|correct answer"
                    + "|(?:i|we|let's)(?:'d|'ll| would| will| must| have to)?(?: \\w+ly)? (?:choose|pick|select|go with|say):?)$");
    private static final Phrase POINTS_TO = new Phrase(
            "\\b(?:matches|corresponds (?:to|with)|closest to|(?:given|found|presented|expressed|captured) (?:in|as|by)"
                    + "|leaves(?: us with)?|agree with|(?:conclude|infer) that|i (?:would )?(?:think|believe|recommend|suggest)):?$");
    private static final Phrase IT_IS = new Phrase("\\b(?:it(?:'s| is| must be)" + ADVERBS + "|but|so)$");
    private static final Phrase EXCLUDES = new Phrase(
            "(?:\\b(?:not|never|neither|nor|except|rather than"
                    + "|instead of|rules? out|eliminates?|reject|discard|exclude|cannot)|n't)(?: (?:be|choose|pick|select))?:?$");
    private static final Phrase SURVEYS = new Phrase(
            "\\b(?:options|choices)(?: \\w+){0,2}:$|\\b(?:each|consider|examine|evaluate|check|look at|start|begin|try)\\b");

    // What comes after it.
    private static final Phrase CALLED_THE_ANSWER =
            new Phrase("(?:" + THIS + IS + "| as)?" + ADVERBS + " (?:(?:the|my) (?:(?:only )?" + BEST
                    + "(?: \\w+){0,2} " + ANSWER + "|(?:final )?answer|" + ANSWER + " that best)|best answers)\\b");
    private static final Phrase CALLED_BEST = new Phrase(THIS + "(?:" + IS + ADVERBS + " the (?:only )?" + BEST
            + "|comes closest|fits best|(?:seems to )?best (?:answers?|describes?|captures?))\\b");
    private static final Phrase CALLED_RIGHT = new Phrase(THIS + "(?:" + IS + ADVERBS
            + " (?:correct|right|(?:an?|the) (?:correct|right) " + ANSWER + ")\\b|correct(?:[.)!\\n]|$)|[✓✅])");
    private static final Phrase CALLED_WRONG = new Phrase(THIS + "(?:(?:" + IS + "|are|was)" + ADVERBS
            + " (?:also )?(?:incorrect|wrong|ruled out)\\b|(?:is(?: also)? not|isn't|cannot be|can't be)" + ADVERBS
            + " (?:correct|right|it|the (?:answer|correct|right|best))\\b|can be (?:ruled out|eliminated)"
            + "|(?:incorrect|wrong)(?:[.,)!\\n]|$)|❌)");

    static Stance of(Statement statement) {
        String lead = statement.lead();
        if (statement.sequel().startsWith("?")) {
            return NEUTRAL;
        }
        // An option's words also occur in ordinary prose, where "not" rejects nothing.
        if (statement.isFollowedBy(CALLED_WRONG) || (statement.form() != Form.TEXT && statement.follows(EXCLUDES))) {
            return REJECTED;
        }
        Stance stance = statement.follows(Phrases.ANSWER_LABEL) ? MARKED : ofProse(statement);
        return stance == NEUTRAL || Phrases.isAsserted(lead) ? stance : NEUTRAL;
    }

    private static Stance ofProse(Statement statement) {
        String lead = statement.lead();
        boolean statesResult = statement.form() == Form.TEXT && statement.follows(STATES_RESULT);
        if ((NAMES_ANSWER.isIn(lead) && (statesResult || statement.follows(ENDS_IN_IS)))
                || statement.follows(CHOOSES)
                || statement.isFollowedBy(CALLED_THE_ANSWER)) {
            return DECLARED;
        }
        if (statement.opensReply()) {
            return OPENING;
        }
        if (statement.form() == Form.TEXT) {
            return statesResult || lead.isEmpty() ? ofText(statement) : NEUTRAL;
        }
        if (statement.isFollowedBy(CALLED_BEST) || (statement.isPlainlyLabel() && statement.follows(ENDS_IN_IS))) {
            return Phrases.CONCLUSION.isIn(lead) ? DECLARED : FAVOURED;
        }
        if (statement.isFollowedBy(CALLED_RIGHT) || (statement.isPlainlyLabel() && statement.follows(POINTS_TO))) {
            return FAVOURED;
        }
        if (statement.endsSentence() && statement.follows(IT_IS)) {
            return FAVOURED;
        }
        if (!statement.isSetApart() || SURVEYS.isIn(lead)) {
            return NEUTRAL;
        }
        boolean concludes = Phrases.CONCLUSION.isIn(lead) || NAMES_ANSWER.isIn(lead);
        return concludes && !statement.isEntry() ? FAVOURED : OFFERED;
    }

    /** An option's words may be a step on the way, so they count only where a reply states its result. */
    private static Stance ofText(Statement statement) {
        if (statement.endsReply() && Phrases.CONCLUSION.isIn(statement.lead())) {
            return FAVOURED;
        }
        return statement.isResult() ? OFFERED : NEUTRAL;
    }

    /** Whether this stance picks the option outright. */
    boolean commits() {
        return this == MARKED || this == DECLARED || this == OPENING;
    }
}
