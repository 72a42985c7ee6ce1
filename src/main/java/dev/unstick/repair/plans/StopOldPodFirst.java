package dev.unstick.repair.plans;

import dev.unstick.judge.Chain;
import dev.unstick.plan.Authority;
import dev.unstick.plan.Plan;
import dev.unstick.plan.Step;
import dev.unstick.repair.Repair;
import dev.unstick.rules.Context;
import dev.unstick.rules.pod.Surge;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import java.util.Map;
import java.util.Optional;

/** For a rolling update whose new pod needs the volume or the place that an old one keeps. */
final class StopOldPodFirst implements Repair {
    @Override
    public Optional<Plan> plan(Chain chain, Context context) {
        return chain.fact(Surge.class).map(this::oneAtATime).or(() -> allAtOnce(chain));
    }

    private Plan oneAtATime(Surge surge) {
        return Plan.of(
                        name(),
                        Authority.NAMED,
                        "Give Deployment " + surge.deployment().getMetadata().getName()
                                + " maxUnavailable 1, so that an old pod makes way for each new one.",
                        Step.set(
                                surge.deployment(),
                                "Stop an old pod before a new one starts",
                                "/spec/strategy/rollingUpdate/maxUnavailable",
                                1))
                .touching((surge.replicas() == 1
                                ? "Nothing serves until the new pod is Ready"
                                : "One pod fewer serves during the rollout")
                        + ", now and at each later release.");
    }

    private Optional<Plan> allAtOnce(Chain chain) {
        return chain.fact("VolumeAttachFailed", Deployment.class)
                .map(
                        deployment -> Plan.of(
                                        name(),
                                        Authority.NAMED,
                                        "Give Deployment "
                                                + deployment.getMetadata().getName()
                                                + " the strategy Recreate, so that the old pod frees the volume.",
                                        Step.set(
                                                deployment,
                                                "Stop the old pod before the new one starts",
                                                "/spec/strategy",
                                                Map.of("type", "Recreate")))
                                .touching(
                                        "The old pod stops at once, and nothing serves until the new one is Ready, now and at each later release."));
    }
}
