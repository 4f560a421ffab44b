package dev.personaunit.llm.internal.http;

/** Reads responses for a {@link Transport}. Quote the server's words through {@link HttpReply#quote}. */
@FunctionalInterface
public interface ResponseParser<T> {

    /** Reads a 2xx response, or throws a {@link HttpFailure} or an {@code LlmException}. */
    T parse(HttpReply reply);

    /** Explains any other response. */
    default HttpFailure diagnose(HttpReply reply) {
        return HttpFailure.ofStatus(reply, reply.status(), reply.body());
    }
}
