package dev.unstick.diagnosis;

import java.util.Arrays;
import java.util.Optional;

/** Every built-in cause, spelled as it is in events, metrics, runbooks and the policy file. */
public enum Cause {
    PhaseRegressed(Severity.WARNING),
    StaticPodNotTornDown(Severity.CRITICAL),

    QosClassMismatch(Severity.CRITICAL),
    WebhookMutatesPod(Severity.CRITICAL),
    AdmissionPluginMutatesPod(Severity.CRITICAL),
    WebhookUnavailable(Severity.CRITICAL),
    AdmissionDenied(Severity.CRITICAL),
    NamespaceGone(Severity.CRITICAL),
    NodeGone(Severity.CRITICAL),
    NodeUnreachable(Severity.CRITICAL),
    StatusWriteRejected(Severity.CRITICAL),
    NetworkTeardownFailed(Severity.CRITICAL),
    ContainerStillRunning(Severity.CRITICAL),
    OrphanedJobFinalizer(Severity.CRITICAL),
    ForeignFinalizer(Severity.CRITICAL),
    CrashLoopDeleteDelayed(Severity.CRITICAL),
    VolumeTeardownStalled(Severity.CRITICAL),
    KubeletNotFinalizing(Severity.CRITICAL),
    EvictionBlocked(Severity.CRITICAL),

    StatefulSetRevisionStuck(Severity.WARNING),
    SchedulingGated(Severity.INFO),
    Unschedulable(Severity.WARNING),
    ConfigMissing(Severity.WARNING),
    VolumeAttachFailed(Severity.WARNING),
    VolumeMountFailed(Severity.WARNING),
    SandboxCreationFailed(Severity.WARNING),
    KubeletNotSyncing(Severity.WARNING),
    PullSecretAddedLate(Severity.WARNING),
    ImagePullFailed(Severity.WARNING),
    CrashLooping(Severity.WARNING),
    ReadinessGateUnmet(Severity.WARNING),
    SidecarBlocksJob(Severity.WARNING),
    ReadinessProbeFailing(Severity.WARNING),
    DeadPodLeftover(Severity.INFO),
    Unexplained(Severity.WARNING);

    private final Severity severity;

    Cause(Severity severity) {
        this.severity = severity;
    }

    Severity severity() {
        return severity;
    }

    /** Empty for the name of a custom rule's cause. */
    public static Optional<Cause> named(String name) {
        return Arrays.stream(values())
                .filter(cause -> cause.name().equals(name))
                .findFirst();
    }

    public boolean is(String name) {
        return name().equals(name);
    }
}
