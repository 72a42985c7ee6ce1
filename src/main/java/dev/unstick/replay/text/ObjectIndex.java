package dev.unstick.replay.text;

import com.google.common.base.Suppliers;
import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.LinkedListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.SetMultimap;
import dev.unstick.json.Json;
import dev.unstick.model.ObjectRef;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.commons.lang3.StringUtils;
import tools.jackson.databind.JsonNode;

/** The objects that the text speaks of, and which of them a piece means when it gives only part of a name, or none. */
final class ObjectIndex {

    /** The kinds whose manifest says nothing of how they are. Input that holds no text never loads the vocabulary. */
    private static final Supplier<Set<String>> WITH_STATE = Suppliers.memoize(() -> Vocabulary.words("kindsWithState"));

    final Map<ObjectRef, ObjectNotes> all = new LinkedHashMap<>();

    private final Instant now;
    private final SetMultimap<List<String>, String> namespaces = LinkedHashMultimap.create();
    private final Map<String, Integer> unnamed = new HashMap<>();

    /** A few of the objects in trouble for each of kubectl's words, which is whom an unnamed piece may be about. */
    private final ListMultimap<String, ObjectRef> troubled = LinkedListMultimap.create();

    ObjectIndex(Instant now) {
        this.now = now;
    }

    static boolean hasState(ObjectRef ref) {
        return WITH_STATE.get().contains(ref.kind());
    }

    ObjectNotes notes(ObjectRef ref) {
        return all.computeIfAbsent(ref, unused -> new ObjectNotes());
    }

    void mentioned(ObjectRef ref) {
        namespaces.put(List.of(ref.kind(), ref.name()), ref.namespace());
    }

    /** The objects of this kind and name, if it gives no namespace itself. */
    List<ObjectRef> namesakes(ObjectRef ref) {
        return namespaces.get(List.of(ref.kind(), ref.name())).stream()
                .filter(namespace -> Names.isUnknown(ref.namespace()))
                .map(namespace -> ObjectRef.of(ref.kind(), namespace, ref.name()))
                .toList();
    }

    /** The object, in the one namespace that has such a name if it gives none itself. One with no name is a new one. */
    ObjectRef placed(ObjectRef ref) {
        if (Names.isUnknown(ref.name())) {
            int count = unnamed.merge(ref.kind(), 1, Integer::sum);
            return ObjectRef.of(ref.kind(), ref.namespace(), ObjectRef.UNKNOWN + (count == 1 ? "" : "-" + count));
        }
        return resolved(ref);
    }

    ObjectRef resolved(ObjectRef ref) {
        return namesakes(ref).size() == 1 ? namesakes(ref).get(0) : ref;
    }

    boolean hasTrouble() {
        return !troubled.isEmpty();
    }

    /** Whom a piece that names nobody is most likely about. */
    Optional<ObjectRef> likely(ObjectRef subject, String implied) {
        return troubled.entries().stream()
                .filter(entry -> mayMean(subject, entry.getValue()) && Symptom.fit(entry.getKey(), implied) > 0)
                .max(Comparator.comparing(entry -> Symptom.fit(entry.getKey(), implied)))
                .map(Map.Entry::getValue);
    }

    /** The pod, and the others of its ReplicaSet that are in the same trouble and have no log of their own. A log that names no pod goes for any that are named alike. */
    Set<ObjectRef> withReplicas(ObjectRef pod, boolean nameless) {
        String set = StringUtils.substringBeforeLast(pod.name(), "-") + "-";
        Set<ObjectRef> alike = new LinkedHashSet<>(List.of(pod));
        if ((nameless || Names.OF_A_REPLICA_SET.matcher(pod.name()).find()) && troubled.containsValue(pod)) {
            troubled.values().stream()
                    .filter(other -> other.name().startsWith(set)
                            && other.name().length() == pod.name().length()
                            && other.namespace().equals(pod.namespace())
                            && !notes(other).logged)
                    .forEach(alike::add);
        }
        return alike;
    }

    private static boolean mayMean(ObjectRef subject, ObjectRef other) {
        return other.kind().equals(subject.kind())
                && (Names.isUnknown(subject.namespace())
                        || Names.isUnknown(other.namespace())
                        || subject.namespace().equals(other.namespace()));
    }

    void noteTrouble(ObjectRef ref) {
        JsonNode object = ref.isPod() ? Json.object() : notes(ref).shown(now);
        boolean well = object.at("/status/phase").asString("").equals("Bound")
                || !hasState(ref)
                || ref.namespace().isEmpty()
                || object.at("/status/readyReplicas").asInt(0) > 0;
        String status = ref.isPod() ? notes(ref).status(now) : well ? "" : ref.kind();
        if (!status.isEmpty()
                && troubled.get(status).size() < 3
                && troubled.size() < 60
                && !troubled.containsEntry(status, ref)) {
            troubled.put(status, ref);
        }
    }
}
