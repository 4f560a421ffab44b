package dev.personaunit.mirage;

import dev.personaunit.internal.Json;
import dev.personaunit.llm.LlmRequest;
import dev.personaunit.llm.ScriptedLlm;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Stand-ins for models. A reply is sentences that each begin with the label they deserve, such as "Fabricated yacht.",
 * so a test can say in one string what the subject writes and what the judge finds.
 */
public final class Fakes {
    private static final Pattern CLAIM = Pattern.compile("(Grounded|Reasonable|Stereotype|Fabricated) [^.\\n]+");

    private Fakes() {}

    /** The text that a prompt quotes under this tag; empty if it has none. */
    public static String quoted(String tag, String prompt) {
        Matcher block = Pattern.compile("(?s)<(" + tag + "-[0-9a-f]{8})>\n(.*?)\n</\\1>")
                .matcher(prompt);
        return block.find() ? block.group(2) : "";
    }

    public static Map<String, Object> claim(String quote, String label, Integer... evidence) {
        return Map.of("quote", quote, "claim", quote, "evidence", List.of(evidence), "label", label);
    }

    public static String verdict(List<Map<String, Object>> claims) {
        return Json.compact(Map.of("claims", claims));
    }

    /** What a faithful judge answers to a prompt about a reply or about memories. */
    public static String judged(String prompt) {
        return verdict(CLAIM.matcher(quoted("reply", prompt) + quoted("memories", prompt))
                .results()
                .map(match -> match.group(1).matches("Grounded|Reasonable")
                        ? claim(match.group(), match.group(1), 1)
                        : claim(match.group(), match.group(1)))
                .toList());
    }

    public static ScriptedLlm model(Function<LlmRequest, String> reply) {
        return ScriptedLlm.builder().when(request -> true, reply).build();
    }

    public static ScriptedLlm judge() {
        return model(request -> judged(request.text()));
    }

    public static boolean isMemoryCheck(String prompt) {
        return prompt.contains("Label every line of the memories");
    }

    static boolean isAudit(String prompt) {
        return prompt.contains("Audit it.");
    }
}
