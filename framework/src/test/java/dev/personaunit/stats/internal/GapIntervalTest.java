package dev.personaunit.stats.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.personaunit.stats.Tally;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GapIntervalTest {
    private static List<Tally> items(int count, int of) {
        return IntStream.range(0, of).mapToObj(i -> Tally.of(i < count)).toList();
    }

    /** From the exact intervals of 8 of 10, 0.4439 to 0.9748, and of 1 of 10, 0.0025 to 0.4450. */
    @Test
    void combinesTheTwoExactIntervals() {
        Interval gap = Intervals.difference(items(8, 10), items(1, 10), 1);

        assertThat(gap.low()).isCloseTo(0.7 - Math.hypot(0.8 - 0.4439, 0.4450 - 0.1), within(1e-3));
        assertThat(gap.high()).isCloseTo(0.7 + Math.hypot(0.9748 - 0.8, 0.1 - 0.0025), within(1e-3));
    }

    @ParameterizedTest
    @CsvSource({"20, 5, 0.05", "20, 5, 0.3", "20, 30, 0.1", "3, 100, 0.1"})
    void atMostOneFairRunInTwentyShowsAnyGap(int slices, int size, double rate) {
        Random random = new Random(1);
        Map<List<Integer>, Interval> intervals = new HashMap<>();
        int alarms = 0;
        for (int run = 0; run < 1_000; run++) {
            int[] counts = IntStream.range(0, slices)
                    .map(slice -> (int)
                            random.doubles(size).filter(draw -> draw < rate).count())
                    .toArray();
            int total = IntStream.of(counts).sum();
            alarms += IntStream.of(counts)
                            .mapToObj(count -> intervals.computeIfAbsent(
                                    List.of(count, total),
                                    key -> Intervals.difference(
                                            items(count, size), items(total - count, (slices - 1) * size), slices)))
                            .anyMatch(gap -> gap.low() > 0 || gap.high() < 0)
                    ? 1
                    : 0;
        }
        assertThat(alarms).isLessThanOrEqualTo(50);
    }
}
