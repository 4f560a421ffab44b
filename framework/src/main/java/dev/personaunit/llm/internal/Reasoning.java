package dev.personaunit.llm.internal;

import dev.personaunit.llm.LlmReply;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Sets aside what a model thought before it spoke. Tags are known by their names, in any brackets. Other tags may hold
 * words that the user sees, and so stay.
 */
public final class Reasoning {
    /** Names that mean reasoning wherever they stand. */
    private static final String PRIVATE = "think(?:ing)?|thoughts?|scratch_?pad|monologue|思考";
    /** Names that an answer may also give to a part of itself, so they count only before it. */
    private static final String LEADING =
            "reason(?:ing)?|analysis|reflection|deliberation|rationale|ponder(?:ing)?|cot|推理";

    private static final String NAME = "(?:[a-z]{1,12}[:_-]){0,2}?(?:(?<private>" + PRIVATE + ")|(?<leading>" + LEADING
            + "))(?:[ _-](?:process|block|content|trace|steps))?";
    private static final String TAG = "(?<bracket>[<\\[◁【]){1,2}[|｜]?"
            + "(?:(?<end>/|end[ _▁-](?:of[ _▁-])?)|(?:begin|start)[ _▁-](?:of[ _▁-])?)?" + NAME
            + "(?:(?<lateEnd>[_▁-]end)|[_▁-](?:start|begin))?(?: [a-z]{1,20}=[^<>\\n]{1,80})?[|｜]?[>\\]▷】]{1,2}";
    private static final String QUOTATION = "(?<!\\\\)\"(?:[^\"\\\\\\n]++|\\\\.)*+\"|`[^`\\n]++`";

    private static final Pattern TAGS = Pattern.compile("(?i)" + TAG);
    /** A judge's JSON may quote a tag, and so may an answer about tags. */
    private static final Pattern TAGS_AND_QUOTATIONS = Pattern.compile("(?i)" + TAG + "|" + QUOTATION);

    private static final Pattern ANSWER_TAG = Pattern.compile(
            "(?i)[<\\[【]\\|?(?:begin_of_|start_|final[ _])?(?:answer|output|response|solution|答案)\\|?[>\\]】]");

    /** Marks that open a reply and have no name in common with those that end them. */
    private record Frame(Pattern opening, Pattern closing, boolean needsClosing) {
        Frame(String opening, String closing, boolean needsClosing) {
            this(Pattern.compile("\\s*+(?:" + opening + ")"), Pattern.compile(closing), needsClosing);
        }
    }

    private static final List<Frame> FRAMES = List.of(
            new Frame(
                    "(?:<\\|start\\|>assistant)?<\\|channel\\|>analysis",
                    "<\\|channel\\|>final(?: ?<\\|constrain\\|>\\w{1,20})?<\\|message\\|>",
                    false),
            new Frame("<\\|channel>thought", "<channel\\|>", false),
            new Frame("```(?:" + PRIVATE + "|reasoning)\\R", "```", false),
            new Frame(
                    "<details(?: type=\"reasoning\"|>\\s*+<summary>(?:Think|Thought|Reasoning))", "</details>", false),
            new Frame("analysis", "assistantfinal", true),
            new Frame("Thinking\\.\\.\\.", "\\.\\.\\.done thinking\\.", true),
            new Frame("Here(?: is|'s) my thought process:", "Here(?: is|'s) my response:", true));

    private Reasoning() {}

    /** The same reply without its reasoning. One that holds nothing else stays whole, so that reports can show it. */
    public static LlmReply setAside(LlmReply reply) {
        String spoken = setAside(reply.text());
        return spoken.isBlank() ? reply : reply.withText(spoken);
    }

    /** What a text says to its reader: the text itself if it has no reasoning, and blank if it has nothing else. */
    public static String setAside(String text) {
        String spoken = withoutBlocks(text.substring(endOfFrame(text)));
        return spoken.length() == text.length() ? text : spoken.strip();
    }

    private static int endOfFrame(String text) {
        for (Frame frame : FRAMES) {
            Matcher opening = frame.opening().matcher(text);
            if (opening.lookingAt()) {
                Matcher closing = frame.closing().matcher(text);
                return closing.find(opening.end()) ? closing.end() : frame.needsClosing() ? 0 : text.length();
            }
        }
        return 0;
    }

    private static String withoutBlocks(String text) {
        if ("<[◁【".chars().allMatch(bracket -> text.indexOf(bracket) < 0)) {
            return text;
        }
        StringBuilder spoken = new StringBuilder();
        Matcher tag = TAGS_AND_QUOTATIONS.matcher(text);
        int kept = 0;
        int from = 0;
        boolean leads = true;
        // Once a search for a closing tag has failed, no more are made, which keeps the work linear.
        boolean mayClose = true;
        while (tag.find(from)) {
            leads = leads && text.substring(from, tag.start()).isBlank();
            from = tag.end();
            if (tag.group("bracket") == null || (!leads && !closesPrompt(tag) && tag.group("private") == null)) {
                leads = false;
            } else if (closes(tag)) {
                spoken.setLength(0);
                kept = from;
                leads = true;
            } else {
                int end = mayClose ? endOfBlock(text, tag) : -1;
                mayClose = end >= 0;
                if (end < 0 && opensEndlessBlock(text, tag, leads)) {
                    Matcher answer = ANSWER_TAG.matcher(text);
                    end = answer.find(from) ? answer.start() : text.length();
                }
                if (end < 0) {
                    leads = false;
                } else {
                    spoken.append(text, kept, tag.start()).append(leads ? "" : "\n");
                    kept = end;
                    from = end;
                }
            }
        }
        return spoken.append(text, kept, text.length()).toString();
    }

    /** Some chat templates put the opening tag in the prompt, so that all before a lone closing tag is reasoning. */
    private static boolean closesPrompt(Matcher tag) {
        return closes(tag) && tag.group("private") != null;
    }

    private static int endOfBlock(String text, Matcher opening) {
        Matcher tag = TAGS.matcher(text).region(opening.end(), text.length());
        while (tag.find()) {
            if (closes(tag) && stem(tag).equals(stem(opening))) {
                return tag.end();
            }
        }
        return -1;
    }

    /** Whether a tag that is never closed began a block that was cut off. "[Thoughts]" may be only a heading. */
    private static boolean opensEndlessBlock(String text, Matcher tag, boolean leads) {
        boolean heading = "[【".contains(tag.group("bracket")) && !tag.group().startsWith("[THINK");
        return !heading && (leads || text.charAt(tag.start() - 1) == '\n');
    }

    private static boolean closes(Matcher tag) {
        return tag.group("end") != null || tag.group("lateEnd") != null;
    }

    /** Alike for "think", "Thinking" and "thought", since models mix them. */
    private static String stem(Matcher tag) {
        String name = Objects.requireNonNullElse(tag.group("private"), tag.group("leading"))
                .toLowerCase(Locale.ROOT);
        return name.replaceFirst("ing$|s$", "").replace("thought", "think");
    }
}
