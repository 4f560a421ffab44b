package dev.personaunit.llm.internal.recording;

import dev.personaunit.llm.LlmRequest;
import dev.personaunit.llm.internal.key.KeyFilter;
import dev.personaunit.llm.internal.key.KeyText;

/** All that is in a recording's key. */
public record RecordedCall(String fingerprint, int repeat, LlmRequest request) {
    public String key() {
        return Recordings.key(fingerprint, request, repeat);
    }

    /** For a call as release aaf672c keyed it, which may hold secrets. */
    RecordedCall filtered(KeyFilter filter) {
        return new RecordedCall(KeyText.fingerprint(fingerprint, filter), repeat, KeyText.request(request, filter));
    }

    RecordedCall withoutSecrets() {
        return filtered(new KeyFilter());
    }

    /** Fit for a message. */
    RecordedCall shown() {
        KeyFilter filter = new KeyFilter();
        RecordedCall clean = filtered(filter);
        return filter.hidden().isEmpty() ? this : clean;
    }
}
