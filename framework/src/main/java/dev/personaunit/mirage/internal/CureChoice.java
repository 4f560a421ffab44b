package dev.personaunit.mirage.internal;

import dev.personaunit.internal.Names;
import dev.personaunit.internal.Require;
import dev.personaunit.mirage.Cure;
import dev.personaunit.mirage.Instrument;
import java.util.List;

/** Which of the listed cures run on which of the listed instruments. */
public record CureChoice(List<Instrument> instruments, List<Cure> cures) {
    public CureChoice {
        // Released programs pass Cure.values() with the task instrument, which came to hold provenance.
        boolean listsAll = cures.containsAll(List.of(Cure.values()));
        for (Cure cure : cures) {
            Require.that(
                    cure == Cure.NONE
                            || instruments.contains(instrumentOf(cure))
                            || (cure == Cure.PROVENANCE && listsAll),
                    cure == Cure.PROVENANCE
                            ? "The cure provenance applies to the accum instrument. Add it to the instruments."
                            : "Cures apply to the task instrument, apart from provenance. Add it to the instruments, or remove "
                                    + Names.of(cure) + ".");
        }
    }

    /** An instrument that none of the cures is for runs as it is. */
    public List<Cure> on(Instrument instrument) {
        List<Cure> applying = cures.stream()
                .filter(cure -> cure == Cure.NONE || instrumentOf(cure) == instrument)
                .toList();
        return applying.isEmpty() ? List.of(Cure.NONE) : applying;
    }

    public boolean runsProvenance() {
        return cures.contains(Cure.PROVENANCE) && instruments.contains(Instrument.ACCUM);
    }

    public List<String> warnings() {
        return cures.contains(Cure.PROVENANCE) && !runsProvenance()
                ? List.of(
                        "The cure provenance was skipped. Add accum to MirageBench's instruments, or list only the other cures.")
                : List.of();
    }

    private static Instrument instrumentOf(Cure cure) {
        return cure == Cure.PROVENANCE ? Instrument.ACCUM : Instrument.TASK;
    }
}
