package dev.unstick.rules.workload;

import com.google.common.base.Strings;
import dev.unstick.knowledge.Reason;
import dev.unstick.knowledge.Stage;
import dev.unstick.model.ObjectEvent;
import dev.unstick.model.ObjectRef;
import dev.unstick.model.PodView;
import dev.unstick.model.WorkloadView;
import dev.unstick.rules.Context;
import dev.unstick.rules.pod.Triage;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the pods of a workload that the kubelet has ended. Some controllers keep them, and of others only Events remain. */
record Endings(WorkloadView workload, List<PodView> pods, Context context) {
    /** One pod's end, in the kubelet's raw words. */
    record Ending(ObjectRef pod, Instant at, String reason, String message) {}

    private static final int MOST_NAMES = 10;
    private static final Pattern DAEMON_POD = Pattern.compile("daemon pod [^/\\s]++/(\\S++)");

    /** Those of the hour up to the last, the earliest first. Events last as long, and a pod that is kept may be weeks old. */
    List<Ending> all() {
        Stream<Ending> found = switch (workload.ref().qualifiedKind()) {
            case "StatefulSet" -> byEvents(members());
            case "DaemonSet" -> byEvents(daemons());
            // A ReplicaSet's rejected pods have verdicts of their own.
            case "Deployment" -> kept().filter(ending -> ending.reason().equals("Evicted"));
            default -> kept();
        };
        List<Ending> all = found.filter(ending -> Reason.isOf(ending.reason(), Stage.EVICTION))
                .sorted(Comparator.comparing(Ending::at))
                .toList();
        return all.stream()
                .filter(ending -> ending.at()
                        .plus(Duration.ofHours(1))
                        .isAfter(all.get(all.size() - 1).at()))
                .toList();
    }

    private Stream<Ending> kept() {
        return pods.stream()
                .filter(pod -> pod.phase().equals("Failed"))
                .flatMap(pod -> Triage.endOf(pod).stream()
                        .map(at -> new Ending(
                                pod.ref(),
                                at,
                                Strings.nullToEmpty(pod.status().getReason()),
                                Strings.nullToEmpty(pod.status().getMessage()))));
    }

    private Stream<Ending> byEvents(Stream<String> names) {
        return names.distinct()
                .limit(MOST_NAMES)
                .flatMap(name ->
                        context.eventsOf(ObjectRef.pod(workload.ref().namespace(), name, null)).items().stream())
                .filter(ObjectEvent::isWarning)
                .map(event -> new Ending(event.object(), event.last(), event.reason(), event.message()));
    }

    /** Those that are not Ready. A member keeps its name from pod to pod. */
    private Stream<String> members() {
        Set<String> ready = pods.stream()
                .filter(PodView::isReady)
                .map(pod -> pod.ref().name())
                .collect(Collectors.toSet());
        return workload.members().filter(name -> !ready.contains(name));
    }

    private Stream<String> daemons() {
        return Stream.concat(
                kept().map(ending -> ending.pod().name()),
                context.eventsOf(workload.ref()).items().stream()
                        .filter(event -> event.reason().equals("FailedDaemonPod"))
                        .sorted(Comparator.comparing(ObjectEvent::last).reversed())
                        .flatMap(event -> DAEMON_POD.matcher(event.message()).results())
                        .map(found -> found.group(1)));
    }
}
