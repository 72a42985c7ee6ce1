package dev.unstick.diagnosis;

/** The top of a pod's chain of controllers, or the pod itself when it has none. */
public record Workload(String kind, String name) {

    @Override
    public String toString() {
        return kind + "/" + name;
    }
}
