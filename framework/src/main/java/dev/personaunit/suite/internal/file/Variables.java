package dev.personaunit.suite.internal.file;

import dev.personaunit.internal.Hashes;
import java.util.Comparator;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.apache.commons.text.StringSubstitutor;
import org.jspecify.annotations.Nullable;

/** Fills in {@code ${env:NAME:-default}}, and remembers which values were keys, wherever the file put them. */
final class Variables {
    private static final Pattern KEY_NAME = Pattern.compile("(?i).*(KEY|TOKEN|SECRET|PASSWORD|CREDENTIALS?)(_?\\d+)?");

    /** Shorter values are no secret, and hiding them would garble messages. */
    private static final int SHORTEST_KEY = 8;

    private final UnaryOperator<@Nullable String> env;
    private final Set<String> keys =
            new TreeSet<>(Comparator.comparing(String::length).reversed().thenComparing(Comparator.naturalOrder()));

    Variables(UnaryOperator<@Nullable String> env) {
        this.env = env;
    }

    static boolean namesKey(String variable) {
        return KEY_NAME.matcher(variable).matches();
    }

    /** An empty variable counts as unset. */
    String fill(String text, Consumer<String> whenUnset) {
        return new StringSubstitutor(reference -> valueOf(reference, whenUnset), "${env:", "}", '$')
                .setValueDelimiter(null)
                .setDisableSubstitutionInValues(true)
                .replace(text);
    }

    /** For a message. */
    String hide(String text) {
        return replaceKeys(text, key -> "***");
    }

    /** For a fingerprint, which must still change with the value: a name may only look like a key's. */
    String digest(String text) {
        return replaceKeys(text, key -> "#" + Hashes.brief(key));
    }

    private String valueOf(String reference, Consumer<String> whenUnset) {
        String[] nameAndDefault = reference.split(":-", 2);
        String value = env.apply(nameAndDefault[0]);
        if (value != null && !value.isEmpty()) {
            if (namesKey(nameAndDefault[0]) && value.strip().length() >= SHORTEST_KEY) {
                keys.add(value.strip());
            }
            return value;
        }
        if (nameAndDefault.length == 1) {
            whenUnset.accept(reference);
            return "unset";
        }
        return nameAndDefault[1];
    }

    private String replaceKeys(String text, UnaryOperator<String> standIn) {
        String safe = text;
        for (String key : keys) {
            safe = safe.replace(key, standIn.apply(key));
        }
        return safe;
    }
}
