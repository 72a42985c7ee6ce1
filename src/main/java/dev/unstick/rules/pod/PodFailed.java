package dev.unstick.rules.pod;

import static java.util.Objects.requireNonNullElse;

import dev.unstick.diagnosis.Finding;
import dev.unstick.model.ContainerView;
import dev.unstick.model.PodView;
import dev.unstick.model.Times;
import dev.unstick.model.WorkloadView;
import dev.unstick.rules.Context;
import dev.unstick.rules.Rule;
import dev.unstick.rules.Survey;
import io.fabric8.kubernetes.api.model.batch.v1.CronJob;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A pod that ended in failure, and that no ReplicaSet, StatefulSet or DaemonSet replaces. */
public final class PodFailed implements Rule<Facts> {

    /** After so many failures, a Job's pods are looked at although it has not given up. */
    public static final int TRIES = 3;

    /** A failure stays in the cluster until somebody deletes it, so a sweep reports it only for this long. */
    private static final Duration NEWS = Duration.ofDays(1);

    @Override
    public Optional<Finding> examine(Facts facts, Context context) {
        PodView pod = facts.pod();
        Instant ended = Triage.endOf(pod).orElse(Times.UNKNOWN);
        if (!isFinal(pod) || isPast(ended, facts.owners().of(CronJob.class), context)) {
            return Optional.empty();
        }
        Optional<WorkloadView> job = facts.owners().of(Job.class).map(WorkloadView::new);
        boolean givenUp = job.flatMap(found -> found.holds("Failed")).isPresent()
                || (context.isLink()
                        && job.filter(found -> found.status().path("failed").asInt(0) >= TRIES
                                        && !WorkloadView.isFinished(found.status()))
                                .isPresent());
        // A recording ends where it ends, so there a Job that has neither succeeded nor a pod at work counts as well.
        boolean retried = job.filter(found -> context.isLive()
                        || WorkloadView.isFinished(found.status())
                        || found.status().path("active").asInt(0) > 0)
                .isPresent();
        boolean freed =
                context.prior().filter(prior -> !prior.cause().equals(name())).isPresent();
        return freed || (!givenUp && (retried || context.isLink()))
                ? Optional.empty()
                : Optional.of(explain(facts, ended).atOnce().withImpact(List.of()));
    }

    static boolean isFinal(PodView pod) {
        return pod.phase().equals("Failed")
                && !pod.isTerminating()
                && Stream.of("ReplicaSet", "StatefulSet", "DaemonSet").noneMatch(pod::isControlledBy);
    }

    /** Whether a sweep should still name what failed then. */
    public static boolean isNews(Instant ended, Survey survey) {
        return !survey.isLive() || survey.now().isBefore(ended.plus(NEWS));
    }

    /** Whether a later run has made up for the failure, or its incident has been open for long enough. */
    public static boolean isPast(Instant ended, Optional<CronJob> cron, Context context) {
        return (context.prior().isPresent() && !context.now().isBefore(ended.plus(NEWS)))
                || cron.map(CronJob::getStatus)
                        .flatMap(status -> Times.parse(status.getLastSuccessfulTime()))
                        .filter(ended::isBefore)
                        .isPresent();
    }

    private static Finding explain(Facts facts, Instant ended) {
        String reason = requireNonNullElse(facts.pod().status().getReason(), "");
        if (!reason.isEmpty()) {
            return DeadPodLeftover.withKubeletsWords(
                    new Finding(ended, "The kubelet ended this pod (" + reason + ")."), facts);
        }
        if (facts.pod().isSketch() && facts.lastEvent("Killing").isPresent()) {
            return new Finding(ended, "The pod was told to stop, has ended, and is still there.")
                    .because(Evidence.of(facts, "Killing"))
                    .fix("See whether it is being deleted, and which finalizer holds it: a description shows neither.");
        }
        return ContainerStartFailed.explain(facts, ended)
                .or(() -> facts.pod().containers().stream()
                        .filter(ContainerView::lastFailed)
                        .findFirst()
                        .map(container -> explain(new Ending(facts, container), ended)))
                .orElseGet(() -> new Finding(ended, "The pod has failed, and its status does not say why."));
    }

    private static Finding explain(Ending ending, Instant ended) {
        String how =
                "failed" + ending.code().map(code -> " with exit code " + code).orElse("");
        return ending.isOutOfMemory()
                ? ending.outOfMemory(ended, "ran")
                : ending.explain(ending.finding(ended, how)).because(ending.describe());
    }
}
