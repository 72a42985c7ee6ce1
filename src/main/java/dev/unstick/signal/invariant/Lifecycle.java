package dev.unstick.signal.invariant;

import com.google.common.collect.Interner;
import com.google.common.collect.Interners;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/**
 * The versions that one pod has been seen in. They are ordered by resourceVersion and not by arrival, so a late delivery
 * never looks like a step backwards. Keep one for each uid: a mirror pod that is made again is another pod.
 */
public final class Lifecycle {

    private static final int MOST_VERSIONS = 8;
    private static final List<Invariant> INVARIANTS = List.of(Invariant.values());

    /** A workload's pods go through the same few states. */
    private static final Interner<PodState> STATES = Interners.newWeakInterner();

    private record Seen(long version, Instant at, PodState state) {
        @SuppressWarnings("ReferenceEquality") // States are interned.
        boolean isLike(Seen other) {
            return state == other.state;
        }
    }

    private final List<Seen> versions = new ArrayList<>(4);

    /** Returns what this version breaks, or shows a later one to have broken. A redelivery gets the same answer. */
    public synchronized List<Regression> add(PodState state, long resourceVersion, Instant at) {
        if (resourceVersion <= 0) {
            return List.of();
        }
        Seen seen = new Seen(resourceVersion, at, STATES.intern(state));
        Map<Invariant, Regression> found = new EnumMap<>(Invariant.class);
        int place = 0;
        while (place < versions.size() && versions.get(place).version() < resourceVersion) {
            place++;
        }
        for (int i = place - 1; i >= 0; i--) {
            compare(versions.get(i), seen, found);
        }
        versions.subList(place, versions.size()).forEach(later -> compare(seen, later, found));
        if (place == versions.size() || versions.get(place).version() != resourceVersion) {
            versions.add(place, seen);
            forgetOne();
        } else if (state.containers() != null) {
            versions.set(place, seen);
        }
        return List.copyOf(found.values());
    }

    private static void compare(Seen before, Seen after, Map<Invariant, Regression> found) {
        if (before.version() != after.version() && !before.isLike(after)) {
            for (Invariant invariant : INVARIANTS) {
                invariant
                        .check(before.state(), after.state(), after.at())
                        .ifPresent(step -> found.putIfAbsent(invariant, step));
            }
        }
    }

    /** A version between two like it shows nothing that they do not. */
    private void forgetOne() {
        for (int i = 1; i < versions.size() - 1; i++) {
            if (versions.get(i).isLike(versions.get(i - 1)) && versions.get(i).isLike(versions.get(i + 1))) {
                versions.remove(i);
                return;
            }
        }
        if (versions.size() > MOST_VERSIONS) {
            versions.remove(0);
        }
    }
}
