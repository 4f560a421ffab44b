package dev.personaunit.llm.internal.recording;

import dev.personaunit.llm.LlmReply;
import dev.personaunit.llm.LlmRequest;

/** One stored call. */
record Recording(String fingerprint, int repeat, LlmRequest request, LlmReply reply) {}
