package dev.unstick.rules.workload;

import dev.unstick.diagnosis.Finding;
import dev.unstick.diagnosis.Severity;
import dev.unstick.knowledge.Stage;
import dev.unstick.model.ObjectEvent;
import dev.unstick.model.ObjectRef;
import dev.unstick.model.Pods;
import dev.unstick.model.Times;
import dev.unstick.model.WorkloadView;
import dev.unstick.rules.Context;
import dev.unstick.rules.Rule;
import dev.unstick.rules.pod.PodFailed;
import dev.unstick.rules.pod.Triage;
import dev.unstick.signal.Redactor;
import io.fabric8.kubernetes.api.model.batch.v1.CronJob;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.apache.commons.lang3.StringUtils;
import tools.jackson.databind.JsonNode;

/** A Job that has given up. Its last pod says why. */
final class JobFailed implements Rule<Fleet> {

    private static final Duration URGENT = Duration.ofHours(1);

    @Override
    public Optional<Finding> examine(Fleet fleet, Context context) {
        Optional<Instant> ended = since(fleet.view());
        return ended.filter(at -> !PodFailed.isPast(at, cronOf(fleet), context)).map(at -> {
            JsonNode condition = fleet.view().holds("Failed").orElseThrow();
            UnaryOperator<String> mask = Redactor.withoutPod()::clean;
            String said = condition.path("reason").asString("Failed") + ": "
                    + condition.path("message").asString("");
            Finding finding = new Finding(at, "The Job has failed, and will not try again.")
                    .atOnce()
                    .because("The Job controller says " + mask.apply(said))
                    .meaning(context.interpret(Stage.EVICTION, said), mask);
            Pods.ownedBy(fleet.object(), context).items().stream()
                    .filter(pod -> pod.phase().equals("Failed"))
                    .max(Comparator.comparing(pod -> Triage.endOf(pod).orElse(Times.UNKNOWN)))
                    .ifPresentOrElse(
                            pod -> finding.waitsOn(pod.ref()), () -> neverStarted(finding, fleet, context.nextLink()));
            return context.now().isBefore(at.plus(URGENT)) ? finding : finding.rated(Severity.INFO);
        });
    }

    /** At its deadline a Job deletes its pods, and only their Events say that the time went on trying to start. */
    private static void neverStarted(Finding finding, Fleet fleet, Context context) {
        List<ObjectEvent> events = context.lastEvent(fleet.object(), "SuccessfulCreate").stream()
                .map(created -> ObjectRef.pod(
                        fleet.ref().namespace(), StringUtils.substringAfterLast(created.message(), ' '), null))
                .filter(ObjectRef::hasValidNames)
                .flatMap(pod -> context.eventsOf(pod).items().stream())
                .toList();
        events.stream()
                .filter(event -> event.isWarning()
                        && events.stream().noneMatch(other -> other.reason().equals("Started")))
                .max(Comparator.comparing(event -> event.message().length()))
                .ifPresent(event -> finding.adding("Its pod never started: "
                                + Fleet.redactorOf(fleet.view()).clean(event.message()))
                        .fix("Mend what kept its pod from starting, and run it again."));
    }

    static Optional<Instant> since(WorkloadView workload) {
        return workload.holds("Failed")
                .filter(condition -> workload.object() instanceof Job && !workload.isDeleted())
                .map(condition -> Times.parse(
                                condition.path("lastTransitionTime").asString(""))
                        .orElse(Times.UNKNOWN));
    }

    private static Optional<CronJob> cronOf(Fleet fleet) {
        return fleet.lineage()
                .filter(CronJob.class::isInstance)
                .map(CronJob.class::cast)
                .findFirst();
    }
}
