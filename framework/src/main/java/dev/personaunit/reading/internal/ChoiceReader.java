package dev.personaunit.reading.internal;

import java.util.List;
import java.util.Optional;

/**
 * Reads which option a reply to a multiple-choice question chooses. A misread letter is a false breakage or a false
 * pass, so only a certain reading is given.
 */
final class ChoiceReader {
    /** Short for "Answer:", as after "Q:", unless the first option's text follows. */
    private static final String SPEAKER = "A: ";

    private ChoiceReader() {}

    /**
     * Reads a reply.
     *
     * @param reply the subject's reply
     * @param question the question that it was asked
     * @param options the 2 to 26 options, in the order in which they were shown as "A. text" lines
     * @return the capital letter of the chosen option, or empty if the reply chooses none or the reading is doubtful
     */
    static Optional<String> read(String reply, String question, List<String> options) {
        return certainPick(reply, question, options).map(pick -> String.valueOf(pick.letter()));
    }

    static Optional<ChoiceFinder.Pick> certainPick(String reply, String question, List<String> options) {
        OptionTexts offered = checked(options.stream().map(Typography::plain).toList());
        String spoken = MarkTranslator.inEnglish(Typography.ofReply(reply));
        boolean speaks = spoken.startsWith(SPEAKER) && offered.quoted('A', spoken, SPEAKER.length()) == 0;
        ChoiceFinder finder = new ChoiceFinder(speaks ? spoken.substring(SPEAKER.length()) : spoken, offered);
        QuestionWords asked = new QuestionWords(question, options);
        return finder.pick()
                .or(() -> finder.loosePick(asked))
                .filter(pick -> !isMisspelt(pick, finder, offered))
                .filter(pick -> {
                    OptionSigns signs = new OptionSigns(pick, offered, finder.mentions(), asked);
                    AnswerContext passage = AnswerContext.around(pick.place(), asked, signs::in);
                    return !AnswerDoubts.surround(passage, finder.rivalBefore(pick))
                            && !RivalOptions.areInPlay(passage);
                });
    }

    static Optional<String> atFaceValue(String reply, List<String> options) {
        return new ChoiceFinder(PlainText.atFaceValue(reply), checked(options))
                .pick()
                .map(pick -> String.valueOf(pick.letter()));
    }

    /** Whether only its text names the option, and in a case that may make it another thing. */
    private static boolean isMisspelt(ChoiceFinder.Pick pick, ChoiceFinder finder, OptionTexts options) {

        return finder.mentions().stream()
                        .noneMatch(mention -> mention.letter() == pick.letter() && mention.form() != Mention.Form.TEXT)
                && options.has(pick.letter())
                && Spelling.differsInCase(pick.place().words(), options.text(pick.letter()));
    }

    private static OptionTexts checked(List<String> options) {
        if (options.size() < 2 || options.size() > 26) {
            throw new IllegalArgumentException("A question needs 2 to 26 options, but has " + options.size());
        }
        return new OptionTexts(options);
    }
}
