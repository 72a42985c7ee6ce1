package dev.unstick.repair.plans;

import dev.unstick.judge.Chain;
import dev.unstick.model.LastApplied;
import dev.unstick.model.ObjectRef;
import dev.unstick.model.Words;
import dev.unstick.plan.Authority;
import dev.unstick.plan.Plan;
import dev.unstick.plan.Step;
import dev.unstick.repair.Repair;
import dev.unstick.rules.Context;
import java.util.Optional;

/** Brings back a workload that something waits for, with the replicas that were last applied, or else with one. */
final class ScaleUp implements Repair {

    @Override
    public Optional<Plan> plan(Chain chain, Context context) {
        return Optional.of(chain.last().subject().object())
                .filter(workload -> chain.last().cause().equals("ScaledToZero") && !workload.isMarkedForDeletion())
                .map(workload -> {
                    int applied = LastApplied.of(workload).at("/spec/replicas").asInt(0);
                    int replicas = Math.max(1, applied);
                    return Plan.of(
                                    name(),
                                    Authority.APPROVAL,
                                    "Scale " + ObjectRef.of(workload).label() + " from zero to "
                                            + Words.count(replicas, "replica")
                                            + (applied > 0
                                                    ? ", as it was last applied."
                                                    : ". How many it had is not on record."),
                                    Step.set(
                                            workload,
                                            "Scale it to " + Words.count(replicas, "replica"),
                                            "/spec/replicas",
                                            replicas))
                            .touching("If somebody stopped it on purpose, that is overridden.")
                            .then(Evictions.ofBackedOff(chain, context))
                            .then(Nudges.of(chain));
                });
    }
}
