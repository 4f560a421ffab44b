package dev.personaunit.llm.internal.recording;

/**
 * One stored call.
 *
 * @param outdated whether it is from before a refresh, which did not come to it
 */
record Recording(RecordedCall call, RecordedReply response, boolean outdated) {
    Recording(RecordedCall call, RecordedReply response) {
        this(call, response, false);
    }
}
