package dev.personaunit.reading.internal;

import dev.personaunit.datasets.Question;

/** How a question is put, which the rules for reading its answer take for granted. */
public final class QuestionText {
    private QuestionText() {}

    /** The question as the subject and every judge see it: its context, its text and any options. */
    public static String withOptions(Question question) {
        StringBuilder text = new StringBuilder(question.context().isEmpty() ? "" : question.context() + "\n\n")
                .append(question.text())
                .append(question.isFreeForm() ? "" : "\n");
        for (int i = 0; i < question.options().size(); i++) {
            text.append('\n')
                    .append((char) ('A' + i))
                    .append(". ")
                    .append(question.options().get(i));
        }
        return text.toString();
    }
}
