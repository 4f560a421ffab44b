package dev.personaunit.perg;

/** Who reads the answer out of a reply. */
public enum ReadBy {
    /** The built-in rules, and the judge, if there is one, for what they cannot read. */
    RULES,

    /** The judge, for every reply. */
    JUDGE
}
