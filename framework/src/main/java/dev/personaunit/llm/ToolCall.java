package dev.personaunit.llm;

import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A tool that a product's model asked for on its way to a reply, as a {@link RecordingEndpoint} saw it. */
public final class ToolCall {
    private final String name;
    private final String arguments;
    private final @Nullable String result;

    private ToolCall(String name, String arguments, @Nullable String result) {
        this.name = Objects.requireNonNull(name, "name");
        this.arguments = Objects.requireNonNull(arguments, "arguments");
        this.result = result;
    }

    /** A call whose result the model was not sent. */
    public static ToolCall of(String name, String arguments) {
        return new ToolCall(name, arguments, null);
    }

    /** The same call with its result. */
    public ToolCall withResult(String result) {
        return new ToolCall(name, arguments, Objects.requireNonNull(result, "result"));
    }

    /** The tool's name. */
    public String name() {
        return name;
    }

    /** The arguments as the model wrote them, usually JSON. */
    public String arguments() {
        return arguments;
    }

    /** What the product sent back to the model. Empty if it sent nothing. */
    public Optional<String> result() {
        return Optional.ofNullable(result);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ToolCall that
                && name.equals(that.name)
                && arguments.equals(that.arguments)
                && Objects.equals(result, that.result);
    }

    @Override
    public int hashCode() {
        return Objects.hash(name, arguments, result);
    }

    @Override
    public String toString() {
        return name + "(" + arguments + ")";
    }
}
