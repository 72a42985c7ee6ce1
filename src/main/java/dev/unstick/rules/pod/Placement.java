package dev.unstick.rules.pod;

import static java.util.Objects.requireNonNull;

import dev.unstick.diagnosis.Finding;
import dev.unstick.knowledge.Fault;
import dev.unstick.knowledge.Interpretation;
import dev.unstick.knowledge.Stage;
import dev.unstick.model.Amounts;
import dev.unstick.model.ObjectEvent;
import dev.unstick.model.ObjectRef;
import dev.unstick.model.PodView;
import dev.unstick.model.Words;
import dev.unstick.rules.node.Fit;
import dev.unstick.rules.node.Obstacle;
import io.fabric8.kubernetes.api.model.PodSpec;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Says what shuts a pod out of the nodes that would otherwise take it. */
final class Placement {

    private static final Pattern AUTOSCALER = Pattern.compile("FailedScaleUp|NotTriggerScaleUp");

    private Placement() {}

    /** @param message the scheduler's own, raw; what is worked out here counts only where that agrees with it */
    static Finding explain(Facts facts, String message, Instant since) {
        PodView pod = facts.pod();
        List<?> alike = List.of(
                Placement.class,
                pod.controller().<Object>map(owner -> owner).orElse(pod.ref()),
                pod.metadata().getLabels(),
                Optional.ofNullable(pod.spec().getAffinity()),
                pod.claims());
        List<Fit> closest = facts.context().once(alike, apart -> Fit.closest(pod, Set.of(), apart));
        Finding finding = closest.stream()
                .findFirst()
                .map(fit -> message.contains("nodes are available") ? fit.agreeingWith(message) : fit)
                .flatMap(fit -> fit.worst()
                        .map(worst -> worked(facts, closest, fit, worst, since))
                        .map(plain -> Surge.against(fit, facts)
                                .map(surge -> surge.addTo(plain))
                                .orElse(plain)))
                .orElseGet(() -> quoted(facts, message, since));
        return withAutoscaler(finding, facts, message);
    }

    private static Finding worked(Facts facts, List<Fit> closest, Fit fit, Obstacle obstacle, Instant since) {
        ObjectRef node = ObjectRef.of("Node", "", fit.name());
        Finding finding = new Finding(since, "The pod fits on no node. " + obstacle.text())
                .involving(closest.get(0))
                .because(Optional.of(closest.stream().map(Fit::name).toList())
                        .filter(names -> closest.get(0).obstacles().size() == 1)
                        .map(names -> "Nothing else keeps it off " + Words.some(names, 5) + "."))
                .because(fit.obstacles().stream()
                        .filter(other -> !other.equals(obstacle))
                        .map(Obstacle::text));
        ObjectRef holder = obstacle.holder();
        return switch (obstacle.kind()) {
            case CORDON -> finding.rootedAt(node).fix("Uncordon the node, if the work on it is over.");
            case CONDITION ->
                finding.rootedAt(node)
                        .waitsOn(node)
                        .fill("tainted-node", node.name())
                        .meaning(
                                facts.context()
                                        .interpret(
                                                Stage.SCHEDULING,
                                                "1 node(s) had untolerated taint {" + obstacle.what() + ": }"),
                                facts::quote);
            case HOST_PORT ->
                heldBy(finding, requireNonNull(holder), facts)
                        .fix("Remove the pod that holds the port, or give this one another hostPort, or none.");
            case RESOURCE ->
                finding.fix(roomFor(obstacle.what(), facts.pod()))
                        .because(Optional.ofNullable(holder)
                                .filter(pod -> !obstacle.what().equals("pods"))
                                .map(pod -> "The largest request there is that of pod " + pod + "."))
                        .fill("full-node", node.name());
            case TOO_SMALL ->
                obstacle.room().signum() == 0
                        ? notOffered(finding, obstacle, facts)
                        : finding.fix("Lower the request, or add a node that is large enough.");
            case VOLUME ->
                finding.waitsOn(requireNonNull(holder))
                        .fix("Make room for the pod on a node that can reach the volume.");
            case TAINT, CONTROL_PLANE ->
                finding.fix("Add a toleration if the pod belongs on that node, or add a node without the taint.")
                        .rootedAt(ObjectRef.of("Taint", "", obstacle.what()));
            case SELECTOR, AFFINITY ->
                finding.fix("Correct the template, or label the nodes that the pod is meant for.");
            case ANTI_AFFINITY, POD_AFFINITY, SPREAD ->
                finding.fix("Add a node where the rule is met, run fewer replicas, or make the rule a preference.");
        };
    }

