package dev.unstick.signal;

import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * The phases that one pod has been seen in. They are ordered by resourceVersion and not by arrival, so a late
 * delivery never looks like a step backwards.
 */
public final class PhaseHistory {

    private static final List<String> PHASES = List.of("Pending", "Running", "Succeeded", "Failed");
    private static final int FIRST_TERMINAL = 2;

    /** For each phase: its first version, its last version, and the time of the last in milliseconds. */
    private final long[] seen = new long[PHASES.size() * 3];

    public synchronized void add(String phase, long resourceVersion, Instant at) {
        int i = PHASES.indexOf(phase) * 3;
        if (i < 0 || resourceVersion <= 0) {
            return;
        }
        seen[i] = seen[i] == 0 ? resourceVersion : Math.min(seen[i], resourceVersion);
        if (resourceVersion > seen[i + 1]) {
            seen[i + 1] = resourceVersion;
            seen[i + 2] = at.toEpochMilli();
        }
    }

    public synchronized Optional<Regression> regression() {
        for (int to = 0; to < PHASES.size(); to++) {
            for (int from = PHASES.size() - 1; from > 0; from--) {
                boolean illegal = from != to && (to == 0 || from >= FIRST_TERMINAL);
                if (illegal && seen[from * 3] != 0 && seen[from * 3] < seen[to * 3 + 1]) {
                    return Optional.of(new Regression(
                            Instant.ofEpochMilli(seen[to * 3 + 2]), PHASES.get(from), PHASES.get(to), null));
                }
            }
        }
        return Optional.empty();
    }
}
