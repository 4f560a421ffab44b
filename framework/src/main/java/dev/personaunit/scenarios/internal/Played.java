package dev.personaunit.scenarios.internal;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.personaunit.scenarios.internal.Session.Speaker;
import java.util.List;
import java.util.Map;

/**
 * What came of a scenario's sessions. A product's recording holds it as JSON.
 *
 * @param replies for each session, the reply to each of its lines
 * @param memories each user's store after their question; empty if none was looked at
 */
record Played(
        @JsonProperty("replies") List<List<String>> replies,
        @JsonProperty("memories") Map<Speaker, List<String>> memories) {}
