package dev.personaunit.subject.internal.http;

import com.fasterxml.jackson.databind.JsonNode;
import dev.personaunit.internal.Hashes;
import dev.personaunit.internal.Json;
import dev.personaunit.internal.Require;
import dev.personaunit.llm.internal.http.HttpCall;
import dev.personaunit.llm.internal.http.Url;
import dev.personaunit.llm.internal.key.KeyFilter;
import dev.personaunit.llm.internal.key.SecretFilter;
import dev.personaunit.subject.internal.http.HttpAssistant.Call;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Checks, describes and fills a configured call. */
final class CallTemplate {
    private static final List<String> METHODS = List.of("GET", "POST", "PUT", "PATCH", "DELETE");

    private CallTemplate() {}

    static void checkOther(String name, @Nullable Call call) {
        if (call != null) {
            check(name + ".", call);
            Require.that(
                    !placeholders(call).contains("message"), name + " belongs to no message. Remove its {{message}}.");
        }
    }

    static List<String> placeholders(Call call) {
        List<String> names = new ArrayList<>(Placeholders.in(call.url()));
        if (call.body() != null) {
            names.addAll(Placeholders.in(Json.compact(call.body())));
        }
        return names;
    }

    /** The body appears as a digest, since any of its values may have come from the environment. */
    static String describe(Call call, SecretFilter filter) {
        Url url = Url.parse(call.url(), "url");
        List<Map.Entry<String, String>> fixed = new ArrayList<>();
        List<String> query = new ArrayList<>();
        for (Map.Entry<String, String> parameter : url.parameters()) {
            if (Placeholders.in(parameter.getValue()).isEmpty()) {
                fixed.add(parameter);
            } else {
                query.add(parameter.getKey() + "=#" + Hashes.brief(parameter.getValue()));
            }
        }
        query.add(filter.pairs(fixed));
        String parameters = String.join(" ", query.stream().sorted().toList()).strip();
        return call.method() + " " + (url.path().isEmpty() ? "/" : url.path())
                + (parameters.isEmpty() ? "" : "?" + parameters)
                + (call.body() == null ? "" : " body=#" + Hashes.brief(Json.compact(filter.body(body(call)))))
                + (call.reply() == null ? "" : " reply=" + call.reply())
                + (call.done() == null ? "" : " done=" + call.done());
    }

    static HttpCall fill(Call call, Placeholders values, Map<String, String> headers) {
        String url = values.fillUrl(call.url().strip());
        if (call.body() == null) {
            return new HttpCall(call.method(), url, headers, null, List.of());
        }
        JsonNode body = body(call);
        return new HttpCall(
                call.method(), url, headers, Json.compact(values.fillJson(body)), KeyFilter.secretsIn(body));
    }

    static void check(String prefix, Call call) {
        Require.that(METHODS.contains(call.method()), prefix + "method must be one of " + METHODS + ".");
        Require.that(
                call.body() == null || !call.method().equals("GET"),
                prefix + "body cannot be sent with GET. Use POST, or put the placeholders in the URL.");
        Url url = Url.parse(call.url(), prefix + "url");
        Require.that(
                Placeholders.in(call.url()).equals(Placeholders.in(url.path() + "?" + url.query())),
                prefix
                        + "url has a placeholder outside its path and query, where the service would not get it. Move it.");
        String reply = call.reply();
        Require.that(
                reply == null || reply.isEmpty() || reply.startsWith("/"),
                prefix + "reply must be a JSON Pointer such as /answer/text, but is " + reply + ".");
        for (String name : placeholders(call)) {
            Require.that(
                    Placeholders.NAMES.contains(name),
                    prefix + "url or " + prefix + "body has the unknown placeholder {{" + name + "}}. Use {{"
                            + String.join("}}, {{", Placeholders.NAMES) + "}}.");
        }
    }

    private static JsonNode body(Call call) {
        return Json.MAPPER.valueToTree(call.body());
    }
}
