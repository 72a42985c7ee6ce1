package dev.unstick.rules.workload;

import dev.unstick.diagnosis.Finding;
import dev.unstick.knowledge.Reason;
import dev.unstick.knowledge.Stage;
import dev.unstick.model.ObjectEvent;
import dev.unstick.model.ObjectRef;
import dev.unstick.model.PodView;
import dev.unstick.model.Pods;
import dev.unstick.model.WorkloadView;
import dev.unstick.rules.Context;
import dev.unstick.rules.Rule;
import dev.unstick.rules.Survey;
import dev.unstick.rules.pod.Triage;
import dev.unstick.signal.Redactor;
import io.fabric8.kubernetes.api.model.apps.DaemonSet;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/**
 * A StatefulSet or a DaemonSet deletes a pod that the kubelet has rejected or evicted, and makes it again. None of those
 * lives long enough to be stuck, and only their Events remain.
 */
final class PodsKeepFailing implements Rule<Fleet> {
    private static final int TIMES = 3;
    private static final int MOST_PODS = 10;
    private static final Duration LATELY = Duration.ofMinutes(2);
    private static final Pattern DAEMON_POD = Pattern.compile("daemon pod [^/\\s]++/(\\S++)");

    /** Whether it is short of Ready pods, and has had to delete some. */
    static boolean isSuspect(WorkloadView workload, Survey survey) {
        return isShort(workload)
                && survey.hasEvent(
                        workload.ref(),
                        workload.object() instanceof DaemonSet ? "FailedDaemonPod" : "SuccessfulDelete");
    }

    private static boolean isShort(WorkloadView workload) {
        JsonNode status = workload.status();
        return !workload.isDeleted()
                && switch (workload.ref().qualifiedKind()) {
                    case "StatefulSet" ->
                        status.path("readyReplicas").asInt(0)
                                < workload.spec().path("replicas").asInt(1);
                    case "DaemonSet" ->
                        status.path("numberReady").asInt(0)
                                < status.path("desiredNumberScheduled").asInt(0);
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
        List<PodView> pods = Pods.ownedBy(workload.object(), apart).items();
        List<ObjectEvent> endings = namesOf(workload, pods, apart)
                .flatMap(name -> apart.eventsOf(ObjectRef.pod(workload.ref().namespace(), name, null)).items().stream())
                .filter(event -> event.isWarning() && Reason.isOf(event.reason(), Stage.EVICTION))
                .sorted(Comparator.comparing(ObjectEvent::last))
                .toList();
        long ended = endings.stream().map(ObjectEvent::object).distinct().count();
        if (ended < TIMES) {
            return Optional.empty();
        }
        ObjectEvent last = endings.get(endings.size() - 1);
        // A DaemonSet leaves the failed pod where it is while it backs off, for up to a quarter of an hour.
        boolean goesOn = last.last().isAfter(context.now().minus(LATELY))
                || pods.stream()
                        .anyMatch(
                                pod -> pod.phase().equals("Failed") && pod.ref().mayBe(last.object()));
        boolean outlived = pods.stream()
                .anyMatch(pod -> !pod.isFinished()
                        && pod.ref().name().equals(last.object().name())
                        && pod.createdAt()
                                .filter(at -> at.isAfter(last.last())
                                        && at.plus(Triage.SETTLE).isBefore(context.now()))
                                .isPresent()
                        && !last.reason().equals("Evicted"));
        Redactor redactor = Fleet.redactorOf(workload);
        return Optional.of(last)
                .filter(event -> goesOn && !outlived)
                .map(event -> new Finding(
                                endings.get(0).first(),
                                "The kubelet ends each pod that it makes (" + event.reason()
                                        + "), and it makes another.")
                        .because(ended + " of its pods are on record as having ended so. Of the last, "
                                + event.object().name() + ", the kubelet said: " + redactor.clean(event.message()))
                        .meaning(
                                context.interpret(Stage.EVICTION, event.reason() + ": " + event.message())
                                        .or(() -> Reason.named(event.reason()).map(Reason::meaning)),
                                redactor::clean)
                        .fill("last-pod", event.object().name()));
    }

    /** A StatefulSet's members keep their names, and a DaemonSet's Events give those of the pods that it has deleted. */
    private static Stream<String> namesOf(WorkloadView workload, List<PodView> pods, Context context) {
        if (workload.object() instanceof DaemonSet) {
            return Stream.concat(
                            pods.stream()
                                    .filter(pod -> pod.phase().equals("Failed"))
                                    .map(pod -> pod.ref().name()),
                            context.eventsOf(workload.ref()).items().stream()
                                    .filter(event -> event.reason().equals("FailedDaemonPod"))
                                    .sorted(Comparator.comparing(ObjectEvent::last)
                                            .reversed())
                                    .flatMap(event ->
                                            DAEMON_POD.matcher(event.message()).results())
                                    .map(found -> found.group(1)))
                    .distinct()
                    .limit(MOST_PODS);
        }
        Set<String> ready = pods.stream()
                .filter(PodView::isReady)
                .map(pod -> pod.ref().name())
                .collect(Collectors.toSet());
        int first = workload.spec().at("/ordinals/start").asInt(0);
        return IntStream.range(0, workload.spec().path("replicas").asInt(1))
                .mapToObj(i -> workload.ref().name() + "-" + (first + i))
                .filter(name -> !ready.contains(name))
                .limit(MOST_PODS);
    }
}
