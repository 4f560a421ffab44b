package dev.personaunit.llm.internal.provider;

import dev.personaunit.llm.internal.http.HttpCall;
import dev.personaunit.llm.internal.http.Secrets;
import dev.personaunit.llm.internal.http.Url;
import java.util.List;
import java.util.function.UnaryOperator;

/** What all of a model's calls share. It is worked out at the first call, so that replay needs no key. */
final class Route {
    final String keySource;
    final UnaryOperator<String> mask;
    private final HttpCall empty;

    Route(Url url, Credentials.Signed signed, List<String> bodySecrets) {
        this.empty = new HttpCall("POST", url.reveal(), signed.headers(), null, bodySecrets);
        this.keySource = signed.source();
        this.mask = Secrets.answerMask(empty);
    }

    HttpCall call(String body) {
        return new HttpCall(empty.method(), empty.url(), empty.headers(), body, empty.secrets());
    }
}
