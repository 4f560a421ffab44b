package dev.personaunit.llm.internal.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.personaunit.llm.internal.key.KeyFilter;
import dev.personaunit.llm.internal.key.Secrecy;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Keeps a call's secrets out of messages and answers. */
public final class Secrets {
    /** Shorter values are no secret, and hiding them would garble the message. */
    private static final int SHORTEST = 4;

    /** Providers' keys are longer, while local servers take any word for one, such as "none". */
    private static final int SHORTEST_IN_ANSWER = 16;

    private Secrets() {}

    /** The text without the call's secrets, in any of the spellings in which a server echoes them. */
    static String redact(String text, HttpCall call) {
        Url url = Url.parse(call.url(), "url");
        List<String> values = keys(call, url);
        for (Map.Entry<String, String> entry : entries(call, url)) {
            if (!KeyFilter.isPublic(entry.getKey())) {
                values.add(entry.getValue());
            }
        }
        return without(values, text);
    }

    /** Hides the call's keys in answers. Answers are scored, so a value that could be words of one is left alone. */
    public static UnaryOperator<String> answerMask(HttpCall call) {
        List<String> keys = keys(call, Url.parse(call.url(), "url"));
        keys.removeIf(
                key -> key.length() < SHORTEST_IN_ANSWER || Url.decode(key).contains(" "));
        return mask(keys);
    }

    private static List<String> keys(HttpCall call, Url url) {
        List<String> keys = new ArrayList<>(call.secrets());
        keys.addAll(inUserInfo(url));
        for (Map.Entry<String, String> entry : entries(call, url)) {
            if (isCredential(entry)) {
                keys.add(entry.getValue());
                // A server may echo just the token of "Bearer token", or one cookie of several.
                keys.addAll(List.of(entry.getValue().split("[ ;,=]")));
            }
        }
        return keys;
    }

    private static List<Map.Entry<String, String>> entries(HttpCall call, Url url) {
        List<Map.Entry<String, String>> entries = new ArrayList<>(call.headers().entrySet());
        entries.addAll(url.parameters());
        return entries;
    }

    static String without(List<String> values, String text) {
        return mask(values).apply(text);
    }

    private static UnaryOperator<String> mask(List<String> values) {
        List<String> longestFirst = values.stream()
                .flatMap(value -> Stream.of(value, Url.decode(value)))
                .filter(value -> value.length() >= SHORTEST)
                .flatMap(Secrets::spellings)
                .distinct()
                .sorted(Comparator.comparingInt(String::length).reversed())
                .toList();
        return text -> {
            String safe = text;
            for (String secret : longestFirst) {
                safe = safe.replace(secret, "***");
            }
            return safe;
        };
    }

    /** Whether a header or query parameter could be a way to sign in. */
    public static boolean isCredential(Map.Entry<String, String> entry) {
        return Secrecy.ofPair(entry) != Secrecy.NONE;
    }

    static List<String> inUserInfo(Url url) {
        String pair = url.userInfo();
        return pair.isEmpty()
                ? List.of()
                : Stream.concat(
                                Stream.of(pair, url.basicCredentials().substring("Basic ".length())),
                                Stream.of(pair.split(":", 2)))
                        .toList();
    }

    private static Stream<String> spellings(String value) {
        String inJson = value.replace("\\", "\\\\").replace("\"", "\\\"");
        return Stream.of(value, URLEncoder.encode(value, UTF_8), inJson, inJson.replace("/", "\\/"));
    }
}
