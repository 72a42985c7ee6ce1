package dev.unstick.pod;

import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Kubernetes' timestamps, read and shown. */
public final class Times {

    /** Stands for a time that pasted text does not give. It counts as long ago, and is never shown. */
    public static final Instant UNKNOWN = Instant.ofEpochSecond(1);

    private static final Instant YEAR_10000 = Instant.ofEpochSecond(253_402_300_800L);

    private Times() {}

    /** Empty for a timestamp that is absent, unreadable, or Go's zero time. */
    public static Optional<Instant> parse(@Nullable String text) {
        if (text == null || text.isEmpty()) {
            return Optional.empty();
        }
        try {
            return Optional.of(Instant.parse(text.endsWith("Z") && text.indexOf(' ') < 0 ? text : asRfc3339(text)))
                    .filter(at -> at.isAfter(Instant.EPOCH) && at.isBefore(YEAR_10000));
        } catch (DateTimeParseException e) {
            return Optional.empty();
        }
    }

    /** YAML libraries write a space for the T, and some drop the offset's colon, or the offset if it is UTC. */
    private static String asRfc3339(String text) {
        String joined =
                text.strip().replaceFirst(" ", "T").replace(" ", "").replaceFirst("([+-]\\d\\d)(\\d\\d)$", "$1:$2");
        return joined.matches(".*T[\\d:.]+") ? joined + "Z" : joined;
    }

    public static String show(Instant at) {
        return at.equals(UNKNOWN)
                ? "an unknown time"
                : at.truncatedTo(ChronoUnit.SECONDS).toString();
    }

    /** The two largest units, as kubectl shows an age. */
    public static String show(Duration duration) {
        long seconds = Math.max(0, duration.toSeconds());
        if (seconds < 60) {
            return seconds + "s";
        }
        if (seconds < 3600) {
            return pair(seconds / 60, "m", seconds % 60, "s");
        }
        return seconds < 86_400
                ? pair(seconds / 3600, "h", seconds % 3600 / 60, "m")
                : pair(seconds / 86_400, "d", seconds % 86_400 / 3600, "h");
    }

    public static Instant later(Instant a, Instant b) {
        return a.isAfter(b) ? a : b;
    }

    public static Instant earlier(Instant a, Instant b) {
        return a.isBefore(b) ? a : b;
    }

    private static String pair(long large, String largeUnit, long small, String smallUnit) {
        return large + largeUnit + (small == 0 ? "" : small + smallUnit);
    }
}
