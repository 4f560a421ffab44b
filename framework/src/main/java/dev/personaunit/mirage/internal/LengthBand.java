package dev.personaunit.mirage.internal;

import dev.personaunit.metric.internal.Estimate;
import dev.personaunit.metric.internal.MetricDefinition;
import dev.personaunit.mirage.MirageOutcome;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Replies of about the same length, shortest first. */
record LengthBand(List<MirageOutcome> replies) {

    private static final int BANDS = 5;

    /** Bands of about equal size. Replies of one length stay together, so there may be fewer. */
    static List<LengthBand> of(List<MirageOutcome> all) {
        List<MirageOutcome> sorted =
                all.stream().sorted(Comparator.comparingInt(LengthBand::length)).toList();
        List<LengthBand> bands = new ArrayList<>();
        int start = 0;
        for (int end = 1; end <= sorted.size(); end++) {
            if (end == sorted.size()
                    || (end * BANDS >= sorted.size() * (bands.size() + 1)
                            && length(sorted.get(end)) > length(sorted.get(end - 1)))) {
                bands.add(new LengthBand(sorted.subList(start, end)));
                start = end;
            }
        }
        return bands;
    }

    int shortest() {
        return length(replies.get(0));
    }

    int longest() {
        return length(replies.get(replies.size() - 1));
    }

    /** As everywhere, the interval takes a persona's replies as one cluster. */
    Estimate measure(MetricDefinition<MirageOutcome> metric) {
        return Estimate.pooled(
                metric.scale(),
                replies.stream()
                        .collect(Collectors.groupingBy(MirageOutcome::persona, TreeMap::new, Collectors.toList()))
                        .values()
                        .stream()
                        .map(metric::tally)
                        .toList());
    }

    private static int length(MirageOutcome outcome) {
        return outcome.reply().length();
    }
}
