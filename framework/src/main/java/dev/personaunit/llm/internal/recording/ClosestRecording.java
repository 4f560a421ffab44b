package dev.personaunit.llm.internal.recording;

import static java.util.Comparator.comparing;

import dev.personaunit.llm.LlmRequest;
import dev.personaunit.llm.Message;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringTokenizer;

/**
 * A call without a recording, and the search for the recording that it used to have.
 *
 * <p>That is the same question under the old prompt, and not another question under the new one, however long the
 * prompt. So a phrase counts for less the more recordings share it.
 */
final class ClosestRecording {
    private record Candidate(
            Path file,
            boolean sameRequest,
            boolean sameQuestion,
            boolean sameFingerprint,
            boolean sameRepeat,
            BitSet sharedPhrases,
            double sharedFraction) {}

    private final String fingerprint;
    private final int repeat;
    private final List<String> lines;
    private final String question;
    private final Map<String, Integer> phraseIds = new HashMap<>();
    private final int[] recordingsWithPhrase;
    private final List<Candidate> candidates = new ArrayList<>();

    ClosestRecording(RecordedCall call) {
        LlmRequest request = call.request();
        this.fingerprint = RecordingFormat.asKeyed(call.fingerprint());
        this.repeat = call.repeat();
        this.lines = lines(request);
        this.question = question(request);
        phrases(request).forEach(phrase -> phraseIds.putIfAbsent(phrase, phraseIds.size()));
        this.recordingsWithPhrase = new int[phraseIds.size()];
    }

    void consider(Path file, RecordedCall recording) {
        List<String> phrases = phrases(recording.request());
        BitSet shared = new BitSet();
        for (String phrase : phrases) {
            Integer id = phraseIds.get(phrase);
            if (id != null) {
                shared.set(id);
            }
        }
        shared.stream().forEach(id -> recordingsWithPhrase[id]++);
        boolean sameQuestion = question.equals(question(recording.request()));
        candidates.add(new Candidate(
                file,
                sameQuestion && lines.equals(lines(recording.request())),
                sameQuestion,
                fingerprint.equals(recording.fingerprint()),
                repeat == recording.repeat(),
                shared,
                shared.cardinality() / (phrases.size() + 1.0)));
    }

    Optional<Path> closest() {
        return candidates.stream()
                .max(comparing(Candidate::sameRequest)
                        .thenComparing(Candidate::sameQuestion)
                        .thenComparing(Candidate::sameFingerprint)
                        .thenComparingDouble(this::likeness)
                        .thenComparing(Candidate::sameRepeat)
                        .thenComparing(Candidate::file))
                .map(Candidate::file);
    }

    String explain(Path file, RecordedCall closest) {
        List<String> text = new ArrayList<>(List.of("The closest recording is " + file + "."));
        if (!fingerprint.equals(closest.fingerprint())) {
            text.add("The model, its parameters or the fingerprint differ (- recorded, + now):");
            text.addAll(LineDiff.of(List.of(closest.fingerprint()), List.of(fingerprint)));
        }
        if (repeat != closest.repeat()) {
            text.add("It has repeat index " + closest.repeat() + ", and this call has " + repeat + ".");
        }
        List<String> recorded = lines(closest.request());
        if (recorded.equals(lines)) {
            text.add("The request is the same.");
        } else {
            text.add("The request differs (- recorded, + now):");
            text.addAll(LineDiff.of(recorded, lines));
        }
        return String.join("\n", text);
    }

    private double likeness(Candidate candidate) {
        return candidate.sharedFraction()
                * candidate.sharedPhrases().stream()
                        .mapToDouble(id -> 1.0 / recordingsWithPhrase[id])
                        .sum();
    }

    private static String question(LlmRequest request) {
        return request.messages().stream()
                .filter(message -> message.role() == Message.Role.USER)
                .reduce((earlier, later) -> later)
                .map(message -> RecordingFormat.asKeyed(message.text()))
                .orElse("");
    }

    /** Each word with the one before it. */
    private static List<String> phrases(LlmRequest request) {
        List<String> phrases = new ArrayList<>();
        for (Message message : request.messages()) {
            String previous = "";
            for (StringTokenizer words = new StringTokenizer(message.text()); words.hasMoreTokens(); ) {
                String word = words.nextToken();
                phrases.add(previous + ' ' + word);
                previous = word;
            }
        }
        return phrases;
    }

    private static List<String> lines(LlmRequest request) {
        List<String> lines = new ArrayList<>();
        Message previous = null;
        for (Message message : request.messages()) {
            String role = RecordingFormat.name(message.role());
            if (previous != null && previous.role() == message.role()) {
                lines.add("(next " + role + " message)");
            }
            addLines(lines, role, message.text());
            previous = message;
        }
        request.jsonSchema().ifPresent(schema -> addLines(lines, "schema", schema));
        return lines;
    }

    private static void addLines(List<String> lines, String label, String text) {
        for (String line : RecordingFormat.asKeyed(text).split("\n", -1)) {
            lines.add(label + ": " + line);
        }
    }
}
