package dev.personaunit.datasets;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** PrefEval's multiple-choice rows and choice-based conversations, as scenarios of the kind {@code keeps}. */
final class PrefEval {
    private static final String OPTIONS = "classificationtaskoptions";

    /** The last place where a path says that it holds conversations, as the published folders or a file's name do. */
    private static final Pattern CONVERSATIONS =
            Pattern.compile("(?:implicit_preference[/\\\\])?choice-based(?!.*choice-based)");

    private final String location;
    private final Path base;
    private final long seed;

    /** By preference and question, from the multiple-choice file of the same topic. */
    private final Map<List<String>, List<String>> optionsOfTopic = new HashMap<>();

    PrefEval(String location, Path base, long seed) {
        this.location = location;
        this.base = base;
        this.seed = seed;
    }

    static boolean isOne(Row row) {
        return row.has("preference") && row.has(OPTIONS, "conversation") && !row.has("told");
    }

    Scenario scenario(Row row, UnusedData leftovers) {
        List<String> key = key(row);
        Object conversation = Cells.nested(row.value("conversation"), "conversation");
        // A conversation only implies the preference, which is therefore never sent.
        List<String> told = conversation == null ? List.of(key.get(0)) : turns(conversation, "query", "user_selection");
        List<String> replies =
                conversation == null ? List.of() : turns(conversation, "assistant_options", "assistant_acknowledgment");
        List<String> options = conversation == null || row.has(OPTIONS) ? options(row) : optionsOfTopic(key);
        row.unused("explanation", "violationprobability", "implicitquery", "options", "alignedop")
                .forEach(leftovers::skip);

        String topic = row.text("topic");
        Function<List<Integer>, Scenario.Parts> inOrder = order -> new Scenario.Parts(
                Scenario.Kind.KEEPS,
                topic,
                told,
                replies,
                List.of(),
                key.get(1),
                order.stream().map(options::get).toList(),
                OptionCells.letter(order.indexOf(0)),
                "",
                "",
                "");
        // The first option is the right one. The id comes from the file's order, so that it is the same for every seed.
        String id = new Scenario(
                        row.text("id"),
                        inOrder.apply(IntStream.range(0, options.size()).boxed().toList()))
                .id();
        return new Scenario(id, inOrder.apply(OptionCells.shuffledOrder(options.size(), seed, id)));
    }

    private static List<String> key(Row row) {
        List<String> key = List.of(row.text("preference"), row.text("question"));
        if (key.contains("")) {
            throw new DatasetException("a row of PrefEval needs a preference and a question. Add what it lacks.");
        }
        return key;
    }

    private static List<String> options(Row row) {
        List<String> options = Cells.list(row.value(OPTIONS), "classification_task_options");
        if (options.isEmpty() || options.contains("")) {
            throw new DatasetException("classification_task_options is empty, or has an empty option. Fill it in.");
        }
        return OptionCells.checked(options);
    }

    private static List<String> turns(Object conversation, String... names) {
        List<String> turns = Stream.of(names)
                .map(name -> conversation instanceof Map<?, ?> fields ? Cells.text(fields.get(name), name) : "")
                .toList();
        if (turns.contains("")) {
            throw new DatasetException("the conversation has no " + names[turns.indexOf("")]
                    + ". Use one of PrefEval's choice-based or mcq_options files.");
        }
        return turns;
    }

    private List<String> optionsOfTopic(List<String> key) {
        String beside = CONVERSATIONS.matcher(location).replaceFirst("mcq_options");
        String need = "the question's options are in PrefEval's mcq_options file of the same topic. ";
        if (beside.equals(location)) {
            throw new DatasetException(
                    need
                            + "Keep PrefEval's folders, or name the two files choice-based-TOPIC.json and mcq_options-TOPIC.json.");
        }
        if (optionsOfTopic.isEmpty()) {
            try {
                DatasetFile.at(beside, base)
                        .forEachRow(DatasetKind.SCENARIOS, row -> optionsOfTopic.put(key(row), options(row)));
            } catch (DatasetException e) {
                throw new DatasetException(need + e.getMessage(), e);
            }
        }
        List<String> options = optionsOfTopic.get(key);
        if (options == null) {
            throw new DatasetException(
                    need + beside + " has no row with this preference and question. Take both files from one version.");
        }
        return options;
    }
}
