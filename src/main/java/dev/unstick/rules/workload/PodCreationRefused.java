package dev.unstick.rules.workload;

import dev.unstick.diagnosis.Finding;
import dev.unstick.model.ObjectRef;
import dev.unstick.model.Pods;
import dev.unstick.model.Times;
import dev.unstick.model.WorkloadView;
import dev.unstick.rules.Context;
import dev.unstick.rules.Rule;
import java.util.Optional;

final class PodCreationRefused implements Rule<Fleet> {

    @Override
    public Optional<Finding> examine(Fleet fleet, Context context) {
        return fleet.refusal()
                .map(refusal -> refusal.explained("the API server refuses them.", context)
                        .fill("maker", refusal.maker().ref().target()))
                .or(() -> nameTaken(fleet.view(), context));
    }

    /** A StatefulSet's controller takes a pod of that name for its own attempt, and leaves no Event. */
    private static Optional<Finding> nameTaken(WorkloadView set, Context context) {
        if (set.podsDue() == 0) {
            return Optional.empty();
        }
        return set.members()
                .limit(set.status().path("replicas").asInt(0) + 1L)
                .flatMap(name ->
                        context.nextLink().pod(ObjectRef.pod(set.ref().namespace(), name, null)).found().stream())
                .filter(pod -> !pod.isSketch() && !pod.isTerminating() && !Pods.owns(set.ref(), pod.object()))
                .findFirst()
                .map(pod -> new Finding(
                                Times.later(
                                        set.changedAt().orElse(Times.UNKNOWN),
                                        pod.createdAt().orElse(Times.UNKNOWN)),
                                "Its pods are not created: a pod that it does not own has the name "
                                        + pod.ref().name() + ".")
                        .because("It adopts such a pod only if that has no controller and matches its selector.")
                        .blame(pod.ref())
                        .fix("Delete that pod if it is left over, or give the StatefulSet another name."));
    }
}
