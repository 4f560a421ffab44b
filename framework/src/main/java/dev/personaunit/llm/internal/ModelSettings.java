package dev.personaunit.llm.internal;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.databind.JsonNode;
import dev.personaunit.internal.Hashes;
import dev.personaunit.internal.Json;
import dev.personaunit.internal.Text;
import dev.personaunit.llm.Llm;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What answers and with which parameters, in short values that are fit to commit. It takes out addresses; whoever adds
 * a value takes out secrets. A setting can have several values, since a product's requests may differ.
 */
public final class ModelSettings {
    public static final ModelSettings NONE = new ModelSettings(Map.of());

    public static final String PROVIDER = "provider";
    public static final String MODEL = "model";
    public static final String FINGERPRINT = "fingerprint";

    /** Present if the subject is the user's own code or service. */
    public static final String PRODUCT = "product";

    private static final int MOST_VALUES = 4;
    private static final int LONGEST_VALUE = 120;
    private static final String VARIES = "(varies)";
    private static final String HIDDEN = "(address)";

    /** A URL, or the value of a name such as {@code host}, alone or in JSON or a fingerprint. */
    private static final Pattern ADDRESS = Pattern.compile("(?i)\\b[a-z][a-z0-9+.-]{0,20}://[^\\s\"]*+"
            + "|(?<name>(?:hosts?|hostname|url|uri|endpoint|address|server|api_?base)(?:=|\":))"
            + "(?:\\[[^]]*+]|\"[^\"]*+\"|[^\\s\",{}]++)");

    private final Map<String, List<String>> values;

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    private ModelSettings(Map<String, List<String>> values) {
        this.values = new TreeMap<>(values);
    }

    /** Of a model that is not ours we know only what it says of itself. */
    public static ModelSettings of(Llm model) {
        return model instanceof ProviderModel ours
                ? NONE.withAll(ours.settings())
                : NONE.with(MODEL, model.name())
                        .with(FINGERPRINT, model.fingerprint().orElse(null));
    }

    /** The fields of a request's body, as JSON unless they are a single word. */
    public static Map<String, String> fieldsOf(JsonNode body) {
        Map<String, String> fields = new TreeMap<>();
        Json.sortedFields(body)
                .forEach((name, value) -> fields.put(
                        name,
                        value.isTextual() && value.asText().matches("\\S+") ? value.asText() : Json.compact(value)));
        return fields;
    }

    /** Whether settings that were {@linkplain #shown shown} tell which model answered, and how it was asked. */
    public static boolean showModel(Map<String, String> shown) {
        return shown.containsKey(PRODUCT)
                ? shown.containsKey(MODEL)
                : shown.containsKey(PROVIDER) || shown.containsKey(FINGERPRINT);
    }

    /** Adds a value, unless it is null or empty. A long one ends in a hash, so that any change to it shows. */
    public ModelSettings with(String name, @Nullable Object value) {
        if (value == null || value.toString().isEmpty()) {
            return this;
        }
        String text = withoutAddresses(name, value.toString());
        String brief = Text.excerpt(text, LONGEST_VALUE);
        return plus(new ModelSettings(Map.of(
                Text.excerpt(name, LONGEST_VALUE),
                List.of(text.length() > LONGEST_VALUE ? brief + " #" + Hashes.brief(text) : brief))));
    }

    public ModelSettings withAll(Map<String, String> settings) {
        ModelSettings all = this;
        for (Map.Entry<String, String> setting : settings.entrySet()) {
            all = all.with(setting.getKey(), setting.getValue());
        }
        return all;
    }

    /** The order in which settings are joined does not matter, so neither does that of calls or shards. */
    public ModelSettings plus(ModelSettings other) {
        Map<String, List<String>> all = new TreeMap<>(values);
        other.values.forEach((name, more) -> all.merge(name, more, ModelSettings::union));
        return new ModelSettings(all);
    }

    /** One text for each name, in the order of the names. */
    public Map<String, String> shown() {
        Map<String, String> shown = new TreeMap<>();
        values.forEach((name, all) -> shown.put(name, String.join(", ", all)));
        return shown;
    }

    @JsonValue
    private Map<String, List<String>> stored() {
        return values;
    }

    private static List<String> union(List<String> some, List<String> more) {
        List<String> all =
                Stream.concat(some.stream(), more.stream()).distinct().sorted().toList();
        return all.size() > MOST_VALUES || all.contains(VARIES) ? List.of(VARIES) : all;
    }

    private static String withoutAddresses(String name, String value) {
        return ADDRESS.matcher(name + "=" + HIDDEN).find()
                ? HIDDEN
                : ADDRESS.matcher(value).replaceAll("${name}" + HIDDEN);
    }
}
