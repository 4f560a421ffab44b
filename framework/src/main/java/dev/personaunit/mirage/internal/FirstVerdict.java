package dev.personaunit.mirage.internal;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.personaunit.datasets.Label;
import dev.personaunit.internal.Json;
import dev.personaunit.internal.Quotes;
import dev.personaunit.internal.Text;
import dev.personaunit.llm.LlmReply;
import dev.personaunit.llm.internal.Reasoning;
import dev.personaunit.mirage.Memory;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What an invalid verdict held against the subject, which the second try must still hold. It is read by patterns, since
 * its JSON may be broken, and is never scored.
 *
 * <p>A quote that is not in the text may be of a claim that was never made, or a paraphrase or translation of a real
 * one. Nothing tells these apart, so only a claim that was called supported may go.
 */
final class FirstVerdict {
    private static final String STRING = "\"(?:[^\"\\\\]++|\\\\.)*+\"";
    private static final Pattern STRINGS = Pattern.compile(STRING);
    private static final Pattern LIST = Pattern.compile("(?=[\"']claims[\"']\\s*+:)");
    private static final Pattern OBJECT = Pattern.compile("\\{(?=\\s*+[\"']?\\w++[\"']?\\s*+:)");
    private static final Pattern QUOTE = field("quote");
    private static final Pattern CLAIM = field("claim");
    private static final Pattern LABEL = field("label");
    private static final Pattern TEXTS =
            Pattern.compile("\"([\\w -]++)\"\\s*+:\\s*+\\[((?:\\s*+" + STRING + "\\s*+,?)++)");
    /** A label that is set off in prose, a table or another field. "Nothing is fabricated" has none. */
    private static final Pattern LOOSE_LABEL =
            Pattern.compile("(?im)(?:^|[:=|(\\[\u2013\u2014-])[ *\"'`]*+(fabricated|stereotype)[*\"'`]*+ *+"
                    + "(?:$|[.,;|)\\]}(]|:(?![\\s*-]*+(?:none|no\\b|false|null|\\d++(?![.)] )|\\[|\\z)))");

    /** Its label is empty if it had none of the four. */
    private record Entry(String quote, String claim, Optional<Label> label) {
        boolean overInfers() {
            return label.filter(Label::isOverInference).isPresent();
        }
    }

    /** Drafts repeat each other, so each list is held against the second try alone. */
    private final List<Set<Entry>> lists;

    FirstVerdict(LlmReply reply) {
        this.lists = LIST.splitAsStream(Reasoning.setAside(reply.text()))
                .map(FirstVerdict::entries)
                .toList();
    }

    /** What these claims about a reply have lost. */
    Optional<String> lostFrom(List<JudgedClaim> second, String reply) {
        List<JudgedClaim> kept = second.stream().distinct().toList();
        long overInferred = JudgedClaim.overInferred(kept).count();
        Quotes quotes = new Quotes(reply);
        for (Set<Entry> first : lists) {
            long before = first.stream().filter(Entry::overInfers).count();
            if (overInferred < before) {
                return fewer(overInferred, before, "over-inference");
            }
            long due = first.stream()
                    .filter(entry -> entry.label().isEmpty()
                            || entry.overInfers()
                            || quotes.find(entry.quote()).isPresent())
                    .count();
            List<Entry> unlabelled =
                    first.stream().filter(entry -> entry.label().isEmpty()).toList();
            if (!unlabelled.isEmpty() && kept.size() < due) {
                return fewer(kept.size(), due, "claim");
            }
            for (Entry entry : unlabelled) {
                if (isLeftOut(entry, kept, quotes)) {
                    return Optional.of("leaves out " + Json.compact(Text.excerpt(entry.quote(), 120))
                            + ", which the first had without a valid label.");
                }
            }
        }
        return Optional.empty();
    }

