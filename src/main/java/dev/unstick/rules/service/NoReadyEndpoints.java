package dev.unstick.rules.service;

import dev.unstick.diagnosis.Finding;
import dev.unstick.model.ObjectRef;
import dev.unstick.model.PodView;
import dev.unstick.model.Query;
import dev.unstick.model.Selectors;
import dev.unstick.model.Times;
import dev.unstick.model.Words;
import dev.unstick.model.WorkloadView;
import dev.unstick.rules.Context;
import dev.unstick.rules.Rule;
import io.fabric8.kubernetes.api.model.Namespace;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.api.model.apps.DaemonSet;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fabric8.kubernetes.api.model.apps.StatefulSet;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A Service with nothing behind it, that something waits for or somebody asks about. */
public final class NoReadyEndpoints implements Rule<Service> {

    /** Its selector fits no pod and no workload. */
    public record Unmatched(Service service) {}

    @Override
    public Optional<Finding> examine(Service service, Context context) {
        boolean matters = context.isLink() || context.reason().equals(Optional.of("Requested"));
        if (!matters || isOnItsWayOut(service, context) || !Backends.isDown(service, context)) {
            return Optional.empty();
        }
        ObjectRef ref = ObjectRef.of(service);
        String lead = "Service " + ref.name() + " has no ready endpoint: ";
        String selector = Selectors.narrowing(Backends.selectorOf(service));
        if (selector.isEmpty()) {
            return Optional.of(
                    new Finding(Times.UNKNOWN, lead + "it has no selector, and nothing has given it an address."));
        }
        List<PodView> pods = Backends.podsOf(service, context).items();
        List<ObjectRef> workloads =
                pods.stream().allMatch(PodView::isTerminating) ? workloadsOf(service, context) : List.of();
        Finding finding = new Finding(
                        Times.UNKNOWN,
                        lead
                                + (pods.isEmpty()
                                        ? "no pod has the labels " + selector + "."
                                        : "of its " + Words.count(pods.size(), "pod") + ", none is Ready."))
                .fill("selector", selector);
        workloads.forEach(finding::waitsOn);
        pods.stream()
                .sorted(Comparator.comparing(PodView::isTerminating))
                .limit(3)
                .forEach(pod -> finding.waitsOn(pod.ref()));
        return Optional.of(
                pods.isEmpty() && workloads.isEmpty()
                        ? finding.fix(
                                        "No workload in the namespace makes pods with these labels. Deploy it, or correct the Service's selector.")
                                .involving(new Unmatched(service))
                        : finding);
    }

    /** Then it is its deletion that is waited for, and not its endpoints. */
    private static boolean isOnItsWayOut(Service service, Context context) {
        return service.isMarkedForDeletion()
                && (!context.isLink()
                        || context.nextLink()
                                .get(Namespace.class, "", ObjectRef.of(service).namespace())
                                .found()
                                .filter(Namespace::isMarkedForDeletion)
                                .isPresent());
    }

    private static List<ObjectRef> workloadsOf(Service service, Context context) {
        return Stream.of(Deployment.class, StatefulSet.class, DaemonSet.class)
                .flatMap(type ->
                        context.list(Query.of(type, ObjectRef.of(service).namespace())).items().stream())
                .map(WorkloadView::new)
                .filter(workload -> Backends.selects(service, workload.podLabels()))
                .sorted(Comparator.comparing(WorkloadView::isScaledToZero))
                .map(WorkloadView::ref)
                .toList();
    }
}
