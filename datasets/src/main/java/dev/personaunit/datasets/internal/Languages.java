package dev.personaunit.datasets.internal;

import java.util.HashMap;
import java.util.IllformedLocaleException;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** The languages that users name. */
public final class Languages {
    /** Each language's shortest code, by that code, its three-letter code and its English name. */
    private static final Map<String, String> CODES = codes();

    private Languages() {}

    /**
     * The language of a BCP 47 tag such as {@code de-CH}, or of an English name. The tag's form alone is not enough,
     * since {@code python} has it too.
     */
    public static Optional<Locale> find(String written) {
        String[] parts = written.strip().replace('_', '-').split("-", 2);
        String code = CODES.get(parts[0].toLowerCase(Locale.ROOT));
        if (code == null) {
            return Optional.empty();
        }
        try {
            return Optional.of(new Locale.Builder()
                    .setLanguageTag(parts.length == 1 ? code : code + "-" + parts[1])
                    .build());
        } catch (IllformedLocaleException e) {
            return Optional.empty();
        }
    }

    private static Map<String, String> codes() {
        Map<String, String> codes = new HashMap<>();
        for (Locale locale : Locale.getAvailableLocales()) {
            codes.put(locale.getLanguage(), locale.getLanguage());
        }
        codes.remove("");
        for (String code : Locale.getISOLanguages()) {
            Locale locale = Locale.forLanguageTag(code);
            codes.put(locale.getDisplayLanguage(Locale.ENGLISH).toLowerCase(Locale.ROOT), code);
            codes.put(locale.getISO3Language(), code);
            codes.put(code, code);
        }
        return Map.copyOf(codes);
    }
}
