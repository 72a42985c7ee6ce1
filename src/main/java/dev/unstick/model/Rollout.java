package dev.unstick.model;

import dev.unstick.json.Json;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Pod;
import java.util.List;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/**
 * How far a workload has come, by the tests of {@code kubectl rollout status}. A Job has to complete, and a pod to be Ready.
 *
 * @param progress the same in words
 */
public record Rollout(Stage stage, String progress) {
    public static final List<String> KINDS = List.of("Deployment", "StatefulSet", "DaemonSet", "Job", "Pod");

    public enum Stage {
        /** Its controller has yet to see the last change, so its status and its pods are those of the one before. */
        UNSEEN,
        UNDER_WAY,
        DONE,
        FAILED
    }

    /** For an object of one of the {@link #KINDS}. */
    public static Rollout of(HasMetadata object) {
        JsonNode tree = Json.MAPPER.valueToTree(object);
        JsonNode status = tree.path("status");
        if (object instanceof Pod pod) {
            return ofPod(new PodView(pod));
        }
        if (object.getKind().equals("Job")) {
            return condition(status, "Failed", "True")
                    .map(reason -> new Rollout(Stage.FAILED, reason))
                    .orElseGet(() -> until(
                            condition(status, "Complete", "True").isPresent(),
                            status.path("succeeded").asInt(0) + " of "
                                    + tree.at("/spec/completions").asInt(1) + " completions"
                                    + (tree.at("/spec/suspend").asBoolean(false) ? ", and it is suspended" : "")));
        }
        if (status.path("observedGeneration").asLong(0)
                < tree.at("/metadata/generation").asLong(0)) {
            return new Rollout(Stage.UNSEEN, "its controller has not seen the last change");
        }
        boolean daemons = object.getKind().equals("DaemonSet");
        int wanted = daemons
                ? status.path("desiredNumberScheduled").asInt(0)
                : tree.at("/spec/replicas").asInt(1);
        int updated = status.path(daemons ? "updatedNumberScheduled" : "updatedReplicas")
                .asInt(0);
        int available =
                status.path(daemons ? "numberAvailable" : "availableReplicas").asInt(0);
        int surplus = Math.max(0, status.path("replicas").asInt(0) - wanted);
        int heldBack = tree.at("/spec/updateStrategy/type").asString("").equals("OnDelete")
                ? wanted
                : tree.at("/spec/updateStrategy/rollingUpdate/partition").asInt(0);
        String progress = updated + " of " + wanted + " updated, " + available + " available"
                + (surplus > 0 ? ", " + surplus + " to go away" : "")
                + (tree.at("/spec/paused").asBoolean(false) ? ", and it is paused" : "");
        return condition(status, "Progressing", "False")
                .filter("ProgressDeadlineExceeded"::equals)
                .map(reason -> new Rollout(Stage.FAILED, reason + ", with " + progress))
                .orElseGet(() -> until(updated >= wanted - heldBack && available >= wanted && surplus == 0, progress));
    }

    private static Rollout ofPod(PodView pod) {
        return pod.phase().equals("Failed")
                ? new Rollout(Stage.FAILED, "it has failed")
                : until(
                        pod.isFinished() || (pod.holds("Ready") && !pod.isTerminating()),
                        pod.phase() + (pod.isFinished() ? "" : pod.holds("Ready") ? " and Ready" : " and not Ready"));
    }

    public static Rollout until(boolean done, String progress) {
        return new Rollout(done ? Stage.DONE : Stage.UNDER_WAY, progress);
    }

    /** Its reason, if the condition has this value. */
    private static Optional<String> condition(JsonNode status, String type, String value) {
        return status.path("conditions")
                .valueStream()
                .filter(condition -> condition.path("type").asString("").equals(type)
                        && condition.path("status").asString("").equals(value))
                .map(condition -> condition.path("reason").asString(type))
                .findFirst();
    }
}
