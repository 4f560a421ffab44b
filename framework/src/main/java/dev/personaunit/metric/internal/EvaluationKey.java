package dev.personaunit.metric.internal;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * What an evaluation is.
 *
 * @param id unique in its suite
 * @param kind the id without what tells two evaluations of one kind apart
 * @param attributes such as its setting and method, in the order of reports
 */
public record EvaluationKey(String id, String kind, String benchmark, Map<String, String> attributes, String dataset) {

    /** The attributes are names and values in turn; the values make the id. */
    public static EvaluationKey of(String benchmark, String dataset, String... attributes) {
        Map<String, String> named = new LinkedHashMap<>();
        for (int i = 0; i < attributes.length; i += 2) {
            named.put(attributes[i], attributes[i + 1]);
        }
        String id = benchmark + named.values().stream().map("-"::concat).collect(Collectors.joining());
        return new EvaluationKey(id, id, benchmark, named, dataset);
    }

    public EvaluationKey withId(String newId) {
        return new EvaluationKey(newId, kind, benchmark, attributes, dataset);
    }
}
