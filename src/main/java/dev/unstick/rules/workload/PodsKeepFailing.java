package dev.unstick.rules.workload;

import dev.unstick.diagnosis.Finding;
import dev.unstick.knowledge.Reason;
import dev.unstick.knowledge.Stage;
import dev.unstick.model.ContainerView;
import dev.unstick.model.PodView;
import dev.unstick.model.Times;
import dev.unstick.model.Words;
import dev.unstick.model.WorkloadView;
import dev.unstick.rules.Context;
import dev.unstick.rules.Rule;
import dev.unstick.rules.Survey;
import dev.unstick.rules.pod.PodFailed;
import dev.unstick.rules.pod.Triage;
import dev.unstick.signal.Redactor;
import io.fabric8.kubernetes.api.model.Node;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/** A workload whose pods end and are replaced before any of them is old enough to be stuck. */
final class PodsKeepFailing implements Rule<Fleet> {
    private static final int TIMES = PodFailed.TRIES;

    /** Whether it is short of Ready pods, and shows a sign of having lost some. */
    static boolean isSuspect(WorkloadView workload, Survey survey) {
        return isShort(workload)
                && (workload.pinnedNode().isPresent()
                        || switch (workload.ref().qualifiedKind()) {
                            case "StatefulSet" -> survey.hasEvent(workload.ref(), "SuccessfulDelete");
                            case "DaemonSet" -> survey.hasEvent(workload.ref(), "FailedDaemonPod");
                            default -> true;
                        });
    }

    /** A Deployment that has fewer pods available than even a rollout may leave it. */
    static boolean isUnavailable(JsonNode status) {
        return status.path("conditions")
                .valueStream()
                .anyMatch(condition -> condition.path("type").asString("").matches("Available|Progressing")
                        && condition.path("status").asString("").equals("False"));
    }

    private static boolean isShort(WorkloadView workload) {
        JsonNode status = workload.status();
        return !workload.isDeleted()
                && switch (workload.ref().qualifiedKind()) {
                    case "Deployment" -> isUnavailable(status);
                    case "StatefulSet" ->
                        status.path("readyReplicas").asInt(0)
                                < workload.spec().path("replicas").asInt(1);
                    case "DaemonSet" ->
                        status.path("numberReady").asInt(0)
                                < status.path("desiredNumberScheduled").asInt(0);
                    case "Job" ->
                        status.path("failed").asInt(0) >= TIMES
                                && status.path("succeeded").asInt(0) == 0
                                && !WorkloadView.isFinished(status)
                                && !workload.spec().path("suspend").asBoolean(false);
                    default -> false;
                };
    }

    @Override
    public Optional<Finding> examine(Fleet fleet, Context context) {
        WorkloadView workload = fleet.view();
        if (!isShort(workload)) {
            return Optional.empty();
        }
        Context apart = context.nextLink();
        List<PodView> pods = fleet.pods(apart);
        Instant longAgo = context.now().minus(context.criteria().stuckAfter());
        // One that has lasted has a verdict of its own, or in a Job is getting on with the work.
        if (pods.stream()
                .anyMatch(pod -> !pod.isFinished()
                        && (!pod.isReady() || pod.isControlledBy("Job"))
                        && pod.createdAt().filter(longAgo::isAfter).isPresent())) {
            return Optional.empty();
        }
        return onMissingNode(workload, apart)
                .or(() -> ended(new Endings(workload, pods, apart)))
                .or(() -> retried(workload, pods, context.criteria().stuckAfter()));
    }

    private static Optional<Finding> onMissingNode(WorkloadView workload, Context context) {
        return workload.pinnedNode()
                .filter(node -> context.get(Node.class, "", node).isAbsent())
                .map(node -> new Finding(
                                workload.createdAt().orElse(Times.UNKNOWN),
                                "Its template has nodeName " + Words.printable(node)
                                        + ", and there is no such node. Each pod is deleted as an orphan, and it makes another.")
                        .fix("Correct nodeName, or take it out so that the scheduler places the pods."));
    }

    /** A Job that starts a new pod for each try is in a crash loop as much as one that restarts its container. */
    private static Optional<Finding> retried(WorkloadView job, List<PodView> pods, Duration lasting) {
        List<PodView> failed = pods.stream()
                .filter(pod -> pod.phase().equals("Failed")
                        && pod.containers().stream().anyMatch(ContainerView::lastFailed))
                .filter(pod -> pod.createdAt()
                        .flatMap(made -> Triage.endOf(pod).filter(made.plus(lasting)::isAfter))
                        .isPresent())
                .sorted(Comparator.comparing(pod -> Triage.endOf(pod).orElse(Times.UNKNOWN)))
                .toList();
        return Optional.of(failed)
                .filter(all -> job.object() instanceof Job && all.size() >= TIMES)
                .map(all -> new Finding(
                                Triage.endOf(all.get(0)).orElse(Times.UNKNOWN),
                                "It has tried " + job.status().path("failed").asInt(0)
                                        + " times without success, and goes on trying.")
                        .waitsOn(all.get(all.size() - 1).ref()));
    }

    private static Optional<Finding> ended(Endings endings) {
        List<Endings.Ending> all = endings.all();
        long count = all.stream().map(Endings.Ending::pod).distinct().count();
        if (count < TIMES || !goesOn(endings, all.get(all.size() - 1))) {
            return Optional.empty();
        }
        Endings.Ending last = all.get(all.size() - 1);
        Redactor redactor = Fleet.redactorOf(endings.workload());
        return Optional.of(new Finding(
                        all.get(0).at(),
                        "The kubelet keeps ending its pods (" + last.reason() + "), and it makes new ones.")
                .because(count + " of its pods are on record as having ended. Of the last, "
                        + last.pod().name() + ", the kubelet said: " + redactor.clean(last.message()))
                .meaning(
                        endings.context()
                                .interpret(Stage.EVICTION, last.reason() + ": " + last.message())
                                .or(() -> Reason.named(last.reason()).map(Reason::meaning)),
                        redactor::clean)
                .fill("last-pod", last.pod().name()));
    }

    /** A controller that backs off has made no successor yet. A kubelet rejects a pod at once, and evicts it only later. */
    private static boolean goesOn(Endings endings, Endings.Ending last) {
        Instant now = endings.context().now();
        Duration trial =
                last.reason().equals("Evicted") ? endings.context().criteria().stuckAfter() : Triage.SETTLE;
        List<Instant> successors = endings.pods().stream()
                .filter(pod -> !pod.isFinished())
                .flatMap(pod -> pod.createdAt().stream())
                .filter(made -> !made.isBefore(last.at().minus(Triage.SETTLE)))
                .toList();
        return successors.isEmpty()
                ? last.at().isAfter(now.minus(Duration.ofMinutes(2)))
                        || (!(endings.workload().object() instanceof Deployment)
                                && endings.pods().stream()
                                        .anyMatch(pod -> pod.ref().mayBe(last.pod())))
                : successors.stream().allMatch(made -> made.plus(trial).isAfter(now))
                        && last.at().plus(trial).plus(Duration.ofMinutes(2)).isAfter(now);
    }
}
