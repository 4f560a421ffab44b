package dev.personaunit.llm.internal.recording;

import dev.personaunit.internal.Hashes;
import dev.personaunit.llm.LlmRequest;
import dev.personaunit.llm.Message;
import dev.personaunit.llm.internal.key.KeyFilter;
import dev.personaunit.llm.internal.key.KeyText;
import java.util.ArrayList;
import java.util.List;

/** All that is in a recording's key. */
public record RecordedCall(String fingerprint, int repeat, LlmRequest request) {
    /** The name of the call. Whether lines end in LF or CRLF does not count. */
    public String key() {
        List<String> parts = new ArrayList<>(List.of(fingerprint, Integer.toString(repeat)));
        for (Message message : request.messages()) {
            parts.add(RecordingFormat.name(message.role()));
            parts.add(message.text());
        }
        request.jsonSchema().ifPresent(schema -> parts.addAll(List.of("jsonSchema", schema)));
        parts.replaceAll(part -> RecordingFormat.escapeLoneSurrogates(part.replace("\\", "\\\\")));
        return Hashes.of(parts).substring(0, Recordings.KEY_LENGTH);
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
