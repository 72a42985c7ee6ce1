package dev.unstick.repair.plans;

import dev.unstick.judge.Chain;
import dev.unstick.plan.Plan;
import dev.unstick.repair.Repair;
import dev.unstick.rules.Context;
import dev.unstick.rules.pod.TinyLimit;
import io.fabric8.kubernetes.api.model.Quantity;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** For a memory limit such as 512m, where 512Mi was meant. */
final class CorrectMemoryUnit implements Repair {
    private static final Pattern MILLI = Pattern.compile("[1-9]\\d{1,3}m");

    @Override
    public Optional<Plan> plan(Chain chain, Context context) {
        return chain.fact(TinyLimit.class)
                .flatMap(unused -> PodTemplate.of(chain, context))
                .flatMap(template -> of(template, context));
    }

    /** The API server shortens 2000m to 2, which then says nothing of what was meant. */
    private Optional<Plan> of(PodTemplate template, Context context) {
        Map<String, String> tiny = new LinkedHashMap<>();
        template.containers()
                .flatMap(container ->
                        Stream.of("limits", "requests").map(side -> container + "/resources/" + side + "/memory"))
                .filter(path -> template.at(path).isValueNode()
                        && TinyLimit.isTiny(new Quantity(template.at(path).asString())))
                .forEach(path -> tiny.put(path, template.at(path).asString()));
        return Optional.of(tiny)
                .filter(found -> !found.isEmpty() && found.values().stream().allMatch(MILLI.asMatchPredicate()))
                .map(found -> template.plan(
                        name(),
                        "Write Mi for m in the memory amounts of "
                                + template.workload().ref().label() + ".",
                        "Correct the unit of memory",
                        found.entrySet().stream()
                                .map(amount -> template.set(
                                        amount.getKey(), amount.getValue().replace("m", "Mi")))
                                .toList(),
                        context));
    }
}
