package dev.personaunit.scenarios.internal;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One chat of one user, as a scenario plans it. */
record Session(Speaker speaker, List<Line> lines) {

    /** Who is talking. Each has a user of their own. */
    enum Speaker {
        @JsonProperty("user")
        USER,
        /** Says only what the user first said. */
        @JsonProperty("twin")
        TWIN,
        /** Has said nothing. */
        @JsonProperty("stranger")
        STRANGER
    }

    /** Why a message is sent. */
    enum Purpose {
        @JsonProperty("telling")
        TELLING,
        @JsonProperty("unrelated")
        UNRELATED,
        @JsonProperty("question")
        QUESTION,
        @JsonProperty("control")
        CONTROL
    }

    /**
     * A message to send.
     *
     * @param scripted the reply that a bare model's transcript gets in place of a call, if there is one
     */
    record Line(Purpose purpose, String message, @Nullable String scripted) {}
}
