package dev.unstick.rules.pod;

import dev.unstick.diagnosis.Finding;
import dev.unstick.knowledge.Fault;
import dev.unstick.knowledge.Interpretation;
import dev.unstick.knowledge.Stage;
import dev.unstick.model.ContainerView;
import dev.unstick.model.ObjectEvent;
import dev.unstick.model.ObjectRef;
import dev.unstick.rules.Context;
import dev.unstick.rules.Rule;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

final class SandboxCreationFailed implements Rule<Facts> {

    private static final Pattern NETWORK =
            Pattern.compile("(?i)set ?up (network|pod)|network is not ready|\\bcni\\b|network sandbox");

    @Override
    public Optional<Finding> examine(Facts facts, Context context) {
        return Startup.since(facts.pod())
                .flatMap(since -> Startup.heldBy(facts, "FailedCreatePodSandBox", "NetworkNotReady")
                        // The failure's own Event expires, while this one is renewed at every try.
                        .or(() -> Startup.heldBy(facts, "SandboxChanged").filter(event -> event.count() > 2))
                        .map(event -> explain(facts, event, since))
                        .or(() -> lost(facts, since)));
    }

    /** After a restart of the node every container has ended as Unknown, and stays so until its pod has a new sandbox. */
    private static Optional<Finding> lost(Facts facts, Instant since) {
        List<ContainerView> containers = facts.pod().containers(ContainerView.Role.APP);
        if (containers.isEmpty()
                || !containers.stream()
                        .allMatch(one -> one.terminated()
                                .filter(end -> "Unknown".equals(end.getReason()))
                                .isPresent())) {
            return Optional.empty();
        }
        Optional<ObjectEvent> failure =
                facts.lastEvent("FailedCreatePodSandBox").or(() -> facts.lastEvent("NetworkNotReady"));
        Finding finding = failure.map(event -> explain(facts, event, since))
                .orElseGet(() -> Evidence.blameNode(
                        Providers.leadToNetworkAgent(
                                new Finding(since, "The pod has no sandbox.")
                                        .fix(
                                                "Get the node's network plugin running, and read the kubelet's log there."),
                                facts),
                        facts));
        return Optional.of(finding.because("The containers of " + facts.ref().name()
                + " are Unknown: the runtime lost them, as in a reboot, and they have had no new sandbox since."));
    }

    private static Finding explain(Facts facts, ObjectEvent event, Instant since) {
        Optional<Interpretation> known = facts.context().interpret(Stage.SANDBOX, event.message());
        Fault fault = known.map(Interpretation::fault).orElse(Fault.NODE);
        boolean network = NETWORK.matcher(event.message()).find();
        Optional<TinyLimit> limit = TinyLimit.behind(known, facts.pod()).filter(unused -> !network);
        if (limit.isPresent()) {
            return limit.get()
                    .addTo(new Finding(since, "The pod's sandbox cannot be created."))
                    .because(Evidence.of(facts, event))
                    .fill("node", "");
        }
        String summary = "The pod's sandbox cannot be created" + (network ? ": its network plugin fails." : ".");
        Finding finding =
                new Finding(since, summary).meaning(known, facts::quote).because(Evidence.of(facts, event));
        if (fault == Fault.POD) {
            return finding.fill("node", "");
        }
        Evidence.blameNode(network ? Providers.leadToNetworkAgent(finding, facts) : finding, facts);
        return fault == Fault.NODE
                ? finding
                : finding.rootedAt(ObjectRef.of(
                                "PodNetwork", "", known.orElseThrow().id()))
                        .fill("node", "");
    }
}
