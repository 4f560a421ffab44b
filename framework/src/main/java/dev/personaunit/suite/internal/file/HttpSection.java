package dev.personaunit.suite.internal.file;

import dev.personaunit.config.internal.Section;
import dev.personaunit.config.internal.Variables;
import dev.personaunit.config.internal.Yaml;
import dev.personaunit.llm.internal.key.Description;
import dev.personaunit.subject.Assistant;
import dev.personaunit.subject.Fingerprint;
import dev.personaunit.subject.internal.ProductSubject;
import dev.personaunit.subject.internal.http.HttpAssistant;
import dev.personaunit.suite.internal.Defaults;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A subject with {@code provider: http}. */
final class HttpSection {
    static final List<String> CALL_KEYS = List.of("url", "method", "body", "reply", "done");
    static final List<String> SETTLE_KEYS = List.of("url", "method", "body", "reply", "until");
    static final List<String> KEYS = Stream.concat(
                    CALL_KEYS.stream(),
                    Stream.of(
                            "provider",
                            "headers",
                            "setUp",
                            "tearDown",
                            "memories",
                            "settle",
                            "timeout",
                            "retries",
                            "fingerprint",
                            "inFingerprint"))
            .toList();

    private static final int DEFAULT_RETRIES = 5;

    private HttpSection() {}

    static Assistant read(Yaml subject) {
        Section keys = subject.section(KEYS);
        KeyGuard guard = new KeyGuard(subject.variables());
        Map<String, String> headers = new LinkedHashMap<>();
        keys.with("headers", all -> all.entries().forEach((name, value) -> headers.put(name, guard.header(value))));
        HttpAssistant.Config config = new HttpAssistant.Config(
                call(keys, guard),
                optionalCall(keys, "setUp", guard),
                optionalCall(keys, "tearDown", guard),
                optionalCall(keys, "memories", guard),
                keys.get("settle")
                        .map(value -> value.convert(present -> settle(present, guard)))
                        .orElse(HttpAssistant.Settle.AT_ONCE),
                headers,
                keys.get("timeout").map(Yaml::seconds).orElse(Duration.ofSeconds(Defaults.TIMEOUT_SECONDS)),
                keys.get("retries").map(Yaml::integer).orElse(DEFAULT_RETRIES));
        if (!config.uses("message")) {
            throw subject.error("never sends the user's message. Put \"{{message}}\" in its body.");
        }

        Map<String, Boolean> choices = new LinkedHashMap<>();
        keys.with("inFingerprint", all -> {
            if (keys.get("fingerprint").isEmpty()) {
                throw all.error(
                        "has no effect, since a service without a fingerprint is not recorded. Remove it, or add fingerprint.");
            }
            all.entries().forEach((name, value) -> choices.put(name, value.bool()));
        });
        Description calls = config.describe(choices);
        Variables variables = subject.variables();
        Optional<String> declared =
                keys.get("fingerprint").map(value -> value.convert(HttpSection::fingerprint) + ", ");
        return new ProductSubject(
                guard.around(
                        HttpAssistant.create(config),
                        variables.termsOf(calls).wrapped(former -> declared.orElse("") + former)),
                declared.map(start -> start + variables.digest(calls.text())).orElse(null),
                config::uses,
                config.chat().reply() == null,
                config.withoutUserId().stream()
                        .map(call ->
                                "The subject's " + call + " call has no {{userId}}, so conversations ran one at a time."
                                        + " Any other user of the service, such as another shard, would mix with them.")
                        .toList());
    }

    private static HttpAssistant.@Nullable Call optionalCall(Section keys, String key, KeyGuard guard) {
        return keys.get(key)
                .map(value -> value.convert(present -> call(present.section(CALL_KEYS), guard)))
                .orElse(null);
    }

    private static HttpAssistant.Settle settle(Yaml value, KeyGuard guard) {
        if (!value.isMap()) {
            return new HttpAssistant.Settle(value.seconds(), null, null);
        }
        Section keys = value.section(SETTLE_KEYS);
        if (keys.get("reply").isPresent() && keys.get("until").isEmpty()) {
            throw value.error("has reply, but no until. Add the value that the reply has once the store is done.");
        }
        return new HttpAssistant.Settle(
                Duration.ZERO,
                call(keys, guard),
                keys.get("until").map(Yaml::text).orElse(null));
    }

    private static HttpAssistant.Call call(Section keys, KeyGuard guard) {
        Object body = keys.get("body").map(value -> value.plain(guard::text)).orElse(null);
        return new HttpAssistant.Call(
                keys.get("method")
                        .map(Yaml::text)
                        .orElse(body == null ? "GET" : "POST")
                        .toUpperCase(Locale.ROOT),
                guard.text(keys.required("url")),
                body,
                keys.get("reply").map(Yaml::text).orElse(null),
                keys.get("done").map(Yaml::text).orElse(null));
    }

    /** A lone word is refused: taken for a version, a file's name would replay stale replies for ever. */
    private static Fingerprint fingerprint(Yaml value) {
        if (value.isList()) {
            return files(value);
        }
        Section keys = value.section(List.of("files", "version"));
        return Stream.concat(
                        keys.get("files").map(HttpSection::files).stream(),
                        keys.get("version").map(version -> Fingerprint.ofVersion(version.text())).stream())
                .reduce(Fingerprint::and)
                .orElseThrow(() -> value.error("needs files or a version."));
    }

    private static Fingerprint files(Yaml patterns) {
        return Fingerprint.ofFiles(
                patterns.file().resolveSibling(""),
                patterns.list().stream().map(Yaml::text).toList());
    }
}
