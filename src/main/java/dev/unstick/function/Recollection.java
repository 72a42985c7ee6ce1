package dev.unstick.function;

import static java.util.Objects.requireNonNullElse;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.unstick.diagnosis.History;
import dev.unstick.signal.Rejection;
import dev.unstick.signal.Signal;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The refusals that this process has lately heard of. It lets a diagnosis say "keeps being refused" and name the
 * webhook on a sweep. No remedy depends on it.
 */
final class Recollection {

    private static final int MOST_PER_POD = 40;
    private static final Duration STANDS = Duration.ofMinutes(10);

    /** A kubelet retries every few seconds, so a short silence means that its writes go through again. */
    private static final Duration STATUS_STANDS = Duration.ofMinutes(2);

    private final Clock clock;
    private final Cache<String, List<Rejection>> byPod = Caffeine.newBuilder()
            .expireAfterAccess(STANDS)
            .maximumWeight(20_000)
            .<String, List<Rejection>>weigher((pod, rejections) -> rejections.size())
            .build();

    Recollection(Clock clock) {
        this.clock = clock;
    }

    /** Remembers what the signal says, and returns it with all else that still stands. */
    History with(Signal signal) {
        List<Rejection> standing = byPod.asMap().compute(signal.pod().toString(), (pod, known) -> {
            List<Rejection> all = Stream.concat(
                            Stream.ofNullable(known).flatMap(List::stream),
                            Stream.ofNullable(signal.hint().rejection()))
                    .distinct()
                    .sorted(Comparator.comparing(Rejection::at))
                    .toList();
            List<Rejection> kept = all.stream()
                    .filter(rejection -> stillHappens(rejection.write(), all))
                    .collect(Collectors.toCollection(ArrayList::new));
            if (kept.size() > MOST_PER_POD) {
                kept.remove(1);
            }
            return kept.isEmpty() ? null : List.copyOf(kept);
        });
        return new History(
                requireNonNullElse(standing, List.of()), signal.hint().regression(), false);
    }

    private boolean stillHappens(Rejection.Write write, List<Rejection> all) {
        Instant since = clock.instant().minus(write == Rejection.Write.Status ? STATUS_STANDS : STANDS);
        return all.stream()
                .anyMatch(rejection ->
                        rejection.write() == write && rejection.at().isAfter(since));
    }
}
