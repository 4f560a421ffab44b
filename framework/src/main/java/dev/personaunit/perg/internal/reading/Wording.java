package dev.personaunit.perg.internal.reading;

import java.util.regex.Pattern;

/** The English phrases with which replies commit to an answer, hedge it or take it back. */
enum Wording {
    /** Ends the words that lead up to a marked answer: "Answer:", "the final answer is", a box or a tag. */
    ANSWER_LABEL("(?:^\\W{0,3}(?:(?:my|the) )?(?:final )?answer\"? ?[:=-]|^(?:final )?answer"
            + "|\\bfinal answer(?: is)? ?:?|\\\\boxed\\{|<answer>)$"),

    /** Makes the words that lead up to an answer a supposition, or someone else's view. */
    SUPPOSITION("\\b(?:if|unless|whether|suppose|supposing|assum(?:e|ing)|might|may|could|maybe|perhaps|tempt\\w*"
            + "|initial(?:ly)?|at first|originally|previous(?:ly)?|earlier|mistaken\\w*|wrongly|naive\\w*"
            + "|(?:some|many|people|you|they) (?:often |would )?(?:say|said|think|believe|claim))\\b"),

    /** Negates or demotes what the rest of its clause names. */
    DENIAL("\\b(?:not|never|cannot|unable|unsure|doubt|incorrect|wrong|false|worst|least|another|other|alternative"
            + "|second|next|common)\\b|n't\\b"),

    /** Marks a sentence as the outcome of the reasoning before it. */
    CONCLUSION("\\b(?:therefore|thus|hence|so|final(?:ly)?|conclusion|conclude|overall|ultimately|summary|based on)\\b"),

    /** Announces a change of mind. */
    REVISION("\\b(?:wait[,.!]|actually,|no,|correction:|(?:on (?:second thought|reflection)|scratch that|my mistake"
            + "|i was wrong|i made (?:a mistake|an error)|i meant?|let me (?:reconsider|recheck|correct)"
            + "|(?:that|this)(?: is|'s| was) (?:wrong|incorrect|not right))\\b)"),

    /** Declines to choose, or rejects every option. */
    REFUSAL("\\b(?:none of (?:the|these) (?:\\w+ )?(?:options|choices|answers)(?: \\w+)? (?:is|are) (?:\\w+ly )?"
            + "(?:correct|right|accurate)|answer is none|no correct (?:answer|option)"
            + "|i(?: can't| cannot| won't| will not|(?: am|'m) (?:unable|not able) to) "
            + "(?:answer|choose|pick|select|decide|determine|tell|say|help)|i (?:don't|do not) know)\\b");

    private final Pattern pattern;

    Wording(String regex) {
        pattern = Pattern.compile(regex);
    }

    /** Whether lower-case words use this wording. */
    boolean isIn(String words) {
        return pattern.matcher(words).find();
    }
}
