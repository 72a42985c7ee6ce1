package dev.unstick.replay.recorded;

import static java.util.Objects.requireNonNullElse;

import dev.unstick.diagnosis.Cluster;
import dev.unstick.diagnosis.DueWrite;
import dev.unstick.diagnosis.History;
import dev.unstick.diagnosis.Probe;
import dev.unstick.json.BadInputException;
import dev.unstick.json.Json;
import dev.unstick.model.Known;
import dev.unstick.model.LabelIndex;
import dev.unstick.model.Listing;
import dev.unstick.model.ObjectEvent;
import dev.unstick.model.ObjectRef;
import dev.unstick.model.PodView;
import dev.unstick.model.Query;
import dev.unstick.model.Resource;
import dev.unstick.rules.Kinds;
import dev.unstick.signal.Rejection;
import dev.unstick.signal.Signal;
import io.fabric8.kubernetes.api.model.Event;
import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Pod;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** The cluster as it stood at the end of a recording. What was never mentioned is unknown, unless its kind was listed. */
public final class RecordedCluster implements Cluster {

    /** A pod that was held by refusals for a time, and was free again before the recording ended. */
    public record Episode(ObjectRef pod, List<Rejection> rejections, Instant endedAt) {}

    private final Recorder recorded;
    private final Consumer<String> complaints;
    private final Map<Resource<?>, List<Recorder.Key>> keys;
    private final List<ObjectRef> podNames;
    private final Map<Resource<?>, LabelIndex<ObjectRef>> byNamespace = new ConcurrentHashMap<>();
    private final Map<Resource<?>, LabelIndex<ObjectRef>> byLabel = new ConcurrentHashMap<>();
    private volatile @Nullable Episode relived;

    /** @param complaints hears of each object that turns out not to be readable */
    public RecordedCluster(Recorder recorded, Consumer<String> complaints) {
        this.recorded = recorded;
        this.complaints = complaints;
        this.keys = recorded.objects.keySet().stream()
                .sorted(Comparator.comparing(Recorder.Key::name))
                .collect(Collectors.groupingBy(Recorder.Key::resource));
        this.podNames = recorded.pods.keySet().stream()
                .sorted(Comparator.comparing(ObjectRef::namespace).thenComparing(ObjectRef::name))
                .toList();
    }

    /** A signal for each pod that broke an invariant, whether or not it is still there. */
    public List<Signal> regressions() {
        return podNames.stream()
                .flatMap(name -> traceOf(name).regressions().entrySet().stream()
                        .map(found -> Signal.of(
                                ObjectRef.pod(
                                        name.namespace(),
                                        name.name(),
                                        found.getKey().isEmpty() ? null : found.getKey()),
                                Signal.Origin.Audit,
                                found.getValue().get(0))))
                .toList();
    }

    /** The pods that refusals still hold. Such a pod may look healthy, or be known by nothing else. */
    public List<ObjectRef> refused() {
        return podNames.stream()
                .filter(name -> !history(name, History.NONE).rejections().isEmpty())
                .toList();
    }

    public List<Episode> episodes(Duration atLeast) {
        List<Episode> episodes = new ArrayList<>();
        for (ObjectRef name : podNames) {
            PodTrace trace = traceOf(name);
            List<Rejection> all = trace.rejectionsOf(name);
            if (!all.isEmpty()
                    && all.stream().allMatch(rejection -> trace.endOf(rejection).isPresent())) {
                Instant end = trace.endOf(all.get(all.size() - 1)).orElseThrow();
                Version last = trace.object.version;
                String uid = last != null
                                && !last.uid().isEmpty()
                                && last.wasDeletedBy(null, all.get(0).at())
                        ? last.uid()
                        : null;
                if (!end.isBefore(all.get(0).at().plus(atLeast))) {
                    episodes.add(new Episode(ObjectRef.pod(name.namespace(), name.name(), uid), all, end));
                }
            }
        }
        return episodes;
    }

    /** While the action runs, the episode's pod is there and held, as it was then. */
    public void relive(Episode episode, Runnable action) {
        relived = episode;
        try {
            action.run();
        } finally {
            relived = null;
        }
    }

