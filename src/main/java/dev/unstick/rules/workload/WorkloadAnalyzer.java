package dev.unstick.rules.workload;

import dev.unstick.diagnosis.Verdict;
import dev.unstick.model.Gap;
import dev.unstick.model.Known;
import dev.unstick.model.ObjectRef;
import dev.unstick.model.Query;
import dev.unstick.model.WorkloadView;
import dev.unstick.rules.Analyzer;
import dev.unstick.rules.Cause;
import dev.unstick.rules.Context;
import dev.unstick.rules.PlainSubject;
import dev.unstick.rules.Subject;
import dev.unstick.rules.Survey;
import dev.unstick.rules.pod.PodFailed;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.LimitRange;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.apps.ControllerRevision;
import io.fabric8.kubernetes.api.model.apps.DaemonSet;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fabric8.kubernetes.api.model.apps.ReplicaSet;
import io.fabric8.kubernetes.api.model.apps.StatefulSet;
import io.fabric8.kubernetes.api.model.batch.v1.CronJob;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Controllers of pods. All their kinds share one list of rules, and a workload is its top controller. */
public final class WorkloadAnalyzer implements Analyzer<Fleet> {

    public static final List<Cause<Fleet>> CAUSES = List.of(
            Cause.warning(new DependentsRemain()),
            Cause.critical(new CreationAwaitsWebhook()),
            Cause.warning(new CreationDenied()),
            Cause.warning(new QuotaExceeded()),
            Cause.warning(new LimitRangeViolated()),
            Cause.warning(new PodSecurityViolated()),
            Cause.warning(new ReferenceMissing()),
            Cause.warning(new PodCreationRefused()),
            Cause.warning(new PodsKeepFailing()),
            Cause.warning(new JobFailed()),
            Cause.warning(new CronJobBlocked()),
            Cause.critical(new ControllerSilent()),
            Cause.warning(new ScaledToZero()));

    private final Class<? extends HasMetadata> type;

    private WorkloadAnalyzer(Class<? extends HasMetadata> type) {
        this.type = type;
    }

    public static Stream<Analyzer<?>> all() {
        return Stream.of(
                        Deployment.class,
                        ReplicaSet.class,
                        StatefulSet.class,
                        DaemonSet.class,
                        CronJob.class,
                        Job.class)
                .map(WorkloadAnalyzer::new);
    }

    @Override
    public String kind() {
        return type.getSimpleName();
    }

    @Override
    public List<Class<? extends HasMetadata>> reads() {
        return List.of(type, ControllerRevision.class, ConfigMap.class, LimitRange.class);
    }

    @Override
    public void survey(Survey survey) {
        survey.sift(type, this::isPlainlyWell, object -> {
            WorkloadView workload = new WorkloadView(object);
            Optional<ObjectRef> top = Fleet.parentOf(object).filter(parent -> survey.isLive() || survey.holds(parent));
            // A manifest, or a fragment of text, is short of pods only if an Event says so.
            boolean reported = survey.isLive()
                    || workload.status().has("observedGeneration")
                    || workload.status().has("startTime");
            boolean troubled = (workload.podsDue() > 0
                            && (reported
                                    || Stream.of("FailedCreate", "ReplicaSetCreateError")
                                            .anyMatch(reason -> survey.hasEvent(workload.ref(), reason))))
                    || workload.failure().isPresent()
                    || (survey.isLive() && ControllerSilent.since(workload).isPresent());
            top.filter(parent -> troubled && survey.scope().covers(parent))
                    .ifPresent(parent -> survey.suspect(parent, "NotReady"));
            return (top.isEmpty() && troubled)
                    || PodsKeepFailing.isSuspect(workload, survey)
                    || (survey.isLongDeleted(object) && (top.isEmpty() || type == Job.class))
                    || JobFailed.since(workload)
                            .filter(at -> PodFailed.isNews(at, survey))
                            .isPresent()
                    || LostRuns.isSuspect(workload, survey.now())
                    || CronJobBlocked.firstOfTwoSkipped(workload, survey.now()).isPresent();
        });
    }

    /** A ReplicaSet says in its status when it cannot make a pod, and its Deployment repeats that. */
    private boolean isPlainlyWell(JsonNode object) {
        JsonNode status = object.path("status");
        boolean observed = status.path("observedGeneration").asLong(-1)
                >= object.at("/metadata/generation").asLong(Long.MAX_VALUE);
        return Survey.isNotDeleted(object)
                && switch (kind()) {
                    case "Deployment", "ReplicaSet" ->
                        observed
                                && WorkloadView.holds(status, "ReplicaFailure").isEmpty()
                                && !PodsKeepFailing.isUnavailable(status);
                    case "Job" -> WorkloadView.holds(status, "Complete").isPresent();
                    default -> false;
                };
    }

    @Override
    public Known<Fleet> read(ObjectRef object, Context context) {
        return PlainSubject.read(type, object, context).map(found -> new Fleet(new WorkloadView(found), context));
    }

    @Override
    public Subject describe(Fleet fleet, Context context) {
        return fleet;
    }

    @Override
    public List<Cause<Fleet>> causes(List<Cause<Fleet>> custom) {
        return Stream.concat(custom.stream(), CAUSES.stream()).toList();
    }

    /** One that is short of pods and is refused none waits for its controller's next try. */
    @Override
    public Verdict otherwise(Fleet fleet, Context context) {
        if (fleet.maker().filter(maker -> !maker.status().isEmpty()).isEmpty()) {
            return new Verdict.Clear(fleet.ref(), Verdict.Reason.Healthy);
        }
        boolean dumpLacksEvents = !context.isLive()
                && !context.eventsOf(fleet.ref()).complete()
                && context.list(Query.of(Pod.class, fleet.ref().namespace())).complete();
        if (dumpLacksEvents) {
            return new Verdict.Unknown(
                    fleet.ref(),
                    List.of(Gap.of(
                            fleet.ref().toString(), "it is short of pods, and the input has no Events to say why")));
        }
        return context.gaps().isEmpty()
                ? new Verdict.TooYoung(fleet.ref(), false)
                : new Verdict.Unknown(fleet.ref(), context.gaps());
    }
}
