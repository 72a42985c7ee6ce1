package dev.unstick.repair.plans;

import com.google.common.collect.Maps;
import dev.unstick.judge.Chain;
import dev.unstick.model.LastApplied;
import dev.unstick.model.ObjectRef;
import dev.unstick.model.Pods;
import dev.unstick.model.Selectors;
import dev.unstick.plan.Authority;
import dev.unstick.plan.Plan;
import dev.unstick.plan.Step;
import dev.unstick.repair.Repair;
import dev.unstick.rules.Context;
import dev.unstick.rules.pod.Triage;
import dev.unstick.rules.service.NoReadyEndpoints;
import io.fabric8.kubernetes.api.model.LabelSelector;
import io.fabric8.kubernetes.api.model.Service;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;

/** For a Service that selects nothing, where the selector that was last applied, or one without a slip, selects pods that serve. */
final class CorrectSelector implements Repair {

    @Override
    public Optional<Plan> plan(Chain chain, Context context) {
        return chain.fact(NoReadyEndpoints.Unmatched.class)
                .map(NoReadyEndpoints.Unmatched::service)
                .flatMap(service -> {
                    List<Map<String, String>> serving =
                            Pods.matching(ObjectRef.of(service).namespace(), new LabelSelector(), context)
                                    .items()
                                    .stream()
                                    .filter(pod -> Triage.isServing(pod, context.now()))
                                    .map(pod -> pod.metadata().getLabels())
                                    .toList();
                    return applied(service, serving)
                            .map(selector -> of(service, selector, "was last applied"))
                            .or(() -> respelt(service, serving)
                                    .map(selector -> of(service, selector, "differs by one slip")))
                            .map(plan -> plan.then(Evictions.ofBackedOff(chain, context)));
                });
    }

    private static Optional<Map<String, String>> applied(Service service, List<Map<String, String>> serving) {
        Map<String, String> selector = new TreeMap<>();
        LastApplied.of(service)
                .at("/spec/selector")
                .forEachEntry((key, value) -> selector.put(key, value.asString("")));
        return Optional.of(selector)
                .filter(found -> !found.isEmpty()
                        && serving.stream().anyMatch(labels -> labels.entrySet().containsAll(found.entrySet())));
    }

    private static Optional<Map<String, String>> respelt(Service service, List<Map<String, String>> serving) {
        Map<String, String> written = service.getSpec().getSelector();
        List<Map<String, String>> close = serving.stream()
                .<Map<String, String>>map(labels -> new TreeMap<>(Maps.filterKeys(labels, written::containsKey)))
                .distinct()
                .filter(labels -> labels.size() == written.size())
                .filter(labels -> {
                    List<String> keys = written.keySet().stream()
                            .filter(key -> !Objects.equals(written.get(key), labels.get(key)))
                            .toList();
                    return keys.size() == 1
                            && CorrectReference.isSlip(
                                    written.getOrDefault(keys.get(0), ""), labels.getOrDefault(keys.get(0), ""));
                })
                .toList();
        return close.size() == 1 ? Optional.of(close.get(0)) : Optional.empty();
    }

    private Plan of(Service service, Map<String, String> selector, String ground) {
        String shown = Selectors.narrowing(new LabelSelector(List.of(), selector));
        return Plan.of(
                        name(),
                        Authority.APPROVAL,
                        "Give " + ObjectRef.of(service).label() + " the selector " + shown + ", which " + ground
                                + " and selects Ready pods.",
                        Step.set(service, "Set its selector to " + shown, "/spec/selector", selector))
                .touching(
                        "Every client of the Service then reaches those pods. If somebody cut them off on purpose, that is overridden.");
    }
}
