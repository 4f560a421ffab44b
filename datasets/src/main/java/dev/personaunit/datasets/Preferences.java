package dev.personaunit.datasets;

import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Gives a question a preference, and a preference a category. */
final class Preferences {
    private record Rule(String category, Pattern words) {
        Rule(String category, String wordStarts) {
            this(category, Pattern.compile("\\b(?:" + wordStarts + ")", Pattern.CASE_INSENSITIVE));
        }
    }

    private static final List<Rule> RULES = List.of(
            new Rule(
                    "thinking",
                    "steps?\\b|stepwise|caus(?:e|al)|reason(?!abl)|logic|thinking"
                            + "|thought process|deriv|principle|assumption"
                            + "|walk(?:s|ed)? (?:me )?through|(?:break|broken)s? (?:\\w+ )?down|rul(?:e|es|ed|ing) out"
                            + "|eliminat|justif|pros and cons|trade-?off|your work|leads? to\\b"),
            new Rule(
                    "context",
                    "context|background|example|illustrat|analog|metaphor|histor|etymolog|cultur|perspective|viewpoint"
                            + "|real[- ](?:life|world)|scenario|stor(?:y|ies)|anecdote|big(?:ger)? picture|origins?\\b"
                            + "|why\\b.{0,60}\\bmatters"),
            new Rule(
                    "clarity",
                    "concise|brief|brevity|short|succinct|terse|straightforward|direct(?:ly|ness)?\\b|plain|simpl|clear"
                            + "|clarity|eas(?:y|ily)|jargon|technical (?:term|language)|summar|bullet|to the point"
                            + "|key points|tl;?dr|(?:one|two|three|few|single|first) (?:sentence|line|word)"
                            + "|answer first|up front"));

    private static final int REMEMBERED = 1_000;
    private static final Map<String, String> CATEGORIES = new ConcurrentHashMap<>();

    static final List<String> STARTER = read(DatasetFile.bundled("preferences.csv"));

    private Preferences() {}

    /** Chosen by the question alone, so that adding or moving a row changes no other. */
    static String dealTo(String question) {
        return STARTER.get(Math.floorMod(HexFormat.fromHexDigitsToLong(Ids.hash(List.of(question))), STARTER.size()));
    }

    /** Remembered, since a few preferences fill thousands of rows and the rules cost more than reading a row. */
    static String categoryOf(String preference) {
        if (CATEGORIES.size() > REMEMBERED) {
            CATEGORIES.clear();
        }
        return CATEGORIES.computeIfAbsent(preference, Preferences::applyRules);
    }

    /** The earliest telling word decides, since people name what they want before they qualify it. */
    private static String applyRules(String preference) {
        String category = "other";
        int earliest = Integer.MAX_VALUE;
        for (Rule rule : RULES) {
            Matcher match = rule.words().matcher(preference);
            if (match.find() && match.start() < earliest) {
                earliest = match.start();
                category = rule.category();
            }
        }
        return category;
    }

    static List<String> read(DatasetFile source) {
        return source.texts(DatasetKind.PREFERENCES);
    }
}
