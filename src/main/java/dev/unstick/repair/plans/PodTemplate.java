package dev.unstick.repair.plans;

import static java.util.Objects.requireNonNullElse;

import dev.unstick.judge.Chain;
import dev.unstick.model.Pods;
import dev.unstick.model.WorkloadView;
import dev.unstick.plan.Authority;
import dev.unstick.plan.Check;
import dev.unstick.plan.Edit;
import dev.unstick.plan.Plan;
import dev.unstick.plan.Step;
import dev.unstick.rules.Context;
import dev.unstick.rules.Subject;
import io.fabric8.kubernetes.api.model.apps.StatefulSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** The pod template that a chain's last link comes from, where a change to it would roll out by itself. */
record PodTemplate(WorkloadView workload) {

    /** A workload that holds its rollout back on purpose has none. */
    static Optional<PodTemplate> of(Chain chain, Context context) {
        Subject subject = chain.last().subject();
        return Optional.of(subject.workload())
                .filter(workload ->
                        workload.group().equals("apps") && !workload.kind().equals("ReplicaSet"))
                .flatMap(workload ->
                        workload.read(subject.ref().namespace(), context).found())
                .map(WorkloadView::new)
                .filter(view -> !view.isDeleted()
                        && !view.isUnobserved()
                        && !view.updatesOnDelete()
                        && !view.spec().path("paused").asBoolean(false)
                        && view.spec()
                                        .at("/updateStrategy/rollingUpdate/partition")
                                        .asInt(0)
                                == 0)
                .map(PodTemplate::new);
    }

    /** The JSON pointers to its containers. */
    Stream<String> containers() {
        return Stream.of("containers", "initContainers")
                .map(list -> "/spec/template/spec/" + list)
                .flatMap(this::itemsOf);
    }

    Stream<String> itemsOf(String list) {
        return IntStream.range(0, at(list).size()).mapToObj(i -> list + "/" + i);
    }

    /** The one to the container of this name. */
    Optional<String> container(String name) {
        return containers()
                .filter(path -> at(path + "/name").asString("").equals(name))
                .findFirst();
    }

    JsonNode at(String path) {
        return workload.spec().at(path.substring("/spec".length()));
    }

    Edit set(String path, Object value) {
        return Edit.of(workload.object(), path, value);
    }

    /** A StatefulSet waits for its broken members, whatever its template says, so those are replaced as well. */
    Plan plan(String name, String summary, String purpose, List<Edit> edits, Context context) {
        Step patch = Step.patch(workload.object(), purpose, edits);
        String rolls = "All pods of " + workload.ref().label() + " are replaced, by its own update strategy.";
        if (!(workload.object() instanceof StatefulSet set)) {
            return Plan.of(name, Authority.APPROVAL, summary, patch).touching(rolls);
        }
        String generation = String.valueOf(requireNonNullElse(set.getMetadata().getGeneration(), 0L) + 1);
        return Plan.of(
                        name,
                        Authority.APPROVAL,
                        summary,
                        patch.until(new Check.Reports("/status/observedGeneration", generation)))
                .touching(rolls)
                .then(Evictions.ofUnwell(Pods.ownedBy(set, context).items(), context));
    }
}
