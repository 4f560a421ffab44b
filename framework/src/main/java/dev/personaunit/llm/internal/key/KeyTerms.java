package dev.personaunit.llm.internal.key;

import dev.personaunit.internal.Edition;
import dev.personaunit.llm.LlmRequest;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a run must know of how a model's or a service's keys are made, apart from the fingerprint itself.
 *
 * @param choices the user's, by name: whether it is in the key
 * @param leftOut the names of the headers, query parameters and body fields that are not in the key
 * @param doubtful those of them that may shape the answer
 * @param unmatched choices that name nothing
 * @param former null if release aaf672c made the same keys
 */
public record KeyTerms(
        Map<String, Boolean> choices,
        List<String> leftOut,
        List<String> doubtful,
        List<String> unmatched,
        @Nullable Former former) {

    public static final KeyTerms NONE = new KeyTerms(Map.of(), List.of(), List.of(), List.of(), null);

    /**
     * A call as release aaf672c keyed it. It may hold secrets, so it is never shown or stored.
     *
     * @param request null if it is the same as today
     * @param ignored names that are in today's key, and were not in that one
     * @param exposed environment variables that are secrets, and whose values that one holds in clear
     */
    public record Former(String fingerprint, @Nullable LlmRequest request, List<String> ignored, List<String> exposed) {
        @Override
        public String toString() {
            return "a former key";
        }
    }

    /** For a wrapper, which must do to the former fingerprint what it does to today's. */
    public KeyTerms wrapped(UnaryOperator<String> wrapper) {
        return former == null
                ? this
                : with(new Former(wrapper.apply(former.fingerprint), former.request, former.ignored, former.exposed));
    }

    /** A key that ignored a header is also the key from before that header was set, which an edition may rule out. */
    public KeyTerms in(Edition edition) {
        return former == null || former.ignored.isEmpty() || edition.replaysKeysThatLackAHeader() ? this : with(null);
    }

    public KeyTerms with(@Nullable Former other) {
        return new KeyTerms(choices, leftOut, doubtful, unmatched, other);
    }

    /** For a recording endpoint, where the choices are also about the fields of whatever the product may send. */
    public KeyTerms forwarding(KeyFilter fields) {
        return new KeyTerms(
                choices,
                Stream.concat(leftOut.stream(), fields.leftOut().stream()).toList(),
                doubtful,
                List.of(),
                former);
    }
}
