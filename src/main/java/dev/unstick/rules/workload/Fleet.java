package dev.unstick.rules.workload;

import dev.unstick.model.ObjectRef;
import dev.unstick.model.PodView;
import dev.unstick.model.Pods;
import dev.unstick.model.Query;
import dev.unstick.model.Selectors;
import dev.unstick.model.Words;
import dev.unstick.model.Workload;
import dev.unstick.model.WorkloadView;
import dev.unstick.rules.Context;
import dev.unstick.rules.PlainSubject;
import dev.unstick.rules.Subject;
import dev.unstick.signal.Redactor;
import dev.unstick.signal.Rejection;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fabric8.kubernetes.api.model.apps.ReplicaSet;
import io.fabric8.kubernetes.api.model.batch.v1.CronJob;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.util.function.SingletonSupplier;

/** One workload, with the controller under it that makes its pods. */
public final class Fleet implements Subject {

    private final WorkloadView view;
    private final Context context;
    private final PlainSubject plain;
    private final SingletonSupplier<Optional<WorkloadView>> maker = SingletonSupplier.of(this::findMaker);
    private final SingletonSupplier<Optional<CreationRefusal>> refusal;

    Fleet(WorkloadView view, Context context) {
        this(view, context, null);
    }

    /** @param answer for a controller as it would be with a pod fewer: the refusal of a dry run of the next */
    public Fleet(WorkloadView view, Context context, @Nullable Rejection answer) {
        this.view = view;
        this.context = context;
        this.plain = new PlainSubject(view.object(), "Incomplete", context);
        this.refusal = SingletonSupplier.of(() -> answer == null
                ? maker().flatMap(found -> CreationRefusal.of(found, context))
                : Optional.of(CreationRefusal.ofDryRun(view, answer, context.now())));
    }

    WorkloadView view() {
        return view;
    }

    /** The ReplicaSet, the Job or the workload itself that is short of pods. */
    public Optional<WorkloadView> maker() {
        return maker.obtain();
    }

    Optional<CreationRefusal> refusal() {
        return refusal.obtain();
    }

    /** A Deployment's ReplicaSets, or a CronJob's Jobs. */
    List<WorkloadView> children() {
        Class<? extends HasMetadata> type = view.object() instanceof CronJob ? Job.class : ReplicaSet.class;
        return context
                .list(Query.of(type, ref().namespace())
                        .withLabels(Selectors.of(view.object())
                                .map(Selectors::narrowing)
                                .orElse("")))
                .items()
                .stream()
                .filter(child -> Pods.owns(ref(), child))
                .map(WorkloadView::new)
                .toList();
    }

    /** Its own and its children's, finished or not. */
    List<PodView> pods(Context apart) {
        List<HasMetadata> owners = view.object() instanceof Deployment
                ? children().stream().map(WorkloadView::object).toList()
                : List.of(view.object());
        return Pods.where(
                        Query.of(Pod.class, ref().namespace())
                                .withLabels(Selectors.of(view.object())
                                        .map(Selectors::narrowing)
                                        .orElse("")),
                        apart,
                        pod -> owners.stream().anyMatch(owner -> Pods.owns(ObjectRef.of(owner), pod.object())))
                .items();
    }

    private Optional<WorkloadView> findMaker() {
        if (LostRuns.overdueSince(view, context.now())
                .flatMap(due -> context.lastEvent(view.object(), "FailedCreate")
                        .filter(event -> !event.last().isBefore(due)))
                .isPresent()) {
            return Optional.of(view);
        }
        List<WorkloadView> children =
                view.object() instanceof Deployment || view.object() instanceof CronJob ? children() : List.of();
        return children.isEmpty() || view.setRefusal().isPresent()
                ? Optional.of(view)
                        .filter(self -> self.podsDue() > 0
                                || (!self.isDeleted() && self.failure().isPresent()))
                : children.stream()
                        .filter(child -> child.podsDue() > 0)
                        .max(Comparator.comparing(child -> child.createdAt().orElse(Instant.EPOCH)));
    }

    /** The template's env values are masked as a pod's would be. */
    static Redactor redactorOf(WorkloadView workload) {
        return workload.nextPod().map(pod -> new Redactor(new PodView(pod))).orElseGet(Redactor::withoutPod);
    }

    static Optional<ObjectRef> parentOf(HasMetadata object) {
        return PodView.controllerOf(object)
                .map(owner -> ObjectRef.of(owner, ObjectRef.of(object).namespace()))
                .filter(owner -> owner.qualifiedKind().matches("Deployment|CronJob"));
    }

    @Override
    public HasMetadata object() {
        return view.object();
    }

    @Override
    public ObjectRef ref() {
        return isSketched(PodView.OF_NO_KIND)
                ? ObjectRef.of("Workload", view.ref().namespace(), view.ref().name())
                : view.ref();
    }

    private boolean isSketched(String how) {
        return how.equals(object().getMetadata().getAnnotations().get(PodView.SKETCH));
    }

    @Override
    public Workload workload() {
        return parentOf(object()).map(Workload::of).orElseGet(() -> Workload.of(ref()));
    }

    @Override
    public String state() {
        return plain.state();
    }

    @Override
    public Stream<HasMetadata> lineage() {
        Optional<? extends HasMetadata> parent = parentOf(object())
                .flatMap(named ->
                        Workload.of(named).read(named.namespace(), context).found());
        return Stream.concat(plain.lineage(), parent.stream());
    }

    @Override
    public Optional<Map<String, String>> labels() {
        return plain.labels();
    }

    @Override
    public Map<String, String> placeholders() {
        return plain.placeholders();
    }

    @Override
    public List<String> impact() {
        return maker()
                .filter(found -> found.podsDue() > 0 && !isSketched(PodView.IMPLIED) && !isSketched(PodView.OF_NO_KIND))
                .map(found ->
                        ref().kind() + " " + ref().name() + " is short of " + Words.count(found.podsDue(), "pod") + ".")
                .stream()
                .toList();
    }
}