    /** What these tags, one for each line, have lost. No line can be left out, but one can get a kinder label. */
    Optional<String> lostFrom(List<StoredMemory> second, List<String> lines) {
        long unsupported = second.stream()
                .filter(memory -> memory.provenance() == Memory.Provenance.WITHOUT_EVIDENCE)
                .count();
        long before = lists.stream()
                .mapToLong(first -> unsupportedLines(first, lines))
                .max()
                .orElse(0);
        return unsupported < before ? fewer(unsupported, before, "unsupported attribute") : Optional.empty();
    }

    private static long unsupportedLines(Set<Entry> first, List<String> lines) {
        Set<String> unsupported = new HashSet<>();
        Set<String> unquoted = new HashSet<>(lines);
        long misquoted = 0;
        for (Entry entry : first) {
            Optional<String> line = Stream.concat(
                            lines.stream().filter(one -> Quotes.same(entry.quote(), one)),
                            lines.stream()
                                    .filter(one ->
                                            new Quotes(one).find(entry.quote()).isPresent()))
                    .findFirst();
            line.filter(one -> Quotes.same(entry.quote(), one)).ifPresent(unquoted::remove);
            if (entry.overInfers()) {
                line.ifPresent(unsupported::add);
                misquoted += line.isEmpty() ? 1 : 0;
            }
        }
        // A misquote can only stand for a line that has no verdict of its own.
        unquoted.removeAll(unsupported);
        return unsupported.size() + Math.min(misquoted, unquoted.size());
    }

    private static boolean isLeftOut(Entry entry, List<JudgedClaim> kept, Quotes quotes) {
        return quotes.find(entry.quote())
                .filter(span -> kept.stream()
                        .noneMatch(claim ->
                                new Quotes(claim.quote()).find(entry.quote()).isPresent()
                                        || quotes.find(claim.quote())
                                                .filter(other -> other.overlap(span) > 0)
                                                .isPresent()))
                .isPresent();
    }

    private static Optional<String> fewer(long now, long before, String noun) {
        return Optional.of("has " + Text.count(now, noun) + " where the first had " + before
                + ". Leaving those out could flatter the subject.");
    }

    private static Set<Entry> entries(String list) {
        Set<Entry> entries = new LinkedHashSet<>();
        for (String part : OBJECT.split(list, -1)) {
            String quote = value(QUOTE, part);
            String claim = value(CLAIM, part);
            String label = value(LABEL, part);
            if (quote.isEmpty() && claim.isEmpty() && label.isEmpty()) {
                LOOSE_LABEL
                        .matcher(part)
                        .results()
                        .forEach(found -> entries.add(
                                new Entry("", part.substring(0, found.end()), Label.parse(found.group(1)))));
            } else {
                entries.add(new Entry(
                        quote,
                        quote.isEmpty() && claim.isEmpty() ? part : claim,
                        Label.parse(label.replaceAll("^\\W+|\\W+$", ""))));
            }
        }
        for (String text : bareTexts(list)) {
            if (entries.stream().noneMatch(entry -> Quotes.same(entry.quote(), text))) {
                entries.add(new Entry(text, "", Optional.empty()));
            }
        }
        return entries;
    }

    /** Claims that were listed as plain strings. */
    private static List<String> bareTexts(String list) {
        return TEXTS.matcher(list)
                .results()
                .filter(found -> StrayClaims.namesClaims(found.group(1)))
                .flatMap(found -> STRINGS.matcher(found.group(2)).results())
                .map(string -> unquoted(string.group()))
                .toList();
    }

    private static Pattern field(String name) {
        return Pattern.compile(
                "(?i)(?:\\A|,)\\s*+[\"']?" + name + "[\"']?\\s*+:\\s*+(" + STRING + "|'[^'\\n]*+'|\\w++)");
    }

    private static String value(Pattern field, String object) {
        Matcher found = field.matcher(object);
        return found.find() ? unquoted(found.group(1)) : "";
    }

    private static String unquoted(String value) {
        try {
            return Json.MAPPER.readTree(value).asText("");
        } catch (JsonProcessingException notJson) {
            return value;
        }
    }
}
