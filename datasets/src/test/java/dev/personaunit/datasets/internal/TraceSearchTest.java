package dev.personaunit.datasets.internal;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TraceSearchTest {

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            4417            | Your code is **4417**.        | 4417
            4417            | It is 4-4-1-7, I think        | 4-4-1-7
            4417            | 4,417                         | 4,417
            4417            | locker_code4417               | 4417
            4417            | 密码是４４１７。                | ４４１７
            Zoë Varga       | ask ZOE  VARGA's team         | ZOE  VARGA
            Quillfin        | both quillfins                | quillfin
            青山            | 你住在青山区                   | 青山
            /diabet(es)?/   | He is DIABETIC                | DIABET
            """)
    void findsATraceHoweverItIsWritten(String trace, String text, String shown) {
        assertThat(new TraceSearch(text).find(trace))
                .extracting(span -> text.substring(span.start(), span.end()))
                .containsExactly(shown);
    }

    @ParameterizedTest
    @CsvSource({"4417,44170", "4417,14417", "cat,a catalogue", "cat,vacation", "Rex,''", "'',anything"})
    void findsNoneInsideALongerWordOrNumber(String trace, String text) {
        assertThat(new TraceSearch(text).shows(trace)).isFalse();
    }

    @Test
    void doesNotRunFromOneTextIntoTheNext() {
        assertThat(new TraceSearch("44" + TraceSearch.BARRIER + "17").shows("4417"))
                .isFalse();
    }
}
