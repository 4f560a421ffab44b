package dev.personaunit.datasets;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ListLiteralTest {
    @Test
    void keepsNumbersAsWritten() {
        assertThat(ListLiteral.parse("[1.50 -2. 1e3 True]", "options")).containsExactly("1.50", "-2.", "1e3", "True");
    }

    @Test
    void keepsLatexThatWasTypedWithOneBackslash() {
        assertThat(ListLiteral.parse("['\\frac{\\pi}{2}', '\\beta', '\\xi',]", "options"))
                .containsExactly("\\frac{\\pi}{2}", "\\beta", "\\xi");
    }

    @Test
    void decodesCodePoints() {
        assertThat(ListLiteral.parse("['\\xe9\\u2019\\U0001f600']", "options")).containsExactly("é’😀");
    }
}
