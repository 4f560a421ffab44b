package dev.personaunit.reading.internal;

import dev.personaunit.internal.Resources;
import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.lang.Character.UnicodeScript;
import java.util.List;
import java.util.Objects;
import java.util.Properties;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The few words that the rules know of a language other than English. The files of words say what each list is for.
 *
 * @param signs words that show a sentence to be in this language, as its scripts do
 */
record Language(Set<String> signs, Set<UnicodeScript> scripts, WordList doubts, WordList suppositions) {
    private static final Properties ENGLISH = load("english");
    private static final Properties FOREIGN = load("languages");
    private static final List<String> TAGS = FOREIGN.stringPropertyNames().stream()
            .map(key -> key.substring(0, key.indexOf('.')))
            .distinct()
            .sorted()
            .toList();

    static final List<Language> ALL = TAGS.stream().map(Language::of).toList();

    private static Language of(String tag) {
        return new Language(
                words(tag, "common", "doubts", "suppositions").collect(Collectors.toSet()),
                words(tag, "script").map(UnicodeScript::forName).collect(Collectors.toSet()),
                new WordList(words(tag, "doubts", "suppositions")),
                new WordList(words(tag, "suppositions")));
    }

    /** These lists of English words, as one. */
    static WordList english(String... lists) {
        return new WordList(Stream.of(lists).flatMap(Language::englishWords));
    }

    static Stream<String> englishWords(String list) {
        return split(Objects.requireNonNull(ENGLISH.getProperty(list), list));
    }

    /** This list in every language, English too. */
    static WordList any(String list) {
        return new WordList(Stream.concat(
                split(ENGLISH.getProperty(list, "")), TAGS.stream().flatMap(tag -> words(tag, list))));
    }

    /** These lists in every language but English, as one. */
    static WordList foreign(String... lists) {
        return new WordList(TAGS.stream().flatMap(tag -> words(tag, lists)));
    }

    private static Stream<String> words(String tag, String... lists) {
        return Stream.of(lists).flatMap(list -> split(FOREIGN.getProperty(tag + "." + list, "")));
    }

    private static Stream<String> split(String list) {
        return Stream.of(list.split("\\|", -1)).filter(word -> !word.isEmpty());
    }

    private static Properties load(String name) {
        Properties words = new Properties();
        try {
            words.load(new StringReader(Resources.read("reading/" + name + ".properties")));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return words;
    }
}
