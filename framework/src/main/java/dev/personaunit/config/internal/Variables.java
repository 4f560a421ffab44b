package dev.personaunit.config.internal;

import dev.personaunit.llm.internal.key.Description;
import dev.personaunit.llm.internal.key.FormerFilter;
import dev.personaunit.llm.internal.key.KeyFilter;
import dev.personaunit.llm.internal.key.KeyTerms;
import dev.personaunit.llm.internal.key.Secrecy;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.apache.commons.text.StringSubstitutor;
import org.jspecify.annotations.Nullable;

/** Fills in {@code ${env:NAME:-default}}, and remembers which values were keys, wherever the file put them. */
public final class Variables {
    /** Shorter values are no secret, and hiding them would garble messages. */
    private static final int SHORTEST_KEY = 8;

    private static final Comparator<String> LONGEST_FIRST =
            Comparator.comparing(String::length).reversed().thenComparing(Comparator.naturalOrder());

    private final UnaryOperator<@Nullable String> env;

    /** The names of the variables by their values, longest first, since one may hold another. */
    private final Map<String, String> keys = new TreeMap<>(LONGEST_FIRST);

    /** Those that release aaf672c took for keys. */
    private final Set<String> formerKeys = new TreeSet<>(LONGEST_FIRST);

    public Variables(UnaryOperator<@Nullable String> env) {
        this.env = env;
    }

    /** An empty variable counts as unset. */
    public String fill(String text, Consumer<String> whenUnset) {
        return new StringSubstitutor(reference -> valueOf(reference, whenUnset), "${env:", "}", '$')
                .setValueDelimiter(null)
                .setDisableSubstitutionInValues(true)
                .replace(text);
    }

    /** For a message. */
    public String hide(String text) {
        return replace(keys.keySet(), text, key -> "***");
    }

    /** For a fingerprint, which must still change with the value: a name may only look like a key's. */
    public String digest(String text) {
        return replace(keys.keySet(), text, KeyFilter::digest);
    }

    /** The terms of a fingerprint that goes through {@link #digest}. */
    public KeyTerms termsOf(Description plain) {
        KeyTerms.Former former = plain.terms().former();
        String then = replace(formerKeys, former == null ? plain.text() : former.fingerprint(), KeyFilter::digest);
        if (then.equals(digest(plain.text()))) {
            return plain.terms().with(null);
        }
        List<String> exposed = keys.entrySet().stream()
                .filter(key -> then.contains(key.getKey()))
                .map(Map.Entry::getValue)
                .toList();
        return plain.terms()
                .with(new KeyTerms.Former(then, null, former == null ? List.of() : former.ignored(), exposed));
    }

    private String valueOf(String reference, Consumer<String> whenUnset) {
        String[] nameAndDefault = reference.split(":-", 2);
        String value = env.apply(nameAndDefault[0]);
        if (value != null && !value.isEmpty()) {
            remember(nameAndDefault[0], value.strip());
            return value;
        }
        if (nameAndDefault.length == 1) {
            whenUnset.accept(reference);
            return "unset";
        }
        return nameAndDefault[1];
    }

    private void remember(String name, String value) {
        if (value.length() >= SHORTEST_KEY) {
            if (Secrecy.namesSecret(name) || Secrecy.looksSecret(value)) {
                keys.put(value, name);
                // As a fingerprint spells it in a body.
                keys.put(value.replace("\\", "\\\\").replace("\"", "\\\""), name);
            }
            if (FormerFilter.digestsVariable(name)) {
                formerKeys.add(value);
            }
        }
    }

    private static String replace(Set<String> values, String text, UnaryOperator<String> standIn) {
        String safe = text;
        for (String key : values) {
            safe = safe.replace(key, standIn.apply(key));
        }
        return safe;
    }
}
