package dev.unstick.repair.plans;

import dev.unstick.change.Revision;
import dev.unstick.judge.Chain;
import dev.unstick.model.ObjectRef;
import dev.unstick.model.PodView;
import dev.unstick.plan.Action;
import dev.unstick.plan.Step;
import dev.unstick.rules.Context;
import dev.unstick.rules.pod.Facts;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Replaces the pods that a mended workload would otherwise go on waiting for. An eviction still obeys any budget. */
final class Evictions {

    private static final int MOST = 10;

    private Evictions() {}

    /** A ReplicaSet's pod that sits out a back-off would take up to five minutes to notice. */
    static List<Step> ofBackedOff(Chain chain, Context context) {
        return chain.first().subject() instanceof Facts stuck && stuck.pod().isControlledBy("ReplicaSet")
                ? ofUnwell(
                        Stream.concat(Stream.of(stuck.pod()), stuck.siblings().items().stream())
                                .filter(pod -> pod.containers().stream()
                                        .anyMatch(container -> !container.isReady() && container.restarts() > 2))
                                .toList(),
                        context)
                : List.of();
    }

    static List<Step> ofUnwell(List<PodView> pods, Context context) {
        return pods.stream()
                .filter(pod -> !pod.isTerminating() && !Revision.isWell(pod, context.now()))
                .map(PodView::ref)
                .sorted(Comparator.comparing(ObjectRef::name))
                .limit(MOST)
                .map(pod ->
                        Step.of(pod, "Evict pod " + pod.name() + ", for its controller to replace", new Action.Evict()))
                .toList();
    }
}
