package dev.unstick.repair.plans;

import dev.unstick.judge.Chain;
import dev.unstick.model.ObjectRef;
import dev.unstick.plan.Authority;
import dev.unstick.plan.Plan;
import dev.unstick.plan.Step;
import dev.unstick.repair.Repair;
import dev.unstick.rules.Context;
import dev.unstick.rules.network.ServiceRoute;
import java.util.Optional;

/** For a Service that a failing client calls, where exactly one value of its port or targetPort fits. */
final class CorrectServicePort implements Repair {

    @Override
    public Optional<Plan> plan(Chain chain, Context context) {
        return chain.fact(ServiceRoute.Correction.class).map(found -> {
            String setting = found.path().replaceFirst(".*/", "") + " to "
                    + found.value().getValue();
            return Plan.of(
                            name(),
                            Authority.APPROVAL,
                            "In " + ObjectRef.of(found.service()).label() + ", set " + setting + ", which "
                                    + found.ground() + ".",
                            Step.set(
                                    found.service(),
                                    "Set its " + setting,
                                    found.path(),
                                    found.value().getValue()))
                    .touching("This holds for every client of the Service.")
                    .then(Evictions.ofBackedOff(chain, context));
        });
    }
}
