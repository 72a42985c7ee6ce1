package dev.unstick.replay.recorded;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Maps;
import dev.unstick.json.Json;
import dev.unstick.model.Known;
import dev.unstick.model.ObjectRef;
import dev.unstick.model.PodView;
import dev.unstick.model.Times;
import dev.unstick.signal.Rejection;
import dev.unstick.signal.invariant.Invariant;
import dev.unstick.signal.invariant.Lifecycle;
import dev.unstick.signal.invariant.PodState;
import dev.unstick.signal.invariant.Regression;
import io.fabric8.kubernetes.api.model.Pod;
import java.time.Instant;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** What is known of the pods that have borne one name, beyond what is known of any object. */
final class PodTrace {

    private static final int MOST_REJECTIONS = 200;
    private static final int MOST_PATCHES = 50;

    final Trace object = new Trace();

    /** Some audit record is about this name. */
    boolean audited;

    /** The latest state is the pod as it was created, before any kubelet had a word. */
    boolean newborn;

    @Nullable
    Supplier<JsonNode> sketch;

    /** A write whose content was not recorded. The state may be stale from then on. */
    Instant blindAt = Instant.MIN;

    /** A delete with no grace whose answer was not recorded. */
    Instant forcedAt = Instant.MIN;

    private final Map<String, Lifecycle> lifecycles = new HashMap<>(2);
    private final Map<String, Map<Invariant, Regression>> reported = new HashMap<>(0);
    private final NavigableMap<String, Map.Entry<Rejection, ObjectRef>> rejections = new TreeMap<>();
    private final NavigableMap<Instant, JsonNode> patches = new TreeMap<>();
    private final Map<Rejection.Write, Instant> lastSuccess = new EnumMap<>(Rejection.Write.class);

    void state(Version version, PodState state, Instant at) {
        lifecycles
                .computeIfAbsent(version.uid(), uid -> new Lifecycle())
                .add(state, version.resourceVersion(), at)
                .forEach(step -> regressed(version.uid(), step));
    }

    void regressed(@Nullable String uid, Regression regression) {
        reported.computeIfAbsent(requireNonNullElse(uid, ""), unused -> new EnumMap<>(Invariant.class))
                .merge(regression.broken(), regression, Regression::joinedWith);
    }

    /** Keeps the first and the latest of a long run. A record that arrives twice counts once. */
    void rejected(ObjectRef pod, Rejection rejection) {
        Instant at = rejection.at();
        String order =
                "%020d %09d %s %s".formatted(at.getEpochSecond(), at.getNano(), rejection.write(), rejection.actor());
        rejections.merge(order, Map.entry(rejection, pod), (a, b) -> a.getKey().message() != null ? a : b);
        if (rejections.size() > MOST_REJECTIONS) {
            rejections.remove(rejections.higherKey(rejections.firstKey()));
        }
    }

    void succeeded(Rejection.Write write, Instant at) {
        lastSuccess.merge(write, at, Times::later);
    }

    /** A change that was recorded without the pod that resulted. */
    void patched(Instant at, JsonNode patch) {
        patches.put(at, patch);
        if (patches.size() > MOST_PATCHES) {
            patches.pollFirstEntry();
        }
    }

    /** By the pod's uid, which is empty where it is not known. */
    Map<String, List<Regression>> regressions() {
        return new TreeMap<>(Maps.transformValues(
                reported, steps -> List.copyOf(requireNonNull(steps).values())));
    }

    List<Rejection> rejectionsOf(ObjectRef pod) {
        return rejections.values().stream()
                .filter(entry -> entry.getValue().mayBe(pod))
                .map(Map.Entry::getKey)
                .toList();
    }

    /** When a refusal stopped mattering: the same write went through, or the pod went. */
    Optional<Instant> endOf(Rejection rejection) {
        return Stream.of(lastSuccess.get(rejection.write()), object.deletedAt)
                .filter(at -> at != null && at.isAfter(rejection.at()))
                .min(Comparator.naturalOrder());
    }

    /** The pod's metadata and status, if it is still there and its state is known in full. */
    Optional<JsonNode> outline() {
        return json(BodyStore.Item::outline);
    }

    private Optional<JsonNode> json(Function<BodyStore.Item, ObjectNode> reader) {
        Version version = object.version;
        boolean forced = version != null && forcedAt.isAfter(version.seenAt());
        return latest(reader)
                .filter(pod -> !forced || !pod.at("/metadata/finalizers").isEmpty());
    }

    /** The pod as text shows it, if that is all that is known of it. */
    Optional<JsonNode> sketchAlone() {
        return Optional.ofNullable(sketch)
                .filter(only -> object.version == null && !object.isGone())
                .map(Supplier::get);
    }

    private Optional<JsonNode> latest(Function<BodyStore.Item, ObjectNode> reader) {
        Version version = object.version;
        return object.isGone() || object.body == null || version == null || blindAt.isAfter(version.seenAt())
                ? Optional.empty()
                : Optional.of(patchedSince(version.seenAt(), reader.apply(object.body)));
    }

    Known<PodView> state(ObjectRef name) {
        Optional<JsonNode> json = json(body -> body.as(ObjectNode.class));
        if (json.isPresent()) {
            return new Known.Present<>(new PodView(Json.read(json.get(), Pod.class)));
        }
        if (object.isGone() || latest(BodyStore.Item::outline).isPresent()) {
            return new Known.Absent<>();
        }
        if (sketch != null) {
            return new Known.Present<>(new PodView(Json.read(sketch.get(), Pod.class)));
        }
        return rejections.values().stream()
                .filter(entry -> endOf(entry.getKey()).isEmpty())
                .map(Map.Entry::getValue)
                .max(Comparator.comparing(ref -> ref.uid() != null))
                .<Known<PodView>>map(ref ->
                        new Known.Present<>(PodView.sketch(ObjectRef.pod(name.namespace(), name.name(), ref.uid()))))
                .orElse(new Known.Unknown<>());
    }

    private JsonNode patchedSince(Instant seenAt, ObjectNode pod) {
        patches.tailMap(seenAt, false).values().forEach(patch -> merge(pod, patch));
        return pod;
    }

    /** A strategic merge, as far as a kubelet uses it: conditions merge by type, and other lists are replaced. */
    private static void merge(ObjectNode target, JsonNode patch) {
        patch.forEachEntry((key, value) -> {
            if (value.isNull()) {
                target.remove(key);
            } else if (value.isObject() && target.get(key) instanceof ObjectNode inner) {
                merge(inner, value);
            } else if (key.equals("conditions") && target.get(key) instanceof ArrayNode conditions) {
                value.forEach(change -> mergeCondition(conditions, change));
            } else if (!key.startsWith("$")) {
                target.set(key, value.deepCopy());
            }
        });
    }

    private static void mergeCondition(ArrayNode conditions, JsonNode change) {
        Predicate<JsonNode> sameType = condition -> condition.path("type").equals(change.path("type"));
        if (change.has("$patch")) {
            conditions.removeIf(sameType);
        } else {
            JsonNode condition =
                    conditions.valueStream().filter(sameType).findFirst().orElseGet(conditions::addObject);
            merge(condition instanceof ObjectNode object ? object : conditions.addObject(), change);
        }
    }
}
