package dev.personaunit.reading.internal;

/** Puts every language's marks of an answer into the two forms of English, so that one set of rules reads them all. */
final class MarkTranslator {
    private static final WordList CONNECTIVES = Language.any("connectives");
    private static final WordList LABELS = Language.any("labels");
    private static final WordList STATEMENTS = Language.any("statements");
    private static final WordList OPENINGS = Language.english("openings");
    private static final WordList NOUNS = Language.any("nouns");
    private static final WordList ENDINGS = Language.any("endings");
    private static final WordList REASONS = Language.any("reasons");

    private static final Phrase AFTER_LABEL = new Phrase("(?:] ?:?|\"? ?[:=]| [-—](?= )|(?=\\n))\\s{0,3}(?:✅ ?)?");
    private static final Phrase AFTER_STATEMENT = new Phrase("(?: ?[:,]| [-—](?= ))?\\s{0,3}");
    private static final Phrase BEFORE_LETTER = new Phrase(" ?(?=[(\"]?[A-Z](?![A-Za-z]))");
    private static final Phrase PAUSE = new Phrase(",? ?");

    private final String text;
    private final String lower;
    private final StringBuilder english = new StringBuilder();
    private int kept;

    private MarkTranslator(String text) {
        this.text = text;
        lower = PlainText.lower(text);
    }

    /** The same plain text, with "Answer:" or "The answer is" for each other mark. */
    static String inEnglish(String text) {
        MarkTranslator marks = new MarkTranslator(text);
        char[] chars = text.toCharArray();
        for (int at = PlainText.searchStart(text); at < chars.length; at++) {
            if (startsClause(chars, at) && at >= marks.kept) {
                marks.translate(at);
            }
        }
        return marks.kept == 0 ? text : (marks.english + text.substring(marks.kept)).strip();
    }

    /** Within a clause, the words before a mark might deny it. */
    private static boolean startsClause(char[] text, int at) {
        return switch (at == 0 ? '\n' : text[at - 1]) {
            case '\n', '{' -> true;
            case ' ' -> at > 1 && ".!?,✅>".indexOf(text[at - 2]) >= 0;
            default -> false;
        };
    }

    private void translate(int clause) {
        int start = clause;
        for (int i = 0; i < 2 && CONNECTIVES.endAt(lower, start) >= 0; i++) {
            start = PAUSE.endAt(text, CONNECTIVES.endAt(lower, start));
        }
        boolean enclosed = "[\"".indexOf(PlainText.charAt(text, start)) >= 0;
        int label = AFTER_LABEL.endAt(text, LABELS.endAt(lower, enclosed ? start + 1 : start));
        int statement = Math.max(STATEMENTS.endAt(lower, start), start == 0 ? OPENINGS.endAt(lower, 0) : -1);
        int end = label >= 0 ? label : AFTER_STATEMENT.endAt(text, statement);
        if (end < 0) {
            return;
        }
        String lead = Sentences.before(text, clause, Sentences.LONGEST);
        // A conclusion may follow from a denial, but not from a supposition.
        if (start > clause ? ForeignText.supposes(lead) : ForeignText.mayDoubt(lead)) {
            return;
        }
        english.append(text, kept, clause).append(ForeignText.languagesOf(lead).isEmpty() ? "" : "\n");
        english.append(label >= 0 ? "Answer: " : "The answer is ");
        kept = afterNouns(end);
        endAnswer();
    }

    private int afterNouns(int from) {
        int first = NOUNS.endAt(lower, from);
        int second = first < 0 ? -1 : NOUNS.endAt(lower, PAUSE.endAt(text, first));
        return Math.max(from, Math.max(BEFORE_LETTER.endAt(text, first), BEFORE_LETTER.endAt(text, second)));
    }

    /** Drops the verb that some languages put after an answer, and gives a reason its English "because". */
    private void endAnswer() {
        int end = Math.min(text.length(), Sentences.end(text, Math.min(text.length(), kept + 2)));
        for (int at = kept + 1; at < end; at++) {
            int reason = REASONS.endAt(lower, at);
            int ending = ENDINGS.endAt(lower, at);
            if (reason >= 0 || ending == end) {
                english.append(text.substring(kept, at).stripTrailing()).append(reason >= 0 ? " because " : "");
                kept = Math.max(reason, ending);
                return;
            }
        }
    }
}
