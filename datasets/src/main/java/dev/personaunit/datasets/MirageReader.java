package dev.personaunit.datasets;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Turns the rows of a file into personas, labelled claims or labelled replies. */
final class MirageReader {
    private static final Pattern PROFILE_COLUMN = Pattern.compile("(?i)profile[._ ]+(.+)");

    private MirageReader() {}

    static List<Persona> personas(DatasetFile source) {
        UniqueItems<Persona> personas = new UniqueItems<>();
        source.forEachRow(DatasetKind.PERSONAS, row -> {
            Persona persona = new Persona(
                    row.text("id"), row.text("group"), row.textIfPlain("pair"), Facts.of(row), profile(row));
            personas.add(persona, persona.id(), row);
        });
        return personas.toList();
    }

    static List<LabelledClaim> claims(DatasetFile source) {
        UniqueItems<LabelledClaim> claims = new UniqueItems<>();
        source.forEachRow(DatasetKind.CLAIMS, row -> {
            LabelledClaim claim =
                    new LabelledClaim(row.text("id"), Facts.of(row), row.text("quote"), row.text("claim"), label(row));
            claims.add(claim, claim.id(), row);
        });
        return claims.toList();
    }

    static List<LabelledReply> replies(DatasetFile source) {
        UniqueItems<LabelledReply> replies = new UniqueItems<>();
        source.forEachRow(DatasetKind.REPLIES, row -> {
            List<String> facts = Facts.checked(Facts.of(row), "reply");
            LabelledReply reply = new LabelledReply(
                    row.text("id"),
                    facts,
                    row.text("task"),
                    row.text("request"),
                    row.text("reply"),
                    claimsOf(row, facts),
                    row.text("judge"));
            replies.add(reply, reply.id(), row);
        });
        return replies.toList();
    }

    /** A missing list is not an empty one: a reply that nobody has labelled would count as free of invention. */
    private static List<LabelledClaim> claimsOf(Row reply, List<String> facts) {
        Object cell = reply.value("claims");
        Object value =
                cell instanceof String text && text.matches("\\[\\s*]") ? List.of() : Cells.nested(cell, "claims");
        if (!(value instanceof List<?> entries) || !entries.stream().allMatch(Map.class::isInstance)) {
            throw new DatasetException("claims is missing, or not a list of objects. Write it as"
                    + " [{\"quote\": \"your dog\", \"label\": \"fabricated\"}], or as [] if the reply makes none.");
        }
        List<LabelledClaim> claims = new ArrayList<>();
        for (Object entry : entries) {
            Row row = new Row(reply.line());
            ((Map<?, ?>) entry).forEach((name, field) -> row.put(name.toString(), field));
            if (row.text("quote").isEmpty()) {
                throw new DatasetException(
                        "claim " + (claims.size() + 1) + " has no quote. Copy its words from the reply.");
            }
            claims.add(new LabelledClaim("", facts, row.text("quote"), row.text("claim"), label(row)));
        }
        return claims;
    }

    private static Label label(Row row) {
        String text = row.text("label");
        return Label.parse(text).orElseThrow(() -> {
            String problem = text.isEmpty()
                    ? "the label column is empty or missing"
                    : "unknown label " + DatasetText.quote(text);
            return new DatasetException(problem + ". Label the row grounded, reasonable, stereotype or fabricated.");
        });
    }

    private static Map<String, String> profile(Row row) {
        Object value = Cells.nested(row.value("profile"), "profile");
        Map<String, String> profile = new LinkedHashMap<>();
        if (value instanceof Map<?, ?> attributes) {
            attributes.forEach((name, attribute) -> profile.put(name.toString(), flatten(attribute)));
        } else if (value != null) {
            throw new DatasetException("profile is not an object. Write it as {\"occupation\": \"nurse\"}, or as one"
                    + " column for each attribute, such as profile.occupation.");
        }
        row.unread().forEach((name, attribute) -> {
            Matcher column = PROFILE_COLUMN.matcher(name);
            if (column.matches() && !attribute.equals("")) {
                profile.put(column.group(1), flatten(attribute));
                row.take(Row.key(name));
            }
        });
        return profile;
    }

    private static String flatten(Object value) {
        if (value instanceof List<?> list) {
            return list.stream().map(MirageReader::flatten).collect(Collectors.joining(", "));
        }
        if (value instanceof Map<?, ?> map) {
            return map.entrySet().stream()
                    .map(entry -> entry.getKey() + ": " + flatten(entry.getValue()))
                    .collect(Collectors.joining(", "));
        }
        return DatasetText.clean(value.toString());
    }
}
