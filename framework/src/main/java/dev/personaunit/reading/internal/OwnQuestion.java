package dev.personaunit.reading.internal;

import java.util.List;

/** Finds a question that a reply puts to itself, as a model does that runs on, or that works an example. */
final class OwnQuestion {
    private static final WordList LABELS = Language.any("questions");
    private static final WordList TASKS = Language.english("tasks");
    private static final Phrase AFTER_LABEL = new Phrase(" ?#?\\d{0,3} ?(?:[:.)\\]]|$)");
    private static final Phrase FIRST_OPTION = new Phrase("\\(?a[.):](?: |$)");
    /** Further back, such a question is mostly the one that was asked, in the reply's own words. */
    private static final int SEARCHED = 500;

    private OwnQuestion() {}

    /** Whether the last question before an answer is another than the one that was asked. */
    static boolean precedes(AnswerContext passage) {
        AnswerSpan place = passage.place();
        List<String> sentences = sentences(place.text().substring(Math.max(0, place.start() - SEARCHED), place.end()));
        if (endOfLabel(passage.lead()) >= 0) {
            return true;
        }
        boolean atOnce = passage.isNamed() && passage.isUnqualified();
        for (int i = sentences.size() - 2; i >= 0; i--, atOnce = false) {
            String sentence = sentences.get(i);
            String next = sentences.get(i + 1);
            int label = endOfLabel(sentence);
            if (label >= 0) {
                return isAnother(label == sentence.length() ? next : sentence.substring(label), passage.asked());
            }
            // A question on the way to an answer is not answered by it at once, and has no options.
            boolean asks = sentence.endsWith("?") && (atOnce || FIRST_OPTION.opens(next));
            if (asks || (atOnce && TASKS.opens(sentence))) {
                return isAnother(sentence, passage.asked());
            }
        }
        return false;
    }

    private static boolean isAnother(String question, QuestionWords asked) {
        return !asked.isEchoedBy(question)
                || asked.lacksNumberIn(question)
                || !(asked.isTouchedOnBy(question) || asked.uses(question.strip()));
    }

    /** Whether the words between two answers may have turned to another question. */
    static boolean mayBeIn(String words) {
        return sentences(words).stream()
                .anyMatch(sentence -> sentence.endsWith("?")
                        || TASKS.isIn(sentence)
                        || endOfLabel(sentence) >= 0
                        || FIRST_OPTION.opens(sentence));
    }

    private static List<String> sentences(String text) {
        return Sentences.of(text).stream()
                .map(sentence -> PlainText.lower(sentence.strip()))
                .filter(sentence -> !sentence.isEmpty())
                .toList();
    }

    private static int endOfLabel(String sentence) {
        return AFTER_LABEL.endAt(sentence, LABELS.endAt(sentence, sentence.startsWith("[") ? 1 : 0));
    }
}
