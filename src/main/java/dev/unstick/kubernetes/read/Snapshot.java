package dev.unstick.kubernetes.read;

import dev.unstick.json.Json;
import dev.unstick.model.LabelIndex;
import dev.unstick.model.ObjectRef;
import dev.unstick.model.Query;
import io.fabric8.kubernetes.api.model.HasMetadata;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The objects of one kind as a list gave them. Past the first few they are kept as JSON, which takes a fifth of the memory. */
final class Snapshot<T extends HasMetadata> {
    private static final int FEW = 250;

    /** What a built pod with its managed fields takes. */
    private static final int BUILT_BYTES = 40_000;

    private final AtomicInteger count = new AtomicInteger();

    private record Item<T>(Map<String, String> labels, Supplier<T> object) {}

    private final Map<String, Map<String, Item<T>>> byNamespace = new ConcurrentHashMap<>();
    private volatile boolean whole = true;
    private @Nullable LabelIndex<Item<T>> index;

    /** What does not fit in the room that is left, in bytes, is left out. */
    void pack(T object, Class<T> type, AtomicLong room) {
        if (room.get() <= 0) {
            lacksSome();
            return;
        }
        if (count.incrementAndGet() <= FEW && room.get() > 2L * FEW * BUILT_BYTES) {
            room.addAndGet(-BUILT_BYTES);
            add(object, () -> object);
            return;
        }
        byte[] json = Json.bytes(object);
        room.addAndGet(-json.length);
        add(object, () -> Json.read(json, type));
    }

    void add(T object, Supplier<T> kept) {
        ObjectRef ref = ObjectRef.of(object);
        byNamespace
                .computeIfAbsent(ref.namespace(), unused -> new ConcurrentSkipListMap<>())
                .put(ref.name(), new Item<>(object.getMetadata().getLabels(), kept));
    }

    void lacksSome() {
        whole = false;
    }

    Optional<T> find(String namespace, String name) {
        return Optional.ofNullable(byNamespace.getOrDefault(namespace, Map.of()).get(name))
                .map(item -> item.object().get());
    }

    /** Empty if some may be missing. */
    Optional<List<T>> in(Query<T> query) {
        Map<String, String> labels = query.labelValues();
        return Optional.of(query)
                .filter(unused -> whole)
                .map(unused -> index().candidates(query).stream()
                        .filter(item -> item.labels().entrySet().containsAll(labels.entrySet()))
                        .map(item -> item.object().get())
                        .toList());
    }

    /** A whole snapshot is not added to. */
    private synchronized LabelIndex<Item<T>> index() {
        if (index == null) {
            LabelIndex<Item<T>> made = new LabelIndex<>();
            byNamespace.forEach(
                    (namespace, items) -> items.values().forEach(item -> made.add(namespace, item.labels(), item)));
            index = made;
        }
        return index;
    }
}
