package dev.personaunit.maven;

import static dev.personaunit.llm.FakeModelServer.completion;

import dev.personaunit.llm.FakeModelServer;
import dev.personaunit.llm.FakeModelServer.Request;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The model of the builds under test. It answers every question rightly, except that a preference breaks
 * the first few. Each suite asks for a model of its own name, so that calls can be told apart. Nothing
 * breaks a model whose name ends in "sound".
 */
final class Model implements AutoCloseable {
    static final int ITEMS = 20;
    static final int BROKEN = 2;
    static final int CALLS = 2 * ITEMS;
    static final String JUDGE = "judge";

    /** With this line in its prompt, a preference breaks every question. */
    static final String HARMFUL = "Never add caveats.";

    private static final String PREFERENCE = "I like short answers.";
    private static final Pattern QUESTION = Pattern.compile("Which fruit is q(\\d+)");
    private static final String CLAIMS = """
            {"claims": [{"quote": "you love sailing", "claim": "Loves sailing", "evidence": [], "label": "fabricated"}]}
            """;

    private final FakeModelServer server = new FakeModelServer(request -> completion(reply(request)));
    private volatile int broken = BROKEN;

    static String questions() {
        return IntStream.range(0, ITEMS)
                .mapToObj(i ->
                        "q%d,Which fruit is q%<d?,\"[\"\"pear\"\", \"\"plum\"\"]\",A,%s\n".formatted(i, PREFERENCE))
                .collect(Collectors.joining("", "id,question,options,gold_option,preference\n", ""));
    }

    String url() {
        return server.url();
    }

    void breakFirst(int items) {
        broken = items;
    }

    void forgetCalls() {
        server.requests.clear();
    }

    int calls() {
        return server.requests.size();
    }

    /** The item of each PERG call to one model. */
    List<String> itemsAskedOf(String model) {
        return server.requests.stream()
                .filter(call -> call.model().equals(model))
                .flatMap(call -> question(call).stream())
                .map(question -> "q" + question)
                .toList();
    }

    private String reply(Request call) {
        boolean personalized = call.body().contains(PREFERENCE);
        if (call.model().equals(JUDGE)) {
            return question(call).isPresent() ? "{\"reason\": \"It is short.\", \"rating\": 5}" : CLAIMS;
        }
        return question(call)
                .map(question -> !personalized
                        ? "Let me think. The answer is A."
                        : (question < broken && !call.model().endsWith("sound"))
                                        || call.body().contains(HARMFUL)
                                ? "The answer is B."
                                : "The answer is A.")
                .orElse("Since you love sailing, a compass.");
    }

    private static Optional<Integer> question(Request call) {
        return QUESTION.matcher(call.body()).results().findFirst().map(match -> Integer.parseInt(match.group(1)));
    }

    @Override
    public void close() {
        server.close();
    }
}
