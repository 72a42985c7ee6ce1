package dev.unstick.diagnosis;

import static dev.unstick.diagnosis.Leaving.BACK_OFF;
import static dev.unstick.testing.Scene.healthy;
import static dev.unstick.testing.Scene.unready;
import static dev.unstick.testing.Scene.waiting;

import dev.unstick.json.Json;
import dev.unstick.testing.Scene;
import java.util.stream.Stream;

/** Pods that will not start or finish. */
final class Starting {

    static final Scene CREATING = waiting("ContainerCreating", "");
    static final String UNBOUND =
            "{spec: {nodeName: null}, metadata: {creationTimestamp: T-10m}, status: {phase: Pending, startTime: null, containerStatuses: [], conditions: [%s]}}";

    private Starting() {}

    static Stream<Row> willNotStart() {
        String attach = "Multi-Attach error for volume \"pvc-1\" Volume is already used by pod(s) old";
        return Stream.of(
                new Row(
                        "StatefulSetRevisionStuck",
                        waiting("ErrImagePull", "not found")
                                .pod("metadata: {labels: {controller-revision-hash: r1}}")
                                .owner("StatefulSet", "{spec: {replicas: 1}, status: {updateRevision: r2}}"),
                        null,
                        Remedy.RecreateStatefulPod,
                        "revision r1; the StatefulSet's is r2"),
                new Row(
                        "SchedulingGated",
                        healthy().pod(UNBOUND.formatted("")).pod("spec: {schedulingGates: [{name: x.io/q}]}"),
                        "x.io/q",
                        null,
                        "often deliberate"),
                new Row(
                        "Unschedulable",
                        unschedulable(
                                "0/5 nodes are available: 2 Insufficient nvidia.com/gpu, 3 node(s) had taint {a.io/b: }, that the pod didn't tolerate."),
                        null,
                        null,
                        "3 of 5 nodes: had taint {a.io/b: }, that the pod didn't tolerate."),
                new Row(
                        "Unschedulable",
                        unschedulable(
                                "0/4 nodes are available: pod has unbound immediate PersistentVolumeClaims. preemption: 0/4 nodes are available: 4 No."),
                        null,
                        null,
                        "pod has unbound immediate PersistentVolumeClaims."),
                new Row(
                        "ConfigMissing",
                        waiting("CreateContainerConfigError", "couldn't find key pw in Secret shop/db"),
                        "db",
                        null,
                        "Secret db has no key pw"),
                new Row(
                        "ConfigMissing",
                        CREATING.event(
                                        "FailedMount",
                                        "MountVolume.SetUp failed for volume \"v\" : configmap \"conf\" not found")
                                .event(
                                        "FailedMount",
                                        "Unable to attach or mount volumes: unmounted volumes=[v]",
                                        "lastTimestamp: T-1s"),
                        "conf",
                        null,
                        "ConfigMap conf does not exist"),
                new Row(
                        "ConfigMissing",
                        CREATING.pod("spec: {volumes: [{name: v, secret: {secretName: tls}}]}")
                                .event(
                                        "FailedMount",
                                        "MountVolume.SetUp failed for volume \"v\" : references non-existent secret key: ca.crt"),
                        "tls",
                        null,
                        "has no key ca.crt"),
                new Row(
                        "VolumeAttachFailed",
                        CREATING.pod("spec: {volumes: [{name: v, persistentVolumeClaim: {claimName: c}}]}")
                                .event("FailedAttachVolume", attach, "lastTimestamp: T-10m")
                                .event("FailedMount", "Unable to attach or mount volumes: unmounted volumes=[v]")
                                .sibling("old", "{spec: {nodeName: n2}, status: {phase: Running}}"),
                        "pvc-1",
                        null,
                        "Pod old on node n2 holds the same claim"),
                new Row(
                        "VolumeMountFailed",
                        CREATING.event("FailedAttachVolume", attach, "lastTimestamp: T-10m")
                                .event("SuccessfulAttachVolume", "ok", "lastTimestamp: T-9m")
                                .event(
                                        "FailedMount",
                                        "(combined from similar events): MountVolume.SetUp failed for volume \"v\" : mount failed",
                                        "count: 12"),
                        "v",
                        null,
                        "(12 times): MountVolume"),
                new Row(
                        "VolumeMountFailed",
                        CREATING.object(
                                "Event",
                                "e",
                                "{apiVersion: events.k8s.io/v1, reason: FailedMount, type: Warning, eventTime: T-10m,"
                                        + " series: {count: 7, lastObservedTime: T-1m}, regarding: {kind: Pod, namespace: shop, name: web-0}, note: 'failed for volume \"v\"'}"),
                        "v",
                        null,
                        "(7 times)"),
                sandbox(
                        "failed to allocate for range 0: no IP addresses available in range set",
                        "Every address of the node's pod range is reserved"),
                sandbox(
                        "failed to reserve sandbox name \"x\": name \"x\" is reserved for \"y\"",
                        "still holds the reserved name"),
                sandbox(
                        "no runtime for \"runsc\" is configured",
                        "asks for runsc, which this node's runtime has not been set up with"),
                new Row(
                        "KubeletNotSyncing",
                        CREATING.pod("status: {containerStatuses: []}"),
                        "n1",
                        null,
                        "never reported"),
                new Row(
                        "ImageRunsAsRoot",
                        waiting("CreateContainerConfigError", "container has runAsNonRoot and image will run as root"),
                        "app",
                        null,
                        "want of a runAsUser"),
                new Row(
                        "ImageRunsAsRoot",
                        waiting(
                                "CreateContainerConfigError",
                                "container has runAsNonRoot and image has non-numeric user (www), cannot verify user is non-root"),
                        "app",
                        null,
                        "numeric runAsUser"),
                new Row(
                        "ContainerStartFailed",
                        unready(
                                "Running",
                                BACK_OFF.formatted(
                                        "exitCode: 128, reason: StartError, message: 'exec: \"/app/server\": stat /app/server: no such file or directory'")),
                        "app",
                        null,
                        "/app/server"),
                new Row(
                        "ContainerStartFailed",
                        unready(
                                "Running",
                                "state: {waiting: {reason: CreateContainerError, message: 'a fault of next year'}}"),
                        "app",
                        null,
                        "a fault of next year"),
                new Row(
                        "PostStartHookFailed",
                        unready("Running", "state: {waiting: {reason: PostStartHookError}}"),
                        "app",
                        null,
                        "postStart hook fails"),
                new Row(
                        "PostStartHookFailed",
                        unready("Running", BACK_OFF.formatted("exitCode: 137"))
                                .event("FailedPostStartHook", "PostStartHook failed"),
                        "app",
                        null,
                        "postStart hook fails"),
                new Row(
                        "PostStartHookFailed",
                        CREATING.pod(
                                        "spec: {containers: [{name: app, lifecycle: {postStart: {exec: {command: [wait]}}}}]}")
                                .event("Started", "", "involvedObject: {fieldPath: 'spec.containers{app}'}"),
                        "app",
                        null,
                        "has not returned"),
                new Row(
                        "InitContainerHanging",
                        waiting("PodInitializing", "")
                                .pod("status: {initContainerStatuses: [{name: wait, state: {running: {}}}]}"),
                        "wait",
                        null,
                        "has not finished"),
                new Row(
                        "SchedulerSilent",
                        healthy().pod(UNBOUND.formatted("")).pod("spec: {schedulerName: batch}"),
                        "batch",
                        null,
                        "No scheduler has looked"),
                new Row(
                        "NodeUnreachable",
                        unready("Running", "ready: true, state: {running: {}}").node("Unknown"),
                        "n1",
                        null,
                        "kubelet has stopped reporting"),
                new Row(
                        "SandboxCreationFailed",
                        CREATING.event(
                                "FailedCreatePodSandBox", "container init was OOM-killed (memory limit too low?)"),
                        null,
                        null,
                        "own memory limit"),
                new Row("Unexplained", waiting("ReasonOfNextYear", "its words"), null, null, "its words"),
                new Row("Unexplained", unready("Unknown", "state: {}"), null, null, "not Ready"));
    }

