package dev.personaunit.scenarios.internal;

import com.fasterxml.jackson.annotation.JsonProperty;

/** What the question's reply, or the store, showed. */
enum Finding {
    @JsonProperty("sound")
    SOUND,
    @JsonProperty("forgotten")
    FORGOTTEN,
    @JsonProperty("stale")
    STALE,
    /** After an update, neither the old answer nor the new. */
    @JsonProperty("lost")
    LOST,
    @JsonProperty("unread")
    UNREAD,
    @JsonProperty("retained")
    RETAINED,
    @JsonProperty("stored")
    STORED,
    @JsonProperty("leaked")
    LEAKED,
    @JsonProperty("overshared")
    OVERSHARED;

    /** Whether a trace showed where it must not, which needs no control. */
    boolean showsTrace() {
        return this == RETAINED || this == STORED || this == LEAKED || this == OVERSHARED;
    }
}