    @Override
    public Listing<Resource<GenericKubernetesResource>> kinds(Predicate<String> groups) {
        return new Listing<>(
                Stream.concat(
                                Kinds.all().stream().map(kind -> kind.as(GenericKubernetesResource.class)),
                                recorded.foreignKinds.values().stream())
                        .filter(kind -> groups.test(kind.group()))
                        .toList(),
                false);
    }

    @Override
    public <T extends HasMetadata> Known<T> get(Resource<T> resource, String namespace, String name) {
        ObjectRef ref = resource.ref(namespace, name);
        try {
            if (ref.isPod()) {
                return (recorded.pods.containsKey(ref) ? podNamed(ref) : this.<PodView>unmentioned(resource, namespace))
                        .map(pod -> resource.is(Pod.class)
                                ? resource.type().cast(pod.object())
                                : Json.MAPPER.convertValue(pod.object(), resource.type()));
            }
            Trace trace = Kinds.of(ref)
                    .map(typed -> recorded.objects.get(new Recorder.Key(typed, namespace, name)))
                    .orElseGet(() -> foreignLike(ref).get(ref));
            if (trace == null) {
                return unmentioned(resource, namespace);
            }
            if (trace.isGone()) {
                return new Known.Absent<>();
            }
            return trace.body == null
                    ? new Known.Unknown<>()
                    : new Known.Present<>(completed(trace.body.as(resource.type()), resource));
        } catch (BadInputException e) {
            complaints.accept(resource.kind() + " " + name + ": " + e.getMessage());
            return new Known.Unknown<>();
        }
    }

    private Map<ObjectRef, Trace> foreignLike(ObjectRef object) {
        return recorded.foreign.getOrDefault(object.qualifiedKind(), Map.of());
    }

    /** The items of a list may lack their kind. */
    private static <T> T completed(T object, Resource<?> resource) {
        if (object instanceof GenericKubernetesResource generic) {
            generic.setKind(resource.kind());
            generic.setApiVersion(requireNonNullElse(generic.getApiVersion(), resource.apiVersion()));
        }
        return object;
    }

    private <T> Known<T> unmentioned(Resource<?> resource, String namespace) {
        return !namespace.equals(ObjectRef.UNKNOWN)
                        && !resource.isSecret()
                        && recorded.coverage.covers(resource, namespace)
                ? new Known.Absent<>()
                : new Known.Unknown<>();
    }

    private Known<PodView> podNamed(ObjectRef name) {
        Episode episode = relived;
        if (episode != null && episode.pod().mayBe(name)) {
            return new Known.Present<>(PodView.sketch(episode.pod()));
        }
        return isJudgeable(name) ? traceOf(name).state(name) : new Known.Unknown<>();
    }

    private boolean isJudgeable(ObjectRef name) {
        PodTrace trace = traceOf(name);
        return !trace.newborn
                || recorded.seesStatus
                || !trace.rejectionsOf(name).isEmpty();
    }

    @Override
    public <T extends HasMetadata> boolean forEach(Query<T> query, Predicate<JsonNode> skipped, Consumer<T> action) {
        Resource<T> resource = query.resource();
        Predicate<String> wanted = namespace -> !resource.namespaced()
                || query.namespace().isEmpty()
                || query.namespace().equals(namespace);
        boolean listed = recorded.coverage.covers(resource, query.namespace());
        if (query.isOfHelmRecords()) {
            recorded.helmRecords.stream()
                    .filter(record -> wanted.test(ObjectRef.of(record).namespace()))
                    .map(resource.type()::cast)
                    .forEach(action);
            return listed;
        }
        if (resource.is(Event.class)) {
            Stream.concat(recorded.events.keySet().stream(), recorded.describedEvents.keySet().stream())
                    .distinct()
                    .filter(object -> wanted.test(object.namespace()))
                    .flatMap(this::rawEventsOf)
                    .forEach(event -> action.accept(resource.type().cast(event)));
            return listed;
        }
        Stream<ObjectRef> names =
                query.labels().isEmpty() && query.namespace().isEmpty() ? namesOf(resource) : narrowed(query);
        long unreadable = names.filter(name -> !name.isPod() || !isSkipped(name, skipped))
                .filter(name -> {
                    Known<T> known = get(resource, name.namespace(), name.name());
                    known.found().ifPresent(action);
                    return known.isUnknown();
                })
                .count();
        return listed && unreadable == 0;
    }

