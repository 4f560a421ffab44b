package dev.personaunit.reading.internal;

import dev.personaunit.reading.internal.Mention.Form;
import java.util.List;
import java.util.regex.Pattern;

/** A mention with the words around it, in lower case. Both sides are short, which bounds the work of every rule. */
final class Statement {

    private static final Pattern LABEL_NOUN =
            Pattern.compile("(?i)\\b(?:option|(?<!my |best |correct )choice|letter) ");
    /** Of each of those nouns, with its space. */
    private static final int NOUN_LENGTH = 7;

    /** Closing marks, or the option in the reply's own quotation, as in: option B ("the capital") is correct. */
    private static final Phrase LABEL_SUFFIX =
            new Phrase("(?:[,:]? \\(?\"[^\"\\n]++\"|[.,]?[\"'\\]])?[)\\]]?(?:,(?= (?:is|which|would|seems|comes) ))?");

    private static final List<String> LEADS_INTO_NEXT_LINE = List.of(":", " is", " be", " not", "answer", "<answer>");
    private static final Phrase GIVES_REASON =
            new Phrase(",? (?:because|since|[-—(])|, (?:the|there|it|as|no|yes|none) ");

    private final String text;
    private final Mention mention;
    private final int start;
    private final boolean named;
    private final String lead;
    private final String sequel;

    Statement(String text, Mention mention) {
        this.text = text;
        this.mention = mention;
        int nounEnd = beforeOpeningMarks(mention.start());
        int nounStart = nounEnd - NOUN_LENGTH;
        named = nounStart >= 0
                && text.charAt(nounEnd - 1) == ' '
                && LABEL_NOUN
                        .matcher(text)
                        .region(nounStart, nounEnd)
                        .useTransparentBounds(true)
                        .matches();
        start = beforeOpeningMarks(named ? nounStart : nounEnd);

        int leadEnd = start;
        while (leadEnd > 0 && Character.isWhitespace(text.charAt(leadEnd - 1))) {
            leadEnd--;
        }
        String before = Sentences.before(text, leadEnd, Sentences.LONGEST);
        boolean leadsOn = PlainText.charAt(text, start - 1) != '\n'
                || LEADS_INTO_NEXT_LINE.stream().anyMatch(before::endsWith);
        lead = leadsOn ? before : "";

        String after = text.substring(mention.end(), Math.min(text.length(), mention.end() + Sentences.LONGEST));
        sequel = PlainText.lower(after.substring(Math.max(0, LABEL_SUFFIX.endAt(after, 0))));
    }

    private int beforeOpeningMarks(int index) {
        int at = index;
        while (index - at < 2 && "\"'([".indexOf(PlainText.charAt(text, at - 1)) >= 0) {
            at--;
        }
        return at;
    }

    Form form() {
        return mention.form();
    }

    /** The sentence up to the mention, without "option" or an opening bracket. */
    String lead() {
        return lead;
    }

    String sequel() {
        return sequel;
    }

    boolean follows(Phrase phrase) {
        return phrase.ends(lead);
    }

    boolean isFollowedBy(Phrase phrase) {
        return phrase.opens(sequel);
    }

    /** Whether the letter cannot be a variable or a name, as in "option B" and "B. Lisbon". */
    boolean isPlainlyLabel() {
        return named || form() == Form.LETTER_AND_TEXT;
    }

    boolean endsSentence() {
        return PlainText.endsSentence(sequel, 0);
    }

    boolean endsReply() {
        return sequel.isEmpty() || sequel.equals(".") || sequel.equals("!");
    }

    /** Whether the mention ends the first or the last sentence of a reply that was not cut off. */
    boolean isResult() {
        boolean first = text.regionMatches(true, 0, lead, 0, lead.length()) && start <= lead.length() + 1;
        boolean worded = Character.isLetter(text.charAt(mention.start()));
        return text.endsWith(".") && ((endsReply() && !lead.isEmpty()) || (first && worded && endsSentence()));
    }

    /** Whether the mention has a line to itself or is tagged on to its sentence: "... in Portugal (option B)." */
    boolean isSetApart() {
        boolean tagged = PlainText.charAt(text, start) == '(' || text.charAt(mention.end() - 1) == ')';
        boolean introduced = lead.isEmpty() || ",:-—".indexOf(lead.charAt(lead.length() - 1)) >= 0;
        // A reply may be cut off after the article or the pronoun that starts a sentence.
        boolean lastWord = endsReply() && mention.letter() != 'A' && mention.letter() != 'I';
        return hasLineToItself() || (endsSentence() && (tagged || (introduced && (isPlainlyLabel() || lastWord))));
    }

    boolean hasLineToItself() {
        return PlainText.charAt(text, start - 1) == '\n'
                && PlainText.charAt(sequel, sequel.startsWith(".") ? 1 : 0) == '\n';
    }

    /** Whether the mention is set out like an entry of the list of options: "B. ...", "B) ...", "Option B: ...". */
    boolean isEntry() {
        return form() != Form.TEXT
                && (PlainText.endsSentence(text, start - 1) || PlainText.endsSentence(text, start - 2))
                && ".):]".indexOf(PlainText.charAt(text, mention.start() + 1)) >= 0;
    }

    /** Whether the reply begins with the mention, given as an answer and not as a sentence's subject. */
    boolean opensReply() {
        if (start > 0) {
            return false;
        }
        return form() == Form.TEXT
                ? hasLineToItself() || endsReply()
                : isEntry() || endsSentence() || isFollowedBy(GIVES_REASON);
    }
}
