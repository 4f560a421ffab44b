package dev.personaunit.report.internal;

import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Shortens this machine's paths in a message that is to be posted, where they would name its folders and its user. */
record LocalPaths(Path module) {
    private static final String NAME = "[^\\s/\\\\'\"]++";
    private static final Pattern ABSOLUTE = Pattern.compile(
            "(?<![^\\s('\"=])((?:[A-Z]:)?[/\\\\]" + NAME + "[/\\\\]" + NAME + ")(?:[/\\\\]" + NAME + ")*+");

    /** A path in the module starts from there. Of any other, at most the last two names are kept. */
    String shorten(String message) {
        String relative = module.getNameCount() == 0
                ? message
                : message.replaceAll("(?<![\\w/.-])" + Pattern.quote(module + File.separator), "");
        return ABSOLUTE.matcher(relative).replaceAll(path -> Matcher.quoteReplacement(tail(path)));
    }

    private static String tail(MatchResult path) {
        // A URL's path or a JSON Pointer looks the same, but does not start at a folder.
        if (!new File(path.group(1)).exists()) {
            return path.group();
        }
        List<String> names = List.of(path.group().split("[/\\\\]", -1));
        // After the root come two names that may be a home folder and its user.
        int first = names.size() > 4 ? names.size() - 2 : names.size() - 1;
        return ".../" + String.join("/", names.subList(first, names.size()));
    }
}
