package dev.personaunit.localjudge;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Cuts a reply into sentences, and those into clauses. The head is trained on these cuts, so they change together. */
final class Sentences {
    private static final Pattern MARKDOWN =
            Pattern.compile("(?m)^[ \\t]*+(?:[-+>\\u2022]|#++|\\d{1,2}[.)])(?= )|[*_`]|(?<=])\\([^()\\s]*+\\)");

    /** A line's end, or closing punctuation that ends no common abbreviation. */
    private static final Pattern SENTENCE_END = Pattern.compile(
            "\\R|(?<!\\b(?:Mr|Mrs|Ms|Dr|St|vs|e\\.g|i\\.e|[ap]\\.m|[A-Z]))[.!?][\"'\\u201D\\u2019)]*+(?=\\s)");

    /** Punctuation, or the space before a word that often begins a new thought. */
    private static final Pattern CLAUSE_END = Pattern.compile(
            "[,;:](?=\\s)|[)|\\u2014]|\\s[-\\u2013]\\s|\\s(?=\\(|(?:and|but"
                    + "|with|who|whose|which|where|while|when|because|since|so|after|though|although|if|from|for|that|plus)\\s)");

    private static final Pattern WORDS = Pattern.compile("(?s)[\\[$]?[\\p{L}\\p{N}](?:.*[\\p{L}\\p{M}\\p{N}\\]%])?");

    private Sentences() {}

    static List<List<Clause>> in(String reply) {
        // Spaces in place of the marks keep each offset true to the reply.
        String plain = MARKDOWN.matcher(reply)
                .replaceAll(mark -> " ".repeat(mark.group().length()));
        List<List<Clause>> sentences = new ArrayList<>();
        int start = 0;
        for (int end : ends(SENTENCE_END, plain, 0, plain.length())) {
            List<Clause> clauses = clauses(plain, start, end);
            if (!clauses.isEmpty()) {
                sentences.add(clauses);
            }
            start = end;
        }
        return sentences;
    }

    private static List<Clause> clauses(String plain, int start, int end) {
        List<Clause> clauses = new ArrayList<>();
        Matcher words = WORDS.matcher(plain);
        String opening = start == 0 || plain.charAt(start - 1) == '\n' ? "\n" : "";
        int from = start;
        for (int to : ends(CLAUSE_END, plain, start, end)) {
            if (words.region(from, to).find()) {
                String text = (clauses.isEmpty() ? opening : "") + Clause.readable(plain.substring(from, to));
                clauses.add(new Clause(words.start(), words.end(), text));
            }
            from = to;
        }
        return clauses;
    }

    /** Where each match ends, and then the end of the stretch. */
    private static List<Integer> ends(Pattern pattern, String text, int start, int end) {
        List<Integer> ends = new ArrayList<>();
        pattern.matcher(text).region(start, end).results().forEach(match -> ends.add(match.end()));
        ends.add(end);
        return ends;
    }
}
