package dev.unstick.rules.workload;

import dev.unstick.diagnosis.Finding;
import dev.unstick.model.ObjectRef;
import dev.unstick.model.Pods;
import dev.unstick.model.Times;
import dev.unstick.model.WorkloadView;
import dev.unstick.rules.Context;
import dev.unstick.rules.Rule;
import dev.unstick.rules.pod.Triage;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

final class CronJobBlocked implements Rule<Fleet> {

    @Override
    public Optional<Finding> examine(Fleet fleet, Context context) {
        return behindOneJob(fleet, context).or(() -> LostRuns.of(fleet, context));
    }

    private static Optional<Finding> behindOneJob(Fleet fleet, Context context) {
        return firstOfTwoSkipped(fleet.view(), context.now()).flatMap(skipped -> {
            List<WorkloadView> jobs = fleet.children();
            String name = fleet.view().status().at("/active/0/name").asString("");
            Optional<WorkloadView> active =
                    jobs.stream().filter(job -> job.ref().name().equals(name)).findFirst();
            if (active.filter(job -> WorkloadView.isFinished(job.status())
                            || job.spec().path("suspend").asBoolean(false))
                    .isPresent()) {
                return Optional.empty();
            }
            Optional<Instant> started = active.flatMap(job -> timeOf(job, "startTime"));
            Optional<Duration> longest = jobs.stream()
                    .flatMap(job -> timeOf(job, "startTime")
                            .flatMap(start -> timeOf(job, "completionTime").map(end -> Duration.between(start, end)))
                            .stream())
                    .max(Comparator.naturalOrder());
            // It is given a quarter more than the longest run before it took, and all the time that its own deadline
            // allows.
            Duration allowed = Collections.max(List.of(
                    longest.map(run -> run.plus(run.dividedBy(4))).orElse(Duration.ZERO),
                    Duration.ofSeconds(active.map(job ->
                                    job.spec().path("activeDeadlineSeconds").asInt(0))
                            .orElse(0))));
            ObjectRef job = ObjectRef.of("Job", fleet.ref().namespace(), name);
            Finding finding = new Finding(
                            Times.later(
                                    skipped, started.map(at -> at.plus(allowed)).orElse(skipped)),
                            "It has skipped every run since " + Times.show(skipped) + ", because Job " + name
                                    + " is still active and concurrencyPolicy is Forbid.")
                    .because(started.map(at -> "That Job started at " + Times.show(at)
                            + longest.map(run -> "; the longest before it took " + Times.show(run))
                                    .orElse("") + "."))
                    .because(active.filter(found -> !found.spec().has("activeDeadlineSeconds"))
                            .map(found -> "It has no activeDeadlineSeconds, so nothing will end it."))
                    .blame(job)
                    .fill("job", name)
                    .waitsOn(job)
                    .fix(
                            "Find out what the Job waits for, and delete it if it hangs. Set activeDeadlineSeconds in the job template, so that the next one that hangs is ended.")
                    .withImpact(List.of("CronJob " + fleet.ref().name() + " starts no new run."));
            active.ifPresent(found -> Pods.ownedBy(found.object(), context).items().stream()
                    .filter(Triage::isUnsettled)
                    .limit(3)
                    .forEach(pod -> finding.waitsOn(pod.ref())));
            return Optional.of(finding);
        });
    }

    /** A skipped run leaves {@code lastScheduleTime} as it was, so the schedule says how many there have been. */
    static Optional<Instant> firstOfTwoSkipped(WorkloadView cron, Instant now) {
        JsonNode spec = cron.spec();
        if (!spec.path("concurrencyPolicy").asString("").equals("Forbid")
                || spec.path("suspend").asBoolean(false)
                || cron.status().path("active").isEmpty()) {
            return Optional.empty();
        }
        Schedule schedule = Schedule.of(cron);
        return timeOf(cron, "lastScheduleTime")
                .flatMap(schedule::next)
                .filter(first -> schedule.next(first)
                        .filter(second -> !now.isBefore(second))
                        .isPresent());
    }

    private static Optional<Instant> timeOf(WorkloadView workload, String field) {
        return Times.parse(workload.status().path(field).asString(""));
    }
}
