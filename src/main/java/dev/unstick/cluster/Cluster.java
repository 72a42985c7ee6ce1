package dev.unstick.cluster;

import dev.unstick.diagnosis.DueWrite;
import dev.unstick.diagnosis.History;
import dev.unstick.diagnosis.Known;
import dev.unstick.diagnosis.Listing;
import dev.unstick.diagnosis.Probe;
import dev.unstick.json.JsonSlice;
import dev.unstick.pod.PodEvent;
import dev.unstick.pod.PodRef;
import dev.unstick.pod.PodView;
import io.fabric8.kubernetes.api.model.HasMetadata;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** What can be learned from a cluster. A passing fault is a {@link ClusterException}; a lack of permission is not. */
public interface Cluster {

    /** The namespace is ignored for an object that has none. */
    <T extends HasMetadata> Known<T> get(Resource<T> resource, String namespace, String name);

    /**
     * Hands over the objects one at a time. Returns whether there are certainly no others.
     *
     * @param skipped is shown an object's JSON first, and spares the building of those that it answers true for
     */
    <T extends HasMetadata> boolean forEach(Query<T> query, Predicate<JsonSlice> skipped, Consumer<T> action);

    /** The Events about any pod of this name. */
    Listing<PodEvent> eventsOf(PodRef pod);

    Probe probe(PodView pod, DueWrite write);

    /** A live cluster remembers nothing beyond the hints; a recording holds the whole story. */
    History history(PodRef pod, History hints);

    /** In a live cluster, not knowing means not being allowed to ask. */
    boolean isLive();

    default <T extends HasMetadata> boolean forEach(Query<T> query, Consumer<T> action) {
        return forEach(query, json -> false, action);
    }

    default <T extends HasMetadata> Listing<T> list(Query<T> query) {
        List<T> items = new ArrayList<>();
        boolean complete = forEach(query, items::add);
        return new Listing<>(items, complete);
    }

    /** The pod, unless another has taken its name. */
    default Known<PodView> pod(PodRef ref) {
        Known<PodView> pod = get(Resource.PODS, ref.namespace(), ref.name()).map(PodView::new);
        return pod.found().filter(found -> !found.ref().mayBe(ref)).isPresent() ? new Known.Absent<>() : pod;
    }
}
