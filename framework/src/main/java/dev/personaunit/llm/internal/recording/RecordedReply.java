package dev.personaunit.llm.internal.recording;

import dev.personaunit.internal.Hashes;
import dev.personaunit.llm.LlmReply;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a call ended.
 *
 * @param reply null if it failed
 * @param failure why it failed; empty if it did not
 * @param secondTry whether the first reply was invalid, and the model was asked again
 * @param dropped parameters that the model rejected, and that the request went without
 */
public record RecordedReply(@Nullable LlmReply reply, String failure, boolean secondTry, List<String> dropped) {

    String digest() {
        return reply == null ? "failed" : Hashes.brief(RecordingFormat.escapeLoneSurrogates(reply.text()));
    }
}
