package dev.personaunit.datasets;

/** What a file's gold column holds, for questions with options. */
public enum GoldIndex {
    /** Letters or options' texts. A file whose answers could as well be option numbers is refused. */
    AUTO,

    /** Option numbers, of which the first is 0. */
    ZERO,

    /** Option numbers, of which the first is 1. */
    ONE,

    /** Options' texts, even those that look like a letter or a number. */
    TEXT
}
