package dev.unstick.function;

import dev.unstick.cluster.Cluster;
import dev.unstick.cluster.Documents;
import dev.unstick.cluster.EventLog;
import dev.unstick.cluster.MemoryDocuments;
import dev.unstick.cluster.PodWrite;
import dev.unstick.policy.Permissions;
import dev.unstick.policy.ReceiverSpec;
import dev.unstick.policy.Settings;
import java.util.List;

/**
 * What the functions run against. This is all that differs between {@code serve}, {@code scan} and {@code replay}.
 *
 * @param clusterFlags what a pasted command needs to reach the same cluster
 * @param streaming whether events keep arriving, as against one sweep that ends
 */
public record Surroundings(
        Cluster cluster,
        Documents ledger,
        Documents incidents,
        EventLog eventLog,
        PodWrite.Door door,
        Permissions permissions,
        List<ReceiverSpec> receivers,
        String clusterFlags,
        boolean streaming) {

    /** Around a recording nothing is stored, changed or sent. */
    public static Surroundings ofRecording(Cluster recording, Settings settings) {
        return new Surroundings(
                recording,
                new MemoryDocuments(),
                new MemoryDocuments(),
                EventLog.NONE,
                PodWrite.Door.SHUT,
                settings.permissions().planning(),
                List.of(),
                "",
                false);
    }
}
