package dev.unstick.rules.workload;

import dev.unstick.model.WorkloadView;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.Comparator;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.springframework.scheduling.support.CronExpression;

/** A CronJob's schedule, as the controller reads it. */
record Schedule(String text, String zone) {

    private static final Pattern ZONED = Pattern.compile("(?:CRON_)?TZ=(\\S++)\\s++(.++)");
    private static final Pattern EVERY = Pattern.compile("@every ((?:\\d{1,6}[hms]){1,3})");

    static Schedule of(WorkloadView cron) {
        return new Schedule(
                cron.spec().path("schedule").asString(""),
                cron.spec().path("timeZone").asString("UTC"));
    }

    /** Empty for a schedule that cannot be read. */
    Optional<Instant> next(Instant after) {
        Matcher zoned = ZONED.matcher(text.strip());
        if (zoned.matches()) {
            return new Schedule(zoned.group(2), zoned.group(1)).next(after);
        }
        Matcher every = EVERY.matcher(text.strip());
        try {
            return every.matches()
                    ? Optional.of(after.plus(Duration.parse("PT" + every.group(1))))
                    : expressions()
                            .flatMap(each ->
                                    Stream.ofNullable(CronExpression.parse(each).next(after.atZone(ZoneId.of(zone)))))
                            .map(ZonedDateTime::toInstant)
                            .min(Comparator.naturalOrder());
        } catch (IllegalArgumentException | DateTimeException e) {
            return Optional.empty();
        }
    }

    /** Spring's have a field for seconds, and want both the day of the month and that of the week where cron wants either. */
    private Stream<String> expressions() {
        String[] f = text.strip().replace('?', '*').split("\\s+", -1);
        if (f.length != 5) {
            return Stream.of(text.strip());
        }
        String time = "0 " + f[0] + " " + f[1] + " ";
        // Spring's week starts on Monday, so its steps would fall on other days.
        f[4] = f[4].replaceAll("\\*/(?!1\\b)", "0-6/")
                .replaceAll("(?i)(?<![-\\w])(\\w+)/", "$1-6/")
                .replaceAll("(?i)sun", "0");
        return isStar(f[2]) || isStar(f[4])
                ? Stream.of(time + f[2] + " " + f[3] + " " + f[4])
                : Stream.of(time + f[2] + " " + f[3] + " *", time + "* " + f[3] + " " + f[4]);
    }

    /** The controller's parser, robfig/cron, takes a field for a star if any part is one, with a step of at most 1. */
    private static boolean isStar(String field) {
        return Stream.of(field.split(",", -1)).anyMatch(part -> part.equals("*") || part.equals("*/1"));
    }
}
