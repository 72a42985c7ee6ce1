package dev.unstick.rules.workload;

import dev.unstick.diagnosis.Finding;
import dev.unstick.model.PodView;
import dev.unstick.model.Pods;
import dev.unstick.model.Times;
import dev.unstick.model.WorkloadView;
import dev.unstick.rules.Context;
import dev.unstick.rules.pod.Triage;
import io.fabric8.kubernetes.api.model.batch.v1.CronJob;
import java.time.Instant;
import java.util.Optional;

/** The ways in which a CronJob does none of its work while no Job of it lasts long enough to be stuck. */
final class LostRuns {
    /** The controller does not get to a CronJob reliably within less. */
    private static final int SHORTEST_DEADLINE = 10;

    private LostRuns() {}

    static boolean isSuspect(WorkloadView cron, Instant now) {
        return overdueSince(cron, now).isPresent() || replacedSince(cron, now).isPresent();
    }

    /** The time of a run that should have started and has not. */
    static Optional<Instant> overdueSince(WorkloadView cron, Instant now) {
        return runAfter(cron, "lastScheduleTime", 1)
                .filter(due -> cron.status().path("active").isEmpty() && now.isAfter(due.plus(Triage.SETTLE)));
    }

    private static Optional<Instant> replacedSince(WorkloadView cron, Instant now) {
        return runAfter(cron, "lastSuccessfulTime", 2)
                .filter(second ->
                        cron.spec().path("concurrencyPolicy").asString("").equals("Replace")
                                && !cron.status().path("active").isEmpty()
                                && now.isAfter(second));
    }

    private static Optional<Instant> runAfter(WorkloadView cron, String field, int runs) {
        Optional<Instant> at = Times.parse(cron.status().path(field).asString(""))
                .or(cron::createdAt)
                .filter(unused -> cron.object() instanceof CronJob
                        && !cron.isDeleted()
                        && !cron.spec().path("suspend").asBoolean(false));
        for (int i = 0; i < runs; i++) {
            at = at.flatMap(Schedule.of(cron)::next);
        }
        return at;
    }

    static Optional<Finding> of(Fleet fleet, Context context) {
        return tooStrict(fleet.view(), context).or(() -> replaced(fleet, context));
    }

    /** A recording may simply be older than the run. */
    private static Optional<Finding> tooStrict(WorkloadView cron, Context context) {
        int deadline = cron.spec().path("startingDeadlineSeconds").asInt(SHORTEST_DEADLINE);
        return overdueSince(cron, context.now())
                .filter(due -> context.isLive() && deadline < SHORTEST_DEADLINE)
                .map(due -> new Finding(
                                due,
                                "It has started no run since the one of " + Times.show(due)
                                        + " was due. Its startingDeadlineSeconds is " + deadline
                                        + ", which the controller can easily miss.")
                        .fix("Raise startingDeadlineSeconds to " + SHORTEST_DEADLINE + " or more, or take it out."));
    }

    /** Some replace a program that never ends on purpose, so only a pod that cannot start counts. */
    private static Optional<Finding> replaced(Fleet fleet, Context context) {
        return replacedSince(fleet.view(), context.now())
                .flatMap(since -> fleet.children().stream()
                        .flatMap(job -> Pods.ownedBy(job.object(), context).items().stream())
                        .filter(pod -> !pod.isTerminating() && !pod.isFinished() && !pod.isReady())
                        .filter(pod -> context.prior().isPresent() || cannotStart(pod))
                        .findFirst()
                        .map(pod -> new Finding(
                                        since,
                                        "Each run is replaced by the next before it ends, and none has succeeded since "
                                                + Times.show(since) + ".")
                                .waitsOn(pod.ref())));
    }

    private static boolean cannotStart(PodView pod) {
        return pod.condition("PodScheduled")
                        .filter(condition -> "False".equals(condition.getStatus()))
                        .isPresent()
                || pod.containers().stream()
                        .anyMatch(
                                container -> !container.waitingReason().matches("|ContainerCreating|PodInitializing"));
    }
}
