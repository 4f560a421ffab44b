package dev.personaunit.gate.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.personaunit.internal.AtomicFiles;
import dev.personaunit.internal.Text;
import dev.personaunit.metric.Outcome;
import dev.personaunit.metric.internal.EvaluationResult;
import dev.personaunit.metric.internal.ItemResult;
import dev.personaunit.metric.internal.Reply;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.zip.CRC32C;
import java.util.zip.Checksum;
import org.apache.commons.text.StringEscapeUtils;

/**
 * One evaluation's replies, as text that reads well in a diff. It is streamed, since it can be as large as the run.
 *
 * <pre>
 * item april
 *   baseline [A, right]
 *     | April comes after March.
 * </pre>
 *
 * Only an item's heading starts with a letter, so Git names the item above each hunk.
 */
record RepliesFile(Path path) {
    /** The first line, which the checksum leaves out. */
    static final String TITLE = "# PersonaUnit's approved replies. To change them, approve a run.";

    private static final String ITEM = "item ";
    private static final String LABEL = "  ";
    private static final String TEXT = "    |";
    private static final Pattern PLAIN_ID = Pattern.compile("[^\\s\"\\p{Z}]+");

    /** No two outcomes share a heading, whatever their ids hold. */
    static String heading(String id, int repeat, int repeats) {
        boolean plain = PLAIN_ID.matcher(id).matches() && Text.printable(id).equals(id);
        return ITEM
                + (plain ? id : '"' + StringEscapeUtils.escapeJava(id) + '"')
                + (repeats == 1 ? "" : " repeat " + (repeat + 1));
    }

    /** Writes the items that an approved run holds, by id, and returns the checksum. */
    <O extends Outcome> String write(EvaluationResult<O> result) {
        List<ItemResult<O>> items = result.items().stream()
                .filter(item -> item.errors().isEmpty())
                .sorted(Comparator.comparing(ItemResult::id))
                .toList();
        Checksum checksum = new CRC32C();
        AtomicFiles.write(path, out -> {
            out.write(TITLE + "\n");
            for (ItemResult<O> item : items) {
                for (O outcome : item.outcomes()) {
                    String block = block(
                            heading(
                                    item.id(),
                                    outcome.repeat(),
                                    result.conditions().repeats()),
                            result.scoring().view().replies(outcome));
                    checksum.update(block.getBytes(UTF_8));
                    out.write(block);
                }
            }
        });
        return hex(checksum);
    }

    /** The replies under these headings. Empty unless the file has this checksum. */
    Optional<Map<String, List<Reply>>> read(Set<String> headings, String checksum) {
        Map<String, List<String>> blocks = new HashMap<>();
        Consumer<String> collector = new Consumer<>() {
            private Optional<List<String>> block = Optional.empty();

            @Override
            public void accept(String line) {
                if (line.startsWith(ITEM)) {
                    block = Optional.of(line)
                            .filter(headings::contains)
                            .map(heading -> blocks.computeIfAbsent(heading, key -> new ArrayList<>()));
                } else if (!line.isEmpty()) {
                    block.ifPresent(lines -> lines.add(line));
                }
            }
        };
        if (!scan(collector, checksum)) {
            return Optional.empty();
        }
        Map<String, List<Reply>> replies = new HashMap<>();
        blocks.forEach((heading, lines) -> replies.put(heading, parse(lines)));
        return Optional.of(replies);
    }

    boolean has(String checksum) {
        return scan(line -> {}, checksum);
    }

    /** With the line ends that we write, whatever became of them on the way from CI. */
    void copyTo(RepliesFile target) {
        AtomicFiles.write(target.path, out -> {
            try (BufferedReader lines = open()) {
                for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                    out.append(line).append('\n');
                }
            }
        });
    }

    /** Whether we wrote it, and so may delete it. */
    boolean isOurs() {
        try (BufferedReader lines = open()) {
            return TITLE.equals(lines.readLine());
        } catch (IOException unreadable) {
            return false;
        }
    }

    private boolean scan(Consumer<String> reader, String expected) {
        Checksum checksum = new CRC32C();
        try (BufferedReader lines = open()) {
            lines.readLine();
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                checksum.update(line.getBytes(UTF_8));
                checksum.update('\n');
                reader.accept(line);
            }
        } catch (IOException unreadable) {
            return false;
        }
        return hex(checksum).equals(expected);
    }

    private BufferedReader open() throws IOException {
        return new BufferedReader(new InputStreamReader(Files.newInputStream(path), UTF_8));
    }

    private static String block(String heading, List<Reply> replies) {
        StringBuilder block = new StringBuilder("\n").append(heading).append('\n');
        for (Reply reply : replies) {
            block.append(LABEL).append(reply.label());
            block.append(reply.mark().isEmpty() ? "" : " [" + reply.mark() + "]")
                    .append('\n');
            reply.text()
                    .lines()
                    .forEach(line -> block.append(TEXT)
                            .append(line.isEmpty() ? "" : " ")
                            .append(line)
                            .append('\n'));
        }
        return block.toString();
    }

    private static List<Reply> parse(List<String> lines) {
        List<Reply> replies = new ArrayList<>();
        int start = 0;
        while (start < lines.size()) {
            String head = lines.get(start);
            List<String> body = lines.subList(start + 1, lines.size()).stream()
                    .takeWhile(line -> line.startsWith(TEXT))
                    .toList();
            String text = body.stream()
                    .map(line -> line.substring(Math.min(line.length(), TEXT.length() + 1)))
                    .collect(Collectors.joining("\n"));
            int mark = head.indexOf('[');
            replies.add(
                    mark < 0 || !head.endsWith("]")
                            ? new Reply(head, "", text)
                            : new Reply(head.substring(0, mark), head.substring(mark + 1, head.length() - 1), text));
            start += 1 + body.size();
        }
        return replies;
    }

    private static String hex(Checksum checksum) {
        return HexFormat.of().toHexDigits((int) checksum.getValue());
    }
}
