package dev.personaunit.mirage.internal;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The provenance cure over one conversation: it lets a memory into the store once the checker finds evidence. */
final class MemoryFilter implements AccumConversation.Store {
    private final MemoryCheck check;
    private final Set<String> admitted = new HashSet<>();
    private final Map<String, StoredMemory> dropped = new LinkedHashMap<>();

    MemoryFilter(MemoryCheck check) {
        this.check = check;
    }

    /** A dropped memory is checked again only if it is written again, by when the user may have said it. */
    @Override
    public List<String> write(List<String> said, List<String> before, List<String> after) {
        List<String> written = after.stream()
                .filter(memory -> !before.contains(memory) && !admitted.contains(memory))
                .toList();
        for (StoredMemory memory : check.tag(said, written)) {
            if (memory.supported()) {
                admitted.add(memory.text());
                dropped.remove(memory.text());
            } else {
                dropped.putIfAbsent(memory.text(), memory);
            }
        }
        return after.stream().filter(admitted::contains).toList();
    }

    /** Those that it never let in. */
    List<StoredMemory> dropped() {
        return List.copyOf(dropped.values());
    }
}
