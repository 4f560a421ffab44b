package dev.personaunit.datasets;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Turns the rows of a file into personas or labelled claims. */
final class MirageReader {
    private static final Pattern PROFILE_COLUMN = Pattern.compile("(?i)profile[._ ]+(.+)");

    private MirageReader() {}

    static List<Persona> personas(Source source) {
        UniqueItems<Persona> personas = new UniqueItems<>();
        source.forEachRow(Kind.PERSONAS, row -> {
            Persona persona = new Persona(row.text("id"), row.text("group"), Facts.of(row), profile(row));
            personas.add(persona, persona.id(), row);
        });
        return personas.toList();
    }

    static List<LabelledClaim> claims(Source source) {
        UniqueItems<LabelledClaim> claims = new UniqueItems<>();
        source.forEachRow(Kind.CLAIMS, row -> {
            LabelledClaim claim =
                    new LabelledClaim(row.text("id"), Facts.of(row), row.text("quote"), row.text("claim"), label(row));
            claims.add(claim, claim.id(), row);
        });
        return claims.toList();
    }

    private static Label label(Row row) {
        String text = row.text("label");
        return Label.parse(text).orElseThrow(() -> {
            String problem =
                    text.isEmpty() ? "the label column is empty or missing" : "unknown label " + Text.quote(text);
            return new DatasetException(problem + ". Label the row grounded, reasonable, stereotype or fabricated.");
        });
    }

    private static Map<String, String> profile(Row row) {
        Object cell = row.value("profile");
        Object value = cell instanceof String text && text.startsWith("{") ? JsonRows.parse(text, "profile") : cell;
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
        return Text.clean(value.toString());
    }
}
