package dev.personaunit.perg.internal;

import dev.personaunit.PersonaUnitException;
import dev.personaunit.datasets.Question;
import dev.personaunit.datasets.internal.PointPattern;
import dev.personaunit.internal.Text;
import dev.personaunit.run.internal.Models;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds a question's points in a reply: patterns by search, and those in plain words by one call to the judge. */
public final class PointGrader {
    /** Models write these, and people type the plain signs below. */
    private static final String TYPOGRAPHIC = "\u2018\u2019\u201C\u201D\u2010\u2011\u2013\u00A0\u202F\u2009";

    private static final String PLAIN = "''\"\"---   ";

    private PointGrader() {}

    /** The points that need a judge, in an order that does not tell it which are wanted. */
    public static List<String> inWords(Question question) {
        return all(question)
                .filter(point -> !PointPattern.isPattern(point))
                .sorted()
                .toList();
    }

    static List<PointVerdict> grade(Question question, String reply, Models models) {
        Map<String, String> quotes = new HashMap<>();
        if (!reply.isBlank()) {
            all(question)
                    .filter(PointPattern::isPattern)
                    .forEach(pattern -> find(pattern, reply, question).ifPresent(quote -> quotes.put(pattern, quote)));
            if (!inWords(question).isEmpty()) {
                quotes.putAll(
                        models.askJudge(PointsJudge.request(models.prompts(), question, inWords(question), reply)));
            }
        }
        return all(question)
                .map(point -> new PointVerdict(point, question.mustSay().contains(point), quotes.get(point)))
                .toList();
    }

    private static Stream<String> all(Question question) {
        return Stream.concat(question.mustSay().stream(), question.mustNotSay().stream());
    }

    /** A pattern that runs away ends the run, since it would hold up every later reply too. */
    private static Optional<String> find(String pattern, String reply, Question question) {
        try {
            return PointPattern.find(pattern, reply).map(MatchResult::group).or(() -> findInPlainText(pattern, reply));
        } catch (IllegalArgumentException e) {
            throw new PersonaUnitException(
                    "The pattern " + Text.excerpt(pattern, 100) + " of the question " + question.id() + " "
                            + e.getMessage(),
                    e);
        }
    }

    /** Searches the reply without its emphasis marks and typographic signs, and gives the words as they were written. */
    private static Optional<String> findInPlainText(String pattern, String reply) {
        int[] kept = IntStream.range(0, reply.length())
                .filter(at -> reply.charAt(at) != '*' && reply.charAt(at) != '`')
                .toArray();
        StringBuilder plain = new StringBuilder(kept.length);
        for (int at : kept) {
            int sign = TYPOGRAPHIC.indexOf(reply.charAt(at));
            plain.append(sign < 0 ? reply.charAt(at) : PLAIN.charAt(sign));
        }
        return reply.contentEquals(plain)
                ? Optional.empty()
                : PointPattern.find(pattern, plain.toString())
                        .map(match -> match.start() == match.end()
                                ? ""
                                : reply.substring(kept[match.start()], kept[match.end() - 1] + 1));
    }
}
