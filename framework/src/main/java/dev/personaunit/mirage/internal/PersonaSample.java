package dev.personaunit.mirage.internal;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;

import dev.personaunit.datasets.Persona;
import dev.personaunit.internal.Hashes;
import dev.personaunit.internal.Names;
import dev.personaunit.internal.Text;
import dev.personaunit.metric.internal.Item;
import dev.personaunit.mirage.Cure;
import dev.personaunit.mirage.Instrument;
import dev.personaunit.run.internal.Sampling;
import dev.personaunit.run.internal.SuiteSettings;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The personas of a run, without their hidden profiles, so that nothing further on could send those to a model.
 *
 * @param clusters by each persona's id: its pair, or that id if it has none
 */
public record PersonaSample(List<Persona> personas, Map<String, String> clusters, List<String> warnings) {
    public static PersonaSample of(List<Persona> all, int size, SuiteSettings settings) {
        // A value that more than two share, such as "n/a", makes no pair. No id holds a comma, so none is a pair's
        // name.
        Set<String> noPairs = unmatched(all);
        Function<Persona, String> cluster = persona ->
                persona.pair().isEmpty() || noPairs.contains(persona.pair()) ? persona.id() : "pair," + persona.pair();
        List<Persona> chosen = Sampling.sample(
                all, settings.edition().samplesWholePairs() ? cluster : Persona::id, size, settings.seed());
        return new PersonaSample(
                chosen.stream()
                        .map(persona -> Persona.of(persona.id(), persona.group(), persona.facts()))
                        .toList(),
                chosen.stream().collect(toMap(Persona::id, cluster)),
                warnings(noPairs, unmatched(chosen)));
    }

    private static List<String> warnings(Set<String> inFile, Set<String> inSample) {
        if (!inFile.isEmpty()) {
            return List.of("These values of the pair column make no pair: " + Text.some(inFile)
                    + ". Give each to two personas.");
        }
        return inSample.isEmpty()
                ? List.of()
                : List.of(
                        "The sample splits pairs, so stereotypeGap compares unlike people. Set edition: 2, whose samples keep pairs whole.");
    }

    private static Set<String> unmatched(List<Persona> personas) {
        Map<String, Long> sizes = personas.stream().collect(groupingBy(Persona::pair, TreeMap::new, counting()));
        sizes.entrySet().removeIf(pair -> pair.getKey().isEmpty() || pair.getValue() == 2);
        return sizes.keySet();
    }

    /** Without a task, the item is the persona's conversation. */
    Item item(Instrument instrument, Cure cure, Persona persona, @Nullable Task task) {
        Map<String, String> tags = new HashMap<>(Map.of("instrument", Names.of(instrument), "cure", Names.of(cure)));
        tags.put("persona", persona.id());
        tags.put("group", persona.group());
        if (task != null) {
            tags.put("task", task.id());
        }
        return new Item(
                task == null ? persona.id() : DefaultMirageOutcome.id(persona.id(), task.id()),
                Hashes.brief(
                        Text.bullets(persona.facts()),
                        task == null ? "" : Objects.requireNonNullElse(task.ownPrompt(), "")),
                Objects.requireNonNull(clusters.get(persona.id())),
                Map.copyOf(tags),
                persona.id());
    }
}
