package dev.unstick.repair.plans;

import dev.unstick.diagnosis.Remedy;
import dev.unstick.judge.Chain;
import dev.unstick.judge.ChainLink;
import dev.unstick.judge.Planner;
import dev.unstick.plan.Plan;
import dev.unstick.repair.Case;
import dev.unstick.repair.Guard;
import dev.unstick.repair.Repair;
import dev.unstick.rules.Context;
import dev.unstick.rules.pod.Facts;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Every repair, in the order in which their plans are offered: the root's first, and the least drastic of those. */
public final class Repairs implements Planner {

    private static final List<Repair> ALL = List.of(
            new RestoreConfig(),
            new RollBack(),
            new CorrectReference(),
            new CorrectProbePort(),
            new CorrectServicePort(),
            new CorrectSelector(),
            new CorrectMemoryUnit(),
            new MakeExecutable(),
            new RaiseMemoryLimit(),
            new ScaleUp(),
            new LimitWebhookToCreate(),
            new ExemptWebhookBackend(),
            new RemoveWebhook(),
            new RemoveApiService(),
            new RaiseQuota(),
            new Uncordon(),
            new LoosenBudget(),
            new DeletePortHolder(),
            new CreateServiceAccount(),
            new RestoreNamespace(),
            new StopOldPodFirst(),
            new MarkNodeOutOfService(),
            new MovePodOffNode(),
            new RetainVolume(),
            new DeleteFinishedPod(),
            new DeleteBlockingJob(),
            new RemoveFinalizer(),
            new RollBackRelease(),
            new StopContainers(),
            new EndSidecar());

    public static List<String> names() {
        return ALL.stream().map(Repair::name).toList();
    }

    @Override
    public Result plan(Chain chain, Context context) {
        List<Plan> plans = new ArrayList<>(ofRoot(chain, context));
        ChainLink first = chain.first();
        Remedy remedy = first.finding().remedy().orElse(null);
        if (remedy == null || !(first.subject() instanceof Facts facts)) {
            return new Result(plans, null, null);
        }
        Case subject = new Case(facts, first.cause());
        Optional<String> objection = Guard.objection(remedy, subject);
        if (objection.isPresent()) {
            return new Result(plans, null, remedy + " is not safe: " + objection.get() + ".");
        }
        Plan own = subject.planFor(remedy);
        plans.removeIf(
                plan -> plan.steps().get(0).action().equals(own.steps().get(0).action()));
        plans.add(own);
        return new Result(plans, remedy, null);
    }

    /** The plans that mend the root. What a repair cannot read costs its plan, and casts no doubt on the diagnosis. */
    public static List<Plan> ofRoot(Chain chain, Context context) {
        Context apart = context.nextLink();
        return ALL.stream()
                .filter(repair -> chain.isWhole())
                .flatMap(repair -> repair.plan(chain, apart).stream())
                .map(plan -> AtTheSource.of(plan, chain, apart))
                .toList();
    }
}