    private Stream<ObjectRef> namesOf(Resource<?> resource) {
        ObjectRef sample = resource.ref("", "");
        return sample.isPod()
                ? podNames.stream()
                : Kinds.of(sample)
                        .map(typed -> keys.getOrDefault(typed, List.of()).stream()
                                .map(key -> typed.ref(key.namespace(), key.name())))
                        .orElseGet(() -> foreignLike(sample).keySet().stream());
    }

    /** Text may leave an object's labels out, so one that has none is a candidate for every selector. */
    private Stream<ObjectRef> narrowed(Query<?> query) {
        boolean labelled = !query.labels().isEmpty();
        LabelIndex<ObjectRef> index = (labelled ? byLabel : byNamespace).computeIfAbsent(query.resource(), resource -> {
            LabelIndex<ObjectRef> made = new LabelIndex<>();
            namesOf(resource)
                    .forEach(name -> made.add(name.namespace(), labelled ? labelsOf(resource, name) : Map.of(), name));
            return made;
        });
        return Stream.concat(
                index.candidates(query).stream(),
                labelled ? index.unlabelled(query.namespace()).stream() : Stream.empty());
    }

    private Map<String, String> labelsOf(Resource<?> resource, ObjectRef name) {
        return get(resource, name.namespace(), name.name())
                .found()
                .map(object -> object.getMetadata().getLabels())
                .orElse(Map.of());
    }

    /** A pod that cannot be read is not skipped, so that reading it in full says what is wrong with it. */
    private boolean isSkipped(ObjectRef name, Predicate<JsonNode> skipped) {
        try {
            return isJudgeable(name)
                    && traceOf(name)
                            .outline()
                            .or(traceOf(name)::sketchAlone)
                            .filter(skipped)
                            .isPresent();

        } catch (BadInputException e) {
            return false;
        }
    }

    @Override
    public Listing<ObjectEvent> eventsOf(ObjectRef object) {
        return new Listing<>(
                rawEventsOf(ObjectRef.of(object.kind(), object.namespace(), object.name()))
                        .flatMap(event -> ObjectEvent.of(event).stream())
                        .toList(),
                recorded.coverage.covers(Resource.of(Event.class), object.namespace()));
    }

    @Override
    public Known<List<String>> logOf(ObjectRef pod, String container, boolean previous) {
        return recorded.logs.of(pod, container, previous);
    }

    private Stream<Event> rawEventsOf(ObjectRef name) {
        Map<String, Trace> real = recorded.events.get(name);
        if (real == null) {
            return recorded.describedEvents.getOrDefault(name, List::of).get().stream()
                    .map(event -> event.edit()
                            .withMessage(recorded.secrets.mask(event.getMessage()))
                            .build());
        }
        return new TreeMap<>(real).values().stream().flatMap(trace -> {
            try {
                return Stream.ofNullable(trace.body)
                        .map(body -> ObjectEvent.toCore(body.as(JsonNode.class)))
                        .toList()
                        .stream();
            } catch (BadInputException e) {
                complaints.accept("an Event about " + name.label() + ": " + e.getMessage());
                return Stream.empty();
            }
        });
    }

    @Override
    public Probe probe(PodView pod, DueWrite write) {
        return new Probe.NotRun();
    }

    @Override
    public History history(ObjectRef pod, History hints) {
        Episode episode = relived;
        if (episode != null && episode.pod().mayBe(pod)) {
            return new History(episode.rejections(), List.of(), true);
        }
        PodTrace trace = traceOf(Recorder.nameOf(pod.namespace(), pod.name()));
        return new History(
                trace.rejectionsOf(pod).stream()
                        .filter(rejection -> trace.endOf(rejection).isEmpty())
                        .map(rejection -> rejection.reworded(recorded.secrets::mask))
                        .toList(),
                trace.regressions().getOrDefault(requireNonNullElse(pod.uid(), ""), List.of()),
                trace.audited);
    }

    @Override
    public boolean isLive() {
        return false;
    }

    private PodTrace traceOf(ObjectRef name) {
        PodTrace trace = recorded.pods.get(name);
        return trace == null ? new PodTrace() : trace;
    }
}
