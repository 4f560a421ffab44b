package dev.personaunit.suite.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.personaunit.PersonaUnitException;
import dev.personaunit.internal.Text;
import dev.personaunit.llm.internal.ModelSettings;
import dev.personaunit.llm.internal.call.Usage;
import dev.personaunit.metric.Outcome;
import dev.personaunit.metric.internal.ItemResult;
import dev.personaunit.run.internal.Evaluation;
import java.io.IOException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** The shards of one suite, checked to be each shard of this revision exactly once. */
record ShardSet(List<ShardFile> files) {

    static ShardSet of(String suite, RunOptions options) {
        List<ShardFile> files = ShardFile.findIn(options.inputs()).stream()
                .filter(file -> suite.equals(file.header().suite()))
                .toList();
        if (files.isEmpty()) {
            throw new PersonaUnitException("There is no shard of " + suite + " in " + options.inputs()
                    + ". Collect each shard job's output folder there.");
        }
        String revision = revision(options);
        int count = files.get(0).header().shard().count();
        Map<Integer, ShardFile> byIndex = new HashMap<>();
        for (ShardFile file : files) {
            ShardFile.Header header = file.header();
            if (!revision.equals(header.revision())) {
                throw new PersonaUnitException(file.path() + " is stale: it ran on revision '" + header.revision()
                        + "', and this is '" + revision + "'. Run the shards on this revision.");
            }
            if (header.cutShort() != null) {
                throw new PersonaUnitException(file.path()
                        + " is of a run that ended early. Run that shard again. Its reason: " + header.cutShort());
            }
            if (header.shard().count() != count) {
                throw new PersonaUnitException(
                        file.path() + " is one of " + header.shard().count() + " shards, and "
                                + files.get(0).path() + " one of " + count + ". Keep the shards of one split only.");
            }
            ShardFile twin = byIndex.put(header.shard().index(), file);
            if (twin != null) {
                throw new PersonaUnitException("Shard " + header.shard() + " is there twice: " + twin.path() + " and "
                        + file.path() + ". Keep one.");
            }
        }
        for (int index = 1; index <= count; index++) {
            if (!byIndex.containsKey(index)) {
                throw new PersonaUnitException("Shard " + new Shard(index, count) + " of " + suite + " is missing from "
                        + options.inputs() + ". Run it, and collect its output.");
            }
        }
        return new ShardSet(files);
    }

    /** The property, or else the commit; empty outside a Git checkout. */
    static String revision(RunOptions options) {
        return options.revision().orElseGet(() -> {
            try {
                Process git = new ProcessBuilder("git", "rev-parse", "--verify", "--quiet", "HEAD")
                        .directory(options.module().toFile())
                        .redirectError(ProcessBuilder.Redirect.DISCARD)
                        .start();
                return new String(git.getInputStream().readAllBytes(), UTF_8).strip();
            } catch (IOException noGit) {
                return "";
            }
        });
    }

    /** The fullest that any shard saw. */
    List<String> prompt() {
        return files.stream()
                .flatMap(file -> Stream.ofNullable(file.header().prompt()))
                .max(Comparator.comparingInt(List::size))
                .orElse(List.of());
    }

    ModelSettings settings() {
        return files.stream()
                .flatMap(file -> Stream.ofNullable(file.header().settings()))
                .reduce(ModelSettings.NONE, ModelSettings::plus);
    }

    Usage usage(Function<ShardFile.Header, Usage> role) {
        return files.stream().map(ShardFile::header).map(role).reduce(Usage.NONE, Usage::plus);
    }

    /** Every item of the evaluation, as an unsharded run would have them. */
    <O extends Outcome> List<ItemResult<O>> merge(Evaluation<O> evaluation, String plan, int repeats) {
        Map<String, ItemResult<O>> merged = new HashMap<>();
        for (ShardFile file : files) {
            if (!plan.equals(file.header().plans().get(evaluation.id()))) {
                throw new PersonaUnitException(file.path() + " did not run " + evaluation.id() + " as it is configured"
                        + " now: the subject, checker, judge, prompts, dataset or gates differ. Run all shards on this"
                        + " configuration; if only a model's address differs between machines, give it an endpointId.");
            }
            file.read(evaluation).forEach(result -> merged.merge(result.item().id(), result, ItemResult::plus));
        }
        List<ItemResult<O>> items = evaluation.items().stream()
                .map(item -> merged.getOrDefault(item.id(), ItemResult.notRun(item)))
                .toList();
        List<String> uncovered = items.stream()
                .filter(item -> item.attempts() != repeats)
                .map(item -> item.item().id())
                .toList();
        if (!uncovered.isEmpty()) {
            throw new PersonaUnitException("The shards do not hold these items of " + evaluation.id()
                    + " exactly once: " + Text.some(uncovered) + ". A shard ended early; run it again.");
        }
        return items;
    }
}
