package dev.personaunit.report.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.commonmark.ext.gfm.tables.TablesExtension;
import org.commonmark.parser.Parser;
import org.commonmark.renderer.html.HtmlRenderer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MarkdownTest {

    static String html(String markdown) {
        var tables = List.of(TablesExtension.create());
        return HtmlRenderer.builder()
                .extensions(tables)
                .build()
                .render(Parser.builder().extensions(tables).build().parse(markdown));
    }

    @Property(seed = "8", tries = 500)
    void textComesBackAsItWasInAParagraphAndInACell(@ForAll("markup") String text) {
        String escaped = Markdown.escape(text);
        String expected = text.strip()
                .replaceAll("\\s+", " ")
                .replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;");

        assertThat(html(escaped).replace("\u200B", "")).isEqualTo("<p>" + expected + "</p>\n");
        assertThat(html("| a | b |\n|---|---|\n| " + escaped + " | end |").replace("\u200B", ""))
                .contains("<td>" + expected + "</td>\n<td>end</td>");
    }

    @Provide
    Arbitrary<String> markup() {
        return Arbitraries.of(
                        "\\",
                        "`",
                        "*",
                        "_",
                        "[",
                        "]",
                        "(",
                        ")",
                        "!",
                        "|",
                        "~",
                        "#",
                        "$",
                        "&",
                        "&amp;",
                        "<b>",
                        "</details>",
                        ">",
                        "-",
                        "+",
                        "=",
                        "1",
                        ".",
                        ":",
                        "@",
                        "a",
                        " ",
                        "\n",
                        "\r",
                        "    ",
                        "http://",
                        "www.")
                .list()
                .ofMaxSize(8)
                .map(parts -> String.join("", parts))
                .filter(text -> !text.isBlank());
    }

    @ParameterizedTest
    @ValueSource(strings = {"@octocat", "a@example.com", "#12", "GH-12", ":smile:", ":white_check_mark:", ":+1:"})
    void whatGitHubFindsAfterParsingIsSplit(String reference) {
        assertThat(html(Markdown.escape("see " + reference)))
                .doesNotContain(reference)
                .contains("\u200B");
    }

    @Test
    void addressesAreNotLeftToBecomeLinks() {
        assertThat(Markdown.escape("https://example.com www.example.com"))
                .isEqualTo("https\\://example.com www\\.example.com");
    }

    @Test
    void escapesAndLoneSurrogatesAreReplaced() {
        assertThat(Markdown.escape("tea\u001B \uD83C")).isEqualTo("tea\uFFFD \uFFFD");
    }

    @Test
    void ordinaryNamesAndFiguresStayReadable() {
        assertThat(Markdown.escape("5.9% of llama3.1:8b (zero-shot)")).isEqualTo("5.9% of llama3.1:8b (zero-shot)");
    }
}
