package dev.personaunit.run.internal;

import dev.personaunit.llm.LlmException;
import dev.personaunit.llm.internal.endpoint.Traffic;
import dev.personaunit.subject.internal.UserReads;
import java.util.List;
import java.util.Optional;

/** How far one part of the users, such as their preferences, was seen to get into a product's code. */
final class DeliveryCheck {
    private final String part;
    private volatile boolean offered;
    private volatile boolean idRead;
    private volatile boolean read;
    private volatile boolean sent;

    /** The part is named as its accessor is. */
    DeliveryCheck(String part) {
        this.part = part;
    }

    /** Notes a reply to a user who had these. */
    void note(List<String> values, UserReads reads, Traffic.Window served) {
        if (values.isEmpty()) {
            return;
        }
        if (reads.include("id")) {
            idRead = true;
        }
        if (reads.include(part)) {
            read = true;
        }
        if (!sent && served.sawAny(values)) {
            sent = true;
        }
        offered = true;
    }

    /** Ends the run if a reply that is about to be recorded was given without these. */
    void requireRead(List<String> values, UserReads reads) {
        if (!values.isEmpty() && !reads.include(part)) {
            throw LlmException.fatal(neverRead() + " Code with a fingerprint must read them in every call.");
        }
    }

    /** Present if the part cannot have arrived. */
    Optional<String> fault() {
        return idRead ? Optional.empty() : unread();
    }

    /** Present if it was never read. A product may look a profile up by its user's id, but no history of ours. */
    Optional<String> unread() {
        return offered && !read && !sent ? Optional.of(neverRead()) : Optional.empty();
    }

    String neverRead() {
        return "The subject never read user." + part + "(), so the benchmark tested nothing. Pass them"
                + " on to your product.";
    }

    /** Present if it was not seen to arrive, which may be so with a sound product too. */
    Optional<String> doubt(boolean requestsWereSeen) {
        if (!offered || sent) {
            return Optional.empty();
        }
        if (!read) {
            return fault().or(() -> Optional.of("The subject read user.id() but never user." + part + "(). Each id is"
                    + " new, so the benchmark tested nothing unless your product gets the " + part + " another way."));
        }
        return requestsWereSeen
                ? Optional.of("No request to the RecordingEndpoint held any of the user's " + part + ". Unless your"
                        + " product rewords them or applies them itself, the benchmark tested nothing.")
                : Optional.empty();
    }
}