    private static String roomFor(String resource, PodView pod) {
        return (resource.equals("pods") ? "Raise the kubelet's maxPods" : "Lower the request")
                + ", make room on the node, or "
                + (pod.isControlledBy("DaemonSet")
                        ? "give the DaemonSet a priority class that preempts others. Another node would not help it."
                        : "add a node.");
    }

    /** No smaller request and no larger node helps where the nodes have none of a resource at all. */
    private static Finding notOffered(Finding finding, Obstacle obstacle, Facts facts) {
        String resource = obstacle.what();
        if (!resource.contains("/")) {
            return finding.fix("Find out why the node offers no " + resource
                    + ": its kubelet has not reported, or none is set aside.");
        }
        Optional<Interpretation> known = facts.context().interpret(Stage.SCHEDULING, "1 Insufficient " + resource);
        finding.meaning(known.filter(found -> !found.parts().containsKey("resource")), facts::quote);
        if (finding.fix() == null) {
            finding.fix("Get the device plugin for " + resource
                    + " running on a node that has the device, with its driver, or add such a node.");
        }
        return Providers.leadToDevicePlugin(
                finding.rootedAt(ObjectRef.of("DevicePlugin", "", resource)), resource, facts);
    }

    /** The holder counts as its workload, as any root pod does. */
    private static Finding heldBy(Finding finding, ObjectRef holder, Facts facts) {
        Optional<Facts> other = facts.context().pod(holder).found().map(pod -> new Facts(pod, facts.context()));
        other.filter(found -> found.pod().isTerminating()).ifPresent(found -> finding.waitsOn(holder));
        return finding.rootedAt(
                other.map(found -> found.workload().in(holder.namespace())).orElse(holder));
    }

    private static Finding quoted(Facts facts, String message, Instant since) {
        PodSpec spec = facts.pod().spec();
        Finding finding = new Finding(since, "The scheduler cannot place the pod.");
        List<String> asked = Amounts.requestsOf(spec).entrySet().stream()
                .filter(each -> message.contains("Insufficient " + each.getKey()))
                .map(each -> each.getKey() + "=" + Amounts.show(each.getKey(), each.getValue()))
                .toList();
        if (message.contains("affinity/selector") && !spec.getContainers().isEmpty()) {
            finding.because(
                    spec.getNodeSelector().isEmpty()
                            ? "It selects no node labels, so what rules nodes out is its node affinity."
                            : "Its node selector asks for "
                                    + Words.some(spec.getNodeSelector().entrySet(), 5) + ".");
        }
        return finding.meaning(facts.context().interpret(Stage.SCHEDULING, message), facts::quote)
                .because(Optional.of(asked)
                        .filter(some -> !some.isEmpty())
                        .map(some -> "The pod requests " + Words.some(some, 8) + " in all."));
    }

    /** Where an autoscaler should have added a node, the root is why it did not. */
    private static Finding withAutoscaler(Finding finding, Facts facts, String message) {
        Optional<String> plain =
                facts.context().interpret(Stage.SCHEDULING, message).map(Interpretation::id);
        List<ObjectEvent> events = facts.events().stream()
                .filter(event -> AUTOSCALER.matcher(event.reason()).matches()
                        || (event.reason().equals("FailedScheduling")
                                && event.message().startsWith("Failed to schedule pod")))
                .sorted(Comparator.comparing(
                                (ObjectEvent event) -> !event.reason().equals("FailedScaleUp"))
                        .thenComparing(ObjectEvent::last, Comparator.reverseOrder()))
                .limit(2)
                .toList();
        events.stream()
                .flatMap(event -> facts.context().interpret(Stage.SCHEDULING, event.message()).stream())
                .filter(known -> !plain.equals(Optional.of(known.id())))
                .findFirst()
                .ifPresent(known -> {
                    finding.meaning(Optional.of(known), facts::quote);
                    if (known.fault() == Fault.CLUSTER) {
                        finding.rootedAt(ObjectRef.of("Autoscaler", "", known.id()));
                    }
                });
        return finding.because(events.stream().map(event -> Evidence.of(facts, event)))
                .because(Evidence.of(facts, "TriggeredScaleUp").filter(text -> events.isEmpty()));
    }
}
