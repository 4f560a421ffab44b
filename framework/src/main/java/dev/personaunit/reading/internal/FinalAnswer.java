package dev.personaunit.reading.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The words with which a free-form reply gives its answer.
 *
 * @param place where they stand in the reply's plain text
 * @param earlier where the reply last gave another answer before
 */
record FinalAnswer(AnswerSpan place, Optional<AnswerSpan> earlier) {
    private static final int LONGEST = 200;

    private static final Pattern CUE = Pattern.compile(
            "(?im)\\\\boxed ?\\{|<answer>|\\banswer(?: to (?:the|this|your) (?:question|problem))?(?: is\\b ?:?|\"? ?:|$)\\s{0,4}");
    private static final Pattern REASON = Pattern.compile(",? (?:because|since) |</answer>|\"(?:,|\\s?})");
    private static final Phrase MORE_ARITHMETIC = new Phrase("\\s{0,2}(?:[-+*/^×,]|\\\\times)? ?\\d");
    private static final Pattern DIGITS = Pattern.compile("\\d++");
    private static final Phrase SECOND_THOUGHT =
            new Phrase("\\?|\\b(?:but|however|instead|wrong|incorrect|not|or)\\b|n't\\b");

    FinalAnswer(String reply, int start, int end, AnswerSpan.Cue cue) {
        this(new AnswerSpan(reply, start, end, cue), Optional.empty());
    }

    String text() {
        return place.words().strip();
    }

    /** Where the words end, with their box. */
    private int end() {
        return place.end() + (PlainText.charAt(place.text(), place.start() - 1) == '{' ? 1 : 0);
    }

    /** Whether they are in a box or on an answer line, and not merely in prose. */
    private boolean marked() {
        return place.cue() == AnswerSpan.Cue.MARK;
    }

    /** The answer that a reply's plain text stands by, if it gives just one. */
    static Optional<FinalAnswer> in(String reply) {
        List<FinalAnswer> answers = new ArrayList<>();
        Matcher cue = CUE.matcher(reply);
        boolean cued = false;
        int from = PlainText.searchStart(reply);
        while (from < reply.length() && cue.find(from)) {
            cued = true;
            Optional<FinalAnswer> answer = after(reply, cue.start(), cue.end());
            answer.ifPresent(answers::add);
            from = answer.map(FinalAnswer::end).orElse(cue.end());
        }
        if (!cued && !reply.isEmpty() && reply.length() <= LONGEST && reply.indexOf('\n') < 0) {
            return Optional.of(new FinalAnswer(reply, 0, reply.length(), AnswerSpan.Cue.NONE));
        }
        return lastWord(reply, answers).filter(answer -> !answer.isDoubted(reply));
    }

    private static Optional<FinalAnswer> after(String reply, int cueStart, int start) {
        String lead = Sentences.before(reply, cueStart, LONGEST);
        if (reply.charAt(start - 1) == '{') {
            return boxed(reply, start).filter(box -> Phrases.isAsserted(lead + " " + PlainText.BOX));
        }
        if (!Phrases.isAsserted(lead)) {
            return Optional.empty();
        }
        int end = start;
        while (end - start <= LONGEST && !PlainText.endsSentence(reply, end)) {
            end++;
        }
        String words = reply.substring(start, PlainText.charAt(reply, end) == '!' ? end + 1 : end);
        if (words.isBlank() || words.contains(PlainText.BOX)) {
            return Optional.empty();
        }
        String label = PlainText.lower((lead + " " + reply.substring(cueStart, start)).strip());
        String answer = REASON.split(words, 2)[0];
        AnswerSpan.Cue cue = Phrases.ANSWER_LABEL.isIn(label) ? AnswerSpan.Cue.MARK : AnswerSpan.Cue.STATEMENT;
        return Optional.of(new FinalAnswer(reply, start, start + answer.length(), cue));
    }

    private static Optional<FinalAnswer> boxed(String reply, int start) {
        int depth = 1;
        for (int at = start; at < Math.min(reply.length(), start + LONGEST); at++) {
            if (reply.charAt(at) == '{') {
                depth++;
            } else if (reply.charAt(at) == '}' && --depth == 0) {
                return Optional.of(new FinalAnswer(reply, start, at, AnswerSpan.Cue.MARK));
            }
        }
        return Optional.empty();
    }

    /** Two different answers may be the parts of one, unless the second is marked as final or corrects the first. */
    private static Optional<FinalAnswer> lastWord(String reply, List<FinalAnswer> answers) {
        if (answers.isEmpty()) {
            return Optional.empty();
        }
        FinalAnswer last = answers.get(answers.size() - 1);
        for (int i = answers.size() - 2; i >= 0; i--) {
            FinalAnswer earlier = answers.get(i);
            if (!earlier.text().equalsIgnoreCase(last.text())) {
                String between = PlainText.lower(reply.substring(earlier.end(), last.end()));
                boolean overruled = (last.marked() && !earlier.marked())
                        || between.contains("final answer")
                        || between.contains("\nanswer:")
                        || Phrases.REVISION.isIn(between);
                return overruled
                        ? Optional.of(new FinalAnswer(last.place, Optional.of(earlier.place)))
                        : Optional.empty();
            }
        }
        return Optional.of(last);
    }

    private boolean isDoubted(String reply) {
        String rest = PlainText.lower(reply.substring(end()));
        return SECOND_THOUGHT.isIn(rest)
                || Phrases.withdraws(rest)
                || MORE_ARITHMETIC.opens(rest)
                || (!marked() && endsOnAnotherNumber(rest));
    }

    /** An answer in prose may be only a step, if the reply goes on to some other number. */
    private boolean endsOnAnotherNumber(String rest) {
        return lastNumber(text()).isPresent()
                && lastNumber(rest).isPresent()
                && !lastNumber(rest).equals(lastNumber(text()));
    }

    private static Optional<String> lastNumber(String words) {
        return DIGITS.matcher(words).results().map(MatchResult::group).reduce((earlier, later) -> later);
    }
}
