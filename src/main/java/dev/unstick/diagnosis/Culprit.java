package dev.unstick.diagnosis;

import java.util.Set;

/** The object that has to change for the pod to move on. */
public record Culprit(String kind, String name) {

    private static final Set<String> OF_NAMESPACE = Set.of("Secret", "ConfigMap", "PodDisruptionBudget");
    private static final Set<String> OF_WORKLOAD = Set.of("Container", "Volume");

    /** How far one culprit of this kind reaches, and so which pods share an incident. */
    public enum Reach {
        CLUSTER,
        NAMESPACE,
        WORKLOAD
    }

    public Reach reach() {
        if (OF_WORKLOAD.contains(kind)) {
            return Reach.WORKLOAD;
        }
        return OF_NAMESPACE.contains(kind) ? Reach.NAMESPACE : Reach.CLUSTER;
    }

    @Override
    public String toString() {
        return kind + " " + name;
    }
}
