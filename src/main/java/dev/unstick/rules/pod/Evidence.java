package dev.unstick.rules.pod;

import dev.unstick.diagnosis.Finding;
import dev.unstick.diagnosis.Probe;
import dev.unstick.knowledge.Fault;
import dev.unstick.knowledge.Interpretation;
import dev.unstick.knowledge.Stage;
import dev.unstick.model.ContainerView;
import dev.unstick.model.ObjectEvent;
import dev.unstick.model.ObjectRef;
import dev.unstick.model.PodView;
import dev.unstick.model.Times;
import dev.unstick.model.Words;
import dev.unstick.signal.Rejection;
import java.time.Instant;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Sentences that several rules say. */
final class Evidence {

    private Evidence() {}

    /** Starts a finding that rests on a refused write. The refusal is proof, so it needs no waiting. */
    static Finding ofBlockedWrite(Facts facts, Rejection rejection, String summary) {
        List<Rejection> alike = facts.history().rejections().stream()
                .filter(other -> other.kind() == rejection.kind())
                .toList();
        Instant since = Stream.concat(alike.stream().map(Rejection::at).limit(1), releaseDueSince(facts).stream())
                .min(Comparator.naturalOrder())
                .orElse(rejection.at());
        Finding finding = new Finding(since, summary).atOnce();
        alike.stream()
                .collect(Collectors.groupingBy(Rejection::describe, LinkedHashMap::new, Collectors.toList()))
                .forEach((what, tries) -> finding.because(repeated(facts, what, tries)));
        if (facts.probe() instanceof Probe.Refused refused) {
            finding.because("A dry run of the " + refused.rejection().write().describe() + " is rejected"
                    + (alike.isEmpty() ? "." : " too."));
        }
        return finding.because(finalizers(facts.pod()));
    }

    private static Optional<Instant> releaseDueSince(Facts facts) {
        PodView pod = facts.pod();
        if (pod.isFinished() && pod.finalizers().contains(PodView.JOB_FINALIZER)) {
            return Triage.endOf(pod);
        }
        return pod.deleteRequestedAt()
                .or(() -> facts.owners()
                        .controller()
                        .found()
                        .flatMap(o -> Times.parse(o.getMetadata().getDeletionTimestamp())));
    }

    /** A service keeps only some of a long run. */
    static String repeated(Facts facts, String what, List<Rejection> tries) {
        return "The " + what + " was rejected "
                + (tries.size() == 1
                        ? "at "
                        : (facts.context().isLive() ? "at least " : "") + tries.size() + " times, last at ")
                + Times.show(tries.get(tries.size() - 1).at()) + ".";
    }

    static Optional<String> finalizers(PodView pod) {
        return pod.finalizers().isEmpty()
                ? Optional.empty()
                : Optional.of("Finalizer " + Words.some(pod.finalizers(), 5)
                        + " holds the pod, so force delete cannot remove it.");
    }

    static Optional<String> answer(Facts facts, Rejection rejection) {
        return Optional.ofNullable(rejection.message()).map(text -> "The API server answers: " + facts.quote(text));
    }

    static String of(Facts facts, ObjectEvent event) {
        return event.source() + ": " + facts.quote(event.message());
    }

    static Optional<String> of(Facts facts, String reason) {
        return facts.lastEvent(reason).map(event -> of(facts, event));
    }

    static String of(Facts facts, ContainerView container) {
        String name = container.title();
        if (container.isRunning()) {
            return name + " is reported running"
                    + container
                            .runningSince()
                            .map(at -> " since " + Times.show(at))
                            .orElse("") + ".";
        }
        return container
                .terminated()
                .map(end -> name + " ended"
                        + (end.getExitCode() == null ? "." : " with exit code " + end.getExitCode() + "."))
                .orElseGet(() -> name + " is waiting: " + container.waitingReason()
                        + (container.waitingMessage().isEmpty()
                                ? "."
                                : ": " + facts.quote(container.waitingMessage())));
    }

    static String ofNode(Facts facts) {
        String node = facts.pod()
                .node()
                .filter(name -> !ObjectRef.isUnknown(name))
                .map(name -> "Node " + name)
                .orElse("The node");
        if (facts.node().isAbsent()) {
            return node + " does not exist.";
        }
        return facts.nodeReadiness()
                .map(ready -> "True".equals(ready.getStatus())
                        ? node + " is Ready."
                        : node + " has been Ready=" + ready.getStatus() + " since "
                                + Times.show(Times.parse(ready.getLastTransitionTime())
                                        .orElse(Times.UNKNOWN))
                                + (ready.getMessage() == null ? "." : ": " + facts.quote(ready.getMessage())))
                .orElse(node + "'s state is not known.");
    }

    static Finding blameNode(Finding finding, Facts facts) {
        facts.pod().node().ifPresent(node -> finding.blame("Node", node).waitsOn(ObjectRef.of("Node", "", node)));
        return finding;
    }

    /** Adds what the catalogue knows of a message. Where that lays the fault with the node, the node is the root. */
    static Finding explained(Finding finding, Facts facts, Stage stage, String message) {
        return explained(finding, facts, facts.context().interpret(stage, message));
    }

    static Finding explained(Finding finding, Facts facts, Optional<Interpretation> known) {
        Optional<TinyLimit> limit = TinyLimit.behind(known, facts.pod())
                .filter(unused -> Startup.since(facts.pod()).isPresent());
        if (limit.isPresent()) {
            return limit.get().addTo(finding);
        }
        facts.pod()
                .node()
                .filter(node ->
                        known.filter(found -> found.fault() == Fault.NODE).isPresent())
                .map(node -> ObjectRef.of("Node", "", node))
                .ifPresent(node -> finding.rootedAt(node).waitsOn(node).fill("faulty-node", node.name()));
        return finding.meaning(known, facts::quote);
    }
}
