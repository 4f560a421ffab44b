package dev.personaunit.llm.internal.provider;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** A parameter that some models refuse, and how to do without it. */
enum RejectedParameter {
    NO_TEMPERATURE("temperature", "rejects temperature, so it answers at its own default"),
    OTHER_CAP_NAME("max_(completion_)?tokens", "takes the output cap under its other name"),
    NO_SEED("\\bseed\\b", "rejects seed, so none is sent"),
    NO_SCHEMA(
            "response_?(format|mime_?type|json_?schema)|json[_ ](schema|mode)|output_(config|format)|structured.output",
            "rejects structured output, so only the prompt asks for JSON");

    /** Tells a parameter that is not taken from a value that is out of range, which the user must hear of. */
    private static final Pattern NOT_TAKEN = Pattern.compile("(?i)unsupported|n[o']t (be )?support|unrecognized|unknown"
            + "|not (permitted|allowed|available|enabled)|deprecated|may only|only .{0,40}(allowed|supported)");

    private final Pattern parameter;
    final String consequence;

    RejectedParameter(String parameter, String consequence) {
        this.parameter = Pattern.compile(parameter, Pattern.CASE_INSENSITIVE);
        this.consequence = consequence;
    }

    /** The quirk that an error reveals in a request with these parameters. */
    static Optional<RejectedParameter> revealedBy(ApiError error, Parameters sent) {
        if (error.status() != 400 && error.status() != 422 && error.status() != 501) {
            return Optional.empty();
        }
        String words = error.message() + " " + error.parameter() + " " + String.join(" ", error.codes());
        return Arrays.stream(values())
                .filter(quirk ->
                        quirk.concerns(sent) && quirk.parameter.matcher(words).find())
                .filter(quirk -> quirk == NO_SCHEMA || NOT_TAKEN.matcher(words).find())
                .findFirst();
    }

    private boolean concerns(Parameters sent) {
        return switch (this) {
            case NO_TEMPERATURE -> sent.temperature() != null;
            case OTHER_CAP_NAME -> sent.maxTokens() != null && !sent.otherCapName();
            case NO_SEED -> sent.seed() != null;
            case NO_SCHEMA -> sent.structuredOutput();
        };
    }

    /** The names, as in a suite file, of the parameters that are wanted and not sent. */
    static List<String> dropped(Parameters wanted, Parameters sent, boolean hasSchema) {
        List<String> names = new ArrayList<>();
        if (wanted.temperature() != null && sent.temperature() == null) {
            names.add("temperature");
        }
        if (wanted.seed() != null && sent.seed() == null) {
            names.add("seed");
        }
        if (hasSchema && wanted.structuredOutput() && !sent.structuredOutput()) {
            names.add("structuredOutput");
        }
        return names;
    }

    static Parameters adapt(Parameters wanted, Set<RejectedParameter> quirks, boolean hasSchema) {
        return new Parameters(
                quirks.contains(NO_TEMPERATURE) ? null : wanted.temperature(),
                wanted.maxTokens(),
                quirks.contains(NO_SEED) ? null : wanted.seed(),
                hasSchema && wanted.structuredOutput() && !quirks.contains(NO_SCHEMA),
                quirks.contains(OTHER_CAP_NAME));
    }
}
