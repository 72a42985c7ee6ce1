package dev.unstick.incident.state;

import dev.unstick.diagnosis.Diagnosis;
import dev.unstick.diagnosis.Explained;
import dev.unstick.diagnosis.Link;
import dev.unstick.json.Digest;
import dev.unstick.model.ObjectRef;

/** Decides what shares an incident: all that one root holds up, in one cluster. A notice is an incident of its own. */
public final class IncidentKey {
    /** PagerDuty's limit on a deduplication key. */
    private static final int LENGTH = 255;

    private IncidentKey() {}

    /** The same for all that belong together. */
    public static String groupOf(String cluster, Diagnosis diagnosis) {
        return diagnosis.notice()
                ? of(cluster, diagnosis)
                : of(cluster, "root/" + pathOf(diagnosis.root()) + partOf(diagnosis));
    }

    /**
     * A node that is Ready is many things, and a fault of its network has nothing to do with one of its runtime. Empty
     * for any other root, and for a node that is down.
     */
    static String partOf(Explained told) {
        ObjectRef root = told.explanation().root();
        if (root == null || !root.qualifiedKind().equals("Node")) {
            return "";
        }
        return switch (told.rootCause()) {
            case "NodeNotReady", "NodeUnreachable", "NodeGone" -> "";
            case "KubeletNotSyncing", "KubeletNotFinalizing" -> "/kubelet";
            case "SandboxCreationFailed", "NetworkTeardownFailed" -> "/network";
            default -> "/" + told.rootCause();
        };
    }

    /**
     * The key of an incident that opens with this diagnosis. What waits for a pod goes by that pod's cause, so that the key
     * is the same whichever of the two verdicts comes first.
     */
    public static String of(String cluster, Diagnosis diagnosis) {
        String cause = diagnosis.object().isPod()
                ? diagnosis.cause()
                : diagnosis.explanation().chain().stream()
                        .filter(link -> link.object().isPod())
                        .map(Link::cause)
                        .findFirst()
                        .orElse(diagnosis.cause());
        return of(cluster, cause + "/" + pathOf(diagnosis.root()));
    }

    public static String of(String cluster, String rest) {
        return within(cluster + "/" + rest);
    }

    public static String within(String key) {
        return Digest.within(LENGTH, key);
    }

    public static String pathOf(ObjectRef root) {
        return (root.namespace().isEmpty() ? "" : root.namespace() + "/") + root.qualifiedKind() + "/" + root.name();
    }
}