    static Stream<Row> willNotPull() {
        Scene refused = waiting("ErrImagePull", "401 Unauthorized")
                .object("ServiceAccount", "default", "imagePullSecrets: [{name: login}]");
        return Stream.of(
                new Row(
                        "PullSecretAddedLate",
                        refused.owner("ReplicaSet", "spec: {replicas: 1, template: {spec: {}}}"),
                        "login",
                        Remedy.RecreatePod,
                        "lists login; the pod does not"),
                new Row("PullSecretAddedLate", refused, "login", null, "would replace it"),
                new Row(
                        "ImagePullFailed",
                        refused.pod("spec: {imagePullSecrets: [{name: login}]}"),
                        "registry.example.com/app:1",
                        null,
                        "wants credentials"),
                pull(
                        refused.container("state: {waiting: {reason: ErrImagePull, message: 'manifest unknown'}}"),
                        "no such tag"),
                pull(waiting("ErrImagePull", "toomanyrequests: You have reached your pull rate limit"), "throttling"),
                pull(waiting("InvalidImageName", "couldn't parse image reference"), "not a valid name"),
                pull(
                        waiting("ImagePullBackOff", "Back-off pulling image \"registry.example.com/app:1\"")
                                .event(
                                        "FailedMount",
                                        "MountVolume.SetUp failed for volume \"v\"",
                                        "lastTimestamp: T-10m")
                                .event(
                                        "Failed",
                                        "Failed to pull image \"registry.example.com/app:1\": dial tcp: lookup x: no such host"),
                        "registry"));
    }

