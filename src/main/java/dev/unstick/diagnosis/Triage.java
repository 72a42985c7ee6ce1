package dev.unstick.diagnosis;

import dev.unstick.json.JsonSlice;
import dev.unstick.pod.ContainerView;
import dev.unstick.pod.PodView;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.stream.Stream;

/** Whether a pod deserves a closer look. */
public enum Triage {
    HEALTHY,
    /** On its way up or down, and not for long enough to tell. */
    YOUNG,
    SUSPECT;

    /** How long controllers and kubelets get to do what usually takes them a second. */
    public static final Duration SETTLE = Duration.ofSeconds(15);

    static Triage of(PodView pod, Duration threshold, Instant now) {
        if (!isUnsettled(pod)) {
            return HEALTHY;
        }
        Optional<Instant> waitedOut = troubledSince(pod).map(since -> since.plus(threshold));
        Optional<Instant> provable = provableSince(pod).map(since -> since.plus(SETTLE));
        return Stream.concat(waitedOut.stream(), provable.stream()).anyMatch(at -> !now.isBefore(at)) ? SUSPECT : YOUNG;
    }

    /** Anything but Ready, or finished and let go. */
    public static boolean isUnsettled(PodView pod) {
        if (pod.isTerminating()) {
            return true;
        }
        if (pod.isFinished()) {
            return pod.finalizers().contains(PodView.JOB_FINALIZER)
                    || (pod.status().getReason() != null && pod.isControlledBy("ReplicaSet"));
        }
        return !pod.phase().isEmpty() && !pod.isReady();
    }

    /** Whether a pod's JSON shows that {@link #isUnsettled} would deny it. Most pods' does, and they are never built. */
    static boolean isPlainlySettled(JsonSlice pod) {
        JsonSlice metadata = pod.get("metadata");
        JsonSlice status = pod.get("status");
        if (metadata.has("deletionTimestamp")) {
            return false;
        }
        if (status.get("phase").is("Succeeded")) {
            return !metadata.has("finalizers") && !status.has("reason");
        }
        if (status.get("phase").is("Running")) {
            for (JsonSlice condition : status.get("conditions").elements()) {
                if (condition.get("type").is("Ready")) {
                    return condition.get("status").is("True");
                }
            }
        }
        return false;
    }

    /** The earliest time that any rule counts its threshold from. */
    public static Optional<Instant> troubledSince(PodView pod) {
        if (pod.isTerminating()) {
            return pod.deadline();
        }
        return pod.isFinished() ? endOf(pod) : pod.unreadySince();
    }

    public static Optional<Instant> endOf(PodView pod) {
        return pod.endedAt().or(pod::unreadySince);
    }

    private static Optional<Instant> provableSince(PodView pod) {
        if (!pod.finalizers().isEmpty() && (pod.isStopped() || pod.isFinished())) {
            return endOf(pod);
        }
        if (pod.isTerminating()
                && (pod.isStopped() || pod.containers().stream().anyMatch(ContainerView::isInBackOff))) {
            return pod.deleteRequestedAt();
        }
        return Optional.empty();
    }
}
