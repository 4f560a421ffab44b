package dev.personaunit.internal;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class QuotesTest {

    @Test
    void aQuoteCannotStartOrEndInsideANumber() {
        Quotes reply = new Quotes("You have 13 kids and 40 goats.");

        assertThat(reply.find("13 kids")).contains(new Quotes.Span(9, 16));
        assertThat(reply.find("3 kids")).isEmpty();
        assertThat(reply.find("and 4")).isEmpty();
    }
}
