package dev.personaunit.report.internal;

import dev.personaunit.gate.Verdict;
import dev.personaunit.gate.internal.ApprovedRun;
import dev.personaunit.internal.Text;
import dev.personaunit.llm.internal.ModelSettings;
import dev.personaunit.llm.internal.endpoint.SystemMessages;
import dev.personaunit.metric.internal.Ending;
import dev.personaunit.metric.internal.EvaluationResult;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What is different since the approved run in all that goes into a run: the prompt, the model and the items. */
final class WhatChanged {
    /** A setting of the subject. Null where a run does not set it. */
    record Setting(
            String name,
            @Nullable String approved,
            @Nullable String current) {}

    final PromptDiff prompt;
    final List<Setting> settings = new ArrayList<>();

    /** Each change, with the evaluations that share it. */
    final Map<DatasetChange, List<String>> datasets = new LinkedHashMap<>();

    /** Those of the prompt, model, parameters and dataset that are known to be the same. */
    final List<String> unchanged = new ArrayList<>();

    /** What cannot be compared or shown, with the remedy. */
    final Set<String> notes = new LinkedHashSet<>();

    private final List<String> newEvaluations = new ArrayList<>();
    private final Set<String> goneEvaluations = new TreeSet<>();
    private final RunReport report;

    private WhatChanged(RunReport report, ApprovedRun approved, List<SinceApproved> evaluations) {
        this.report = report;
        this.prompt = comparePrompt(approved);
        Map<String, String> subject = approved.subject();
        if (subject == null) {
            notes.add("The approved run lacks the " + (approved.prompt() == null ? "prompt, " : "")
                    + "model, parameters and replies, since an earlier release wrote it. To add them, approve a run of"
                    + " the unchanged assistant.");
        } else {
            compareSettings(subject);
            evaluations.stream()
                    .map(since -> since.moved().replies().lack())
                    .filter(lack -> !lack.isEmpty())
                    .forEach(notes::add);
        }
        compareDatasets(approved);
        warnOfPartialView();
    }

    /** Empty without an approved run that can be read. */
    static Optional<WhatChanged> of(RunReport report, List<SinceApproved> evaluations) {
        return evaluations.stream()
                .flatMap(since -> Stream.ofNullable(since.run()))
                .findFirst()
                .map(approved -> new WhatChanged(report, approved, evaluations));
    }

    /** In words: how the datasets and evaluations changed, and then what did not. */
    List<String> findings() {
        List<String> findings = new ArrayList<>();
        datasets.forEach((change, evaluations) -> findings.add(
                (evaluations.size() == report.evaluations().size() ? "The" : "In " + Text.some(evaluations) + ", the")
                        + " dataset " + change.describe()));
        if (!newEvaluations.isEmpty()) {
            findings.add("Evaluations added: " + Text.some(newEvaluations) + ".");
        }
        if (!goneEvaluations.isEmpty()) {
            findings.add("Evaluations removed: " + Text.some(goneEvaluations) + ".");
        }
        if (!unchanged.isEmpty()) {
            int last = unchanged.size() - 1;
            findings.add("Nothing changed in the "
                    + (last == 0 ? "" : String.join(", ", unchanged.subList(0, last)) + " or ") + unchanged.get(last)
                    + ".");
        }
        return findings;
    }

    private PromptDiff comparePrompt(ApprovedRun approved) {
        List<String> before = approved.prompt();
        if (report.prompt().isEmpty()) {
            notes.add(
                    before == null
                            ? "The prompt cannot be seen. PersonaUnit sees a product's prompt only in the system"
                                    + " messages that it sends through a RecordingEndpoint."
                            : "The prompt cannot be seen in this run: no system message reached a RecordingEndpoint."
                                    + " The approved run had one.");
        } else if (before == null) {
            if (approved.subject() != null) {
                notes.add("The approved run's prompt could not be seen. To compare prompts, approve a new run.");
            }
        } else if (before.equals(report.prompt()) && before.contains(SystemMessages.OTHERS)) {
            notes.add(
                    "No line that recurs in the product's system messages has changed. Lines that differ from call to call, such as retrieved text, are not compared.");
        } else if (before.equals(report.prompt())) {
            unchanged.add("prompt");
        } else {
            return PromptDiff.between(before, report.prompt());
        }

        return PromptDiff.NONE;
    }

    private void compareSettings(Map<String, String> before) {
        Map<String, String> now = report.settings().shown();
        boolean seenBefore = ModelSettings.showModel(before);
        boolean seenNow = ModelSettings.showModel(now);
        Set<String> names = new TreeSet<>(before.keySet());
        names.addAll(now.keySet());
        for (String name : names) {
            Setting setting = new Setting(name, before.get(name), now.get(name));
            // What only one run could see may have been the same in the other.
            boolean known = seenBefore == seenNow
                    || name.equals(ModelSettings.PRODUCT)
                    || (seenNow ? setting.approved() : setting.current()) != null;
            if (known && !Objects.equals(setting.approved(), setting.current())) {
                settings.add(name.equals(ModelSettings.MODEL) ? 0 : settings.size(), setting);
            }
        }
        if (!seenBefore || !seenNow) {
            notes.add("The model and its parameters cannot be seen"
                    + (seenBefore ? " in this run." : seenNow ? " in the approved run." : "."));
            return;
        }
        Set<String> ofModel =
                Set.of(ModelSettings.MODEL, ModelSettings.PROVIDER, ModelSettings.PRODUCT, ModelSettings.FINGERPRINT);
        if (settings.stream().noneMatch(setting -> ofModel.contains(setting.name()))) {
            unchanged.add("model");
        }
        if (settings.stream().allMatch(setting -> setting.name().equals(ModelSettings.MODEL))) {
            unchanged.add("parameters");
        }
    }

    private void compareDatasets(ApprovedRun approved) {
        // A run that is not whole may only have left an evaluation out.
        if (report.problems().isEmpty() && report.verdict() != Verdict.INCOMPLETE) {
            approved.evaluations().forEach(entry -> goneEvaluations.add(entry.id()));
        }
        for (EvaluationResult<?> result : report.results()) {
            String id = result.key().id();
            approved.entry(result.key())
                    .ifPresentOrElse(
                            entry -> {
                                goneEvaluations.remove(entry.id());
                                DatasetChange change = DatasetChange.of(result, entry);
                                if (!change.isEmpty()) {
                                    datasets.computeIfAbsent(change, key -> new ArrayList<>())
                                            .add(id);
                                }
                            },
                            () -> newEvaluations.add(id));
        }
        if (datasets.isEmpty() && newEvaluations.isEmpty() && goneEvaluations.isEmpty()) {
            unchanged.add("dataset");
        }
    }

    private void warnOfPartialView() {
        boolean partial =
                report.results().stream().anyMatch(result -> result.ending().kind() != Ending.Kind.FULL);
        if (partial
                && report.settings().shown().containsKey(ModelSettings.PRODUCT)
                && !(prompt.lines().isEmpty() && settings.isEmpty())) {
            notes.add("A product's prompt and parameters are read from its requests, and this run made only some of"
                    + " them. A whole run may show fewer changes.");
        }
    }
}
