package dev.personaunit.llm.internal.provider;

import dev.personaunit.llm.internal.http.HttpCall;
import dev.personaunit.llm.internal.http.Secrets;
import dev.personaunit.llm.internal.http.Url;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** What all of a model's calls share. It is worked out at the first call, so that replay needs no key. */
final class Route {
    final String keySource;
    final UnaryOperator<String> mask;
    private final HttpCall empty;

    Route(Url url, Credentials.Signed signed, List<String> bodySecrets) {
        this(new HttpCall("POST", url.reveal(), signed.headers(), null, bodySecrets), signed.source());
    }

    private Route(HttpCall empty, String keySource) {
        this.empty = empty;
        this.keySource = keySource;
        this.mask = Secrets.answerMask(empty);
    }

    /** For a body that has secrets of its own. */
    Route hiding(List<String> more) {
        List<String> all =
                Stream.concat(empty.secrets().stream(), more.stream()).toList();
        return more.isEmpty()
                ? this
                : new Route(new HttpCall(empty.method(), empty.url(), empty.headers(), null, all), keySource);
    }

    HttpCall call(String body) {
        return new HttpCall(empty.method(), empty.url(), empty.headers(), body, empty.secrets());
    }
}
