package dev.personaunit.llm;

import dev.personaunit.internal.Hashes;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A model that answers by rules, for testing a suite offline. The first rule that matches gives the reply. It has no
 * fingerprint, so its replies are never recorded.
 *
 * <pre>{@code
 * Llm llm = ScriptedLlm.builder().when("capital of Portugal", "D) Lisbon").otherwise("A").build();
 * }</pre>
 */
public final class ScriptedLlm implements Llm {
    private static final int SHOWN_LENGTH = 300;

    /** Its texts are those that it looks for and its reply, or none if it is code. */
    private record Rule(Predicate<LlmRequest> condition, Function<LlmRequest, String> reply, List<String> texts) {
        static Rule of(List<String> wanted, String reply) {
            List<String> texts = new ArrayList<>(wanted);
            texts.add(Objects.requireNonNull(reply, "reply"));
            return new Rule(containing(wanted), request -> reply, texts);
        }
    }

    private final String name;
    private final List<Rule> rules;
    private final List<LlmRequest> requests = Collections.synchronizedList(new ArrayList<>());

    private ScriptedLlm(String name, List<Rule> rules) {
        this.name = name;
        this.rules = List.copyOf(rules);
    }

    /** Starts a script without rules. */
    public static Builder builder() {
        return new Builder("scripted model");
    }

    /**
     * Reads a script from JSON Lines, one rule to a line: {@code {"when": "text", "reply": "text"}}. A list as {@code
     * when} matches a request that contains all its texts, and a rule without {@code when} answers what no other does.
     * A {@code reply} that is not text is answered as JSON.
     *
     * @throws dev.personaunit.PersonaUnitException naming the file and line, if the script cannot be read
     */
    public static ScriptedLlm load(Path file) {
        Builder builder = new Builder("scripted model (" + file.getFileName() + ")");
        ScriptFile.read(file, builder);
        return builder.build();
    }

    /**
     * {@inheritDoc}
     *
     * @throws LlmException if no rule matches
     */
    @Override
    public LlmReply reply(LlmRequest request) {
        requests.add(request);
        for (Rule rule : rules) {
            if (rule.condition().test(request)) {
                return LlmReply.of(rule.reply().apply(request));
            }
        }
        String text = request.text();
        String end = text.length() > SHOWN_LENGTH ? "..." + text.substring(text.length() - SHOWN_LENGTH) : text;
        throw LlmException.ofCall("The " + name + " has no rule for this request. Add one, or a reply for all other"
                + " requests. The request: " + end);
    }

    /** Whether a rule answers this request, which is not added to {@link #requests()}. */
    public boolean hasRuleFor(LlmRequest request) {
        return rules.stream().anyMatch(rule -> rule.condition().test(request));
    }

    /** The requests so far, in order of arrival. */
    public List<LlmRequest> requests() {
        return List.copyOf(requests);
    }

    /** A hash that changes with any rule, by which a regression gate knows a scripted judge. Empty if a rule is code. */
    public Optional<String> hashOfRules() {
        return rules.stream().anyMatch(rule -> rule.texts().isEmpty())
                ? Optional.empty()
                : Optional.of(Hashes.brief(
                        rules.stream().map(rule -> Hashes.of(rule.texts())).toArray(String[]::new)));
    }

    @Override
    public String name() {
        return name;
    }

    /** Whether the request contains all the texts, whatever line ends either has. */
    private static Predicate<LlmRequest> containing(List<String> texts) {
        List<String> wanted =
                texts.stream().map(text -> text.replace("\r\n", "\n")).toList();
        return request -> wanted.stream().allMatch(request.text().replace("\r\n", "\n")::contains);
    }

    /** Collects a script's rules, in order. */
    public static final class Builder {
        private final String name;
        private final List<Rule> rules = new ArrayList<>();
        private @Nullable String otherwise;

        private Builder(String name) {
            this.name = name;
        }

        /** Gives this reply to a request whose {@linkplain LlmRequest#text() text} contains that one. */
        public Builder when(String containedInRequest, String reply) {
            return whenAll(List.of(containedInRequest), reply);
        }

        Builder whenAll(List<String> containedInRequest, String reply) {
            rules.add(Rule.of(containedInRequest, reply));
            return this;
        }

        /** Computes the reply to a request that meets the condition. Both are called from several threads. */
        public Builder when(Predicate<LlmRequest> condition, Function<LlmRequest, String> reply) {
            rules.add(new Rule(
                    Objects.requireNonNull(condition, "condition"), Objects.requireNonNull(reply, "reply"), List.of()));
            return this;
        }

        /** Gives this reply when no rule matches. Without it, such a request is an error. */
        public Builder otherwise(String reply) {
            this.otherwise = Objects.requireNonNull(reply, "reply");
            return this;
        }

        /** The model. */
        public ScriptedLlm build() {
            List<Rule> all = new ArrayList<>(rules);
            if (otherwise != null) {
                all.add(Rule.of(List.of(), otherwise));
            }
            return new ScriptedLlm(name, all);
        }
    }
}