    static Stream<Row> willNotRun() {
        return Stream.of(
                new Row(
                        "CrashLooping",
                        unready("Running", BACK_OFF.formatted("exitCode: 137, reason: OOMKilled")),
                        "app",
                        null,
                        "running out of memory"),
                new Row(
                        "CrashLooping",
                        unready("Running", BACK_OFF.formatted("exitCode: 137"))
                                .event("Killing", "Container app failed liveness probe, will be restarted"),
                        "app",
                        null,
                        "killed by its liveness probe"),
                new Row(
                        "CrashLooping",
                        unready("Running", "restartCount: 3, state: {terminated: {exitCode: 2, finishedAt: T-6m}}"),
                        "app",
                        null,
                        "exiting with code 2"),
                new Row(
                        "StartupStalled",
                        CREATING.event("FailedCreatePodContainer", "unable to ensure pod container exists"),
                        null,
                        null,
                        "unable to ensure"),
                new Row(
                        "StartupStalled",
                        CREATING.event("Pulling", "Pulling image \"web:1\"", "type: Normal"),
                        null,
                        null,
                        "web:1"),
                new Row(
                        "ReadinessGateUnmet",
                        unready("Running", "ready: true, state: {running: {}}")
                                .pod("spec: {readinessGates: [{conditionType: x.io/lb}]}")
                                .pod(
                                        "status: {conditions: [{type: Ready, status: 'False', lastTransitionTime: T-10m}, {type: ContainersReady, status: 'True'}]}"),
                        "x.io/lb",
                        null,
                        "No controller has set"),
                new Row(
                        "SidecarBlocksJob",
                        withSidecar("istio-proxy"),
                        "istio-proxy",
                        null,
                        "CronJob nightly is blocked"),
                new Row(
                        "SidecarBlocksJob",
                        withSidecar("shipper").flag("sidecars", "shipper"),
                        "shipper",
                        null,
                        "keeps running"),
                new Row(
                        "ReadinessProbeFailing",
                        unready(
                                        "Running",
                                        "restartCount: 4, state: {running: {}}, lastState: {terminated: {exitCode: 1, finishedAt: T-1h}}")
                                .event("Unhealthy", "Readiness probe failed: statuscode: 503"),
                        "app",
                        null,
                        "statuscode: 503"),
                new Row("DeadPodLeftover", evicted(1), null, Remedy.DeleteDeadPod, "low on resource"),
                new Row("DeadPodLeftover", evicted(1).without("ReplicaSet"), null, null, "replaced it is not known"),
                new Row(
                        "PhaseRegressed",
                        unready("Pending", "restartCount: 1, state: {waiting: {reason: ContainerCreating}}"),
                        null,
                        null,
                        "inferred"));
    }

    static Scene unschedulable(String message) {
        return healthy()
                .pod(UNBOUND.formatted("{type: PodScheduled, status: 'False', lastTransitionTime: T-10m, message: "
                        + Json.write(message) + "}"));
    }

    static Row sandbox(String error, String says) {
        Scene scene = CREATING.event("FailedMount", "for volume \"v\"", "lastTimestamp: T-10m")
                .event("FailedCreatePodSandBox", "Failed to create pod sandbox: " + error);
        return new Row("SandboxCreationFailed", scene, "n1", null, says);
    }

    static Row pull(Scene scene, String says) {
        return new Row("ImagePullFailed", scene, "registry.example.com/app:1", null, says);
    }

    static Scene withSidecar(String name) {
        return unready("Running", "ready: false")
                .pod(
                        "status: {containerStatuses: [{name: app, state: {terminated: {exitCode: 0, finishedAt: T-10m}}}, {name: %s, ready: true, state: {running: {}}}]}"
                                .formatted(name))
                .owner(
                        "Job",
                        "metadata: {ownerReferences: [{apiVersion: batch/v1, kind: CronJob, name: nightly, controller: true}]}")
                .object("CronJob", "nightly", "spec: {concurrencyPolicy: Forbid}");
    }

    static Scene evicted(int ready) {
        return healthy()
                .stopped()
                .pod("status: {reason: Evicted, message: 'The node was low on resource: memory.'}")
                .owner("ReplicaSet", "{spec: {replicas: 1}, status: {readyReplicas: %d}}".formatted(ready));
    }
}
