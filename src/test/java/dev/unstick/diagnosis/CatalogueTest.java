package dev.unstick.diagnosis;

import static dev.unstick.testing.Scene.DENIED;
import static dev.unstick.testing.Scene.JOB_FINALIZER;
import static dev.unstick.testing.Scene.MUTATED;
import static dev.unstick.testing.Scene.NOW;
import static dev.unstick.testing.Scene.QOS;
import static dev.unstick.testing.Scene.healthy;
import static dev.unstick.testing.Scene.overdue;
import static dev.unstick.testing.Scene.unready;
import static dev.unstick.testing.Scene.waiting;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.unstick.json.Json;
import dev.unstick.testing.Scene;
import java.time.Instant;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Every cause, from a state that began ten minutes before {@link Scene#NOW}. */
class CatalogueTest {

    private static final Scene HELD = overdue().stopped().countedByJob();
    private static final Scene CREATING = waiting("ContainerCreating", "");
    private static final String KUBELET =
            "{user: {username: 'system:node:n1'}, objectRef: {subresource: status}, stageTimestamp: %s}";
    private static final String EVICTION =
            "{verb: create, objectRef: {subresource: eviction}, responseStatus: {code: 429,"
                    + " details: {causes: [{message: The disruption budget web-pdb needs 1 healthy pods}]}}, stageTimestamp: %s}";
    private static final String BUDGET = "Cannot evict pod as it would violate the pod's disruption budget.";
    private static final String BACK_OFF =
            "restartCount: 5, state: {waiting: {reason: CrashLoopBackOff}}, lastState: {terminated: {%s, startedAt: T-3m, finishedAt: T-2m}}";
    private static final String UNBOUND =
            "{spec: {nodeName: null}, metadata: {creationTimestamp: T-10m}, status: {phase: Pending, startTime: null, containerStatuses: [], conditions: [%s]}}";

    record Row(Cause cause, Scene scene, String culprit, Remedy remedy, String says) {

        @Override
        public String toString() {
            return cause + ": " + says;
        }
    }

    static Stream<Row> proven() {
        String mutation =
                "annotations: {mutation.webhook.admission.k8s.io/round_0_index_%d: '{\"configuration\":\"%s\",\"webhook\":\"w\",\"mutated\":%s}'}";
        return Stream.of(
                new Row(
                        Cause.QosClassMismatch,
                        HELD.pod("status: {qosClass: Burstable}").rejected(QOS),
                        null,
                        Remedy.RepairQosClass,
                        "is Burstable but its spec makes it BestEffort"),
                new Row(
                        Cause.QosClassMismatch,
                        HELD.pod("status: {qosClass: Burstable}"),
                        null,
                        null,
                        "No rejection was seen"),
                new Row(
                        Cause.WebhookMutatesPod,
                        HELD.rejected(MUTATED, mutation.formatted(0, "injector", true)),
                        "injector",
                        Remedy.ReleaseFinalizerViaStatus,
                        "env (TOKEN)"),
                new Row(
                        Cause.WebhookMutatesPod,
                        HELD.rejected(MUTATED),
                        null,
                        Remedy.ReleaseFinalizerViaStatus,
                        "Which webhook is not known"),
                new Row(
                        Cause.WebhookMutatesPod,
                        HELD.rejected(MUTATED)
                                .webhook("Mutating", "a", "{}")
                                .webhook("Mutating", "b", "objectSelector: {matchLabels: {x: z}}"),
                        "a",
                        Remedy.ReleaseFinalizerViaStatus,
                        "The only mutating webhook"),
                new Row(
                        Cause.WebhookMutatesPod,
                        HELD.rejected(MUTATED).webhook("Mutating", "a", "{}").webhook("Mutating", "b", "{}"),
                        null,
                        Remedy.ReleaseFinalizerViaStatus,
                        "a.example.com in a, b.example.com in b"),
                new Row(
                        Cause.WebhookMutatesPod,
                        HELD.pod("status: {qosClass: Burstable}")
                                .rejected("Pod \"web-0\" is invalid: [Pod QoS is immutable, " + MUTATED),
                        null,
                        Remedy.ReleaseFinalizerViaStatus,
                        "immutable fields"),
                new Row(
                        Cause.WebhookMutatesPod,
                        overdue().countedByJob().rejected(MUTATED),
                        null,
                        null,
                        "not reported every container terminated"),
                new Row(
                        Cause.AdmissionPluginMutatesPod,
                        HELD.rejected(MUTATED, mutation.formatted(0, "idle", false)),
                        null,
                        Remedy.ReleaseFinalizerViaStatus,
                        "no webhook changing"),
                new Row(
                        Cause.WebhookUnavailable,
                        HELD.rejected(
                                "Internal error occurred: failed calling webhook \"opa.example.com\": Post: connection refused"),
                        "opa.example.com",
                        null,
                        "connection refused"),
                new Row(
                        Cause.AdmissionDenied,
                        HELD.rejected(DENIED + " for " + Scene.SECRET, "responseStatus: {code: 400}"),
                        "cost.example.com",
                        null,
                        "no label for [redacted]"),
                new Row(
                        Cause.AdmissionDenied,
                        HELD.rejected(
                                "pods \"web-0\" is forbidden: ValidatingAdmissionPolicy 'p' with binding 'b' denied request: no"),
                        "p",
                        null,
                        "Policy p denies"),
                new Row(
                        Cause.AdmissionDenied,
                        healthy().rejected(DENIED, "{verb: delete, requestObject: null}"),
                        "cost.example.com",
                        null,
                        "pod's deletion"),
                new Row(
                        Cause.PhaseRegressed,
                        healthy()
                                .record(
                                        "{verb: patch, user: {username: 'system:node:n1'}, objectRef: {name: web-0, subresource: status},"
                                                + " responseStatus: {code: 200}, requestObject: {metadata: {uid: pod-uid}, status: {phase: Pending}}}"),
                        null,
                        null,
                        "patched the phase to Pending"));
    }

    static Stream<Row> timed() {
        return Stream.of(willNotGo(), willNotStart(), willNotPull(), willNotRun())
                .flatMap(rows -> rows);
    }

    private static Stream<Row> willNotGo() {
        Scene mirror = healthy().pod("metadata: {annotations: {kubernetes.io/config.mirror: hash}}");
        return Stream.of(
                new Row(
                        Cause.StaticPodNotTornDown,
                        mirror.event(
                                        "Killing",
                                        "Stopping container app",
                                        "{lastTimestamp: T-10m, involvedObject: {uid: hash}}")
                                .sibling(
                                        "web-0",
                                        "metadata: {namespace: other, creationTimestamp: T-10m, annotations: {kubernetes.io/config.mirror: next}}"),
                        "n1",
                        null,
                        "successor other/web-0"),
                new Row(
                        Cause.NamespaceGone,
                        HELD.rejected("namespaces \"shop\" not found", "responseStatus: {code: 404}"),
                        "shop",
                        null,
                        "404 for the namespace"),
                new Row(
                        Cause.NodeGone,
                        overdue().stopped().deleted("nodes", "n1"),
                        "n1",
                        Remedy.ForceDeleteStoppedPod,
                        "Node n1 does not exist"),
                new Row(Cause.NodeGone, overdue().deleted("nodes", "n1"), "n1", null, "may still be running"),
                new Row(Cause.NodeUnreachable, overdue().node("Unknown"), "n1", null, "Ready=Unknown since"),
                new Row(
                        Cause.StatusWriteRejected,
                        healthy()
                                .rejected("status.x: Invalid value", KUBELET.formatted("T-10m"))
                                .rejected("status.x: Invalid value", KUBELET.formatted("T-6m")),
                        null,
                        null,
                        "rejected 2 times"),
                new Row(
                        Cause.NetworkTeardownFailed,
                        overdue().event("FailedKillPod", "error killing pod: failed to destroy network for sandbox"),
                        "n1",
                        null,
                        "destroy network"),
                new Row(
                        Cause.ContainerStillRunning,
                        overdue().event("FailedKillPod", "error killing pod: context deadline exceeded"),
                        "n1",
                        null,
                        "crictl stop --timeout 10 abc123"),
                new Row(Cause.ContainerStillRunning, overdue().without("Node"), "n1", null, "state is not known"),
                new Row(Cause.OrphanedJobFinalizer, HELD, null, Remedy.ReleaseJobFinalizer, "uncountedTerminatedPods"),
                new Row(Cause.OrphanedJobFinalizer, HELD.without("Job"), null, null, "would then run the work again"),
                new Row(
                        Cause.OrphanedJobFinalizer,
                        HELD.pod("status: {qosClass: Burstable}")
                                .object("Node", "n1", "status: {nodeInfo: {kubeletVersion: v1.32.3}}"),
                        null,
                        Remedy.ReleaseJobFinalizer,
                        "Only the Job tracking finalizer"),
                new Row(
                        Cause.ForeignFinalizer,
                        overdue()
                                .stopped()
                                .finalizers(JOB_FINALIZER, "x.io/a")
                                .pod(
                                        "metadata: {managedFields: [{manager: archiver, fieldsV1: {'f:metadata': {'f:finalizers': {'v:\"x.io/a\"': {}}}}}]}"),
                        "x.io/a",
                        null,
                        "set by archiver"),
                new Row(
                        Cause.ForeignFinalizer,
                        overdue().stopped().finalizers("x.io/a", "x.io/b").flag("release-finalizers", "x.io/b"),
                        "x.io/b",
                        Remedy.ReleaseListedFinalizer,
                        "unstick fix shop/web-0"),
                new Row(
                        Cause.VolumeTeardownStalled,
                        overdue().stopped().pod("spec: {volumes: [{name: data, nfs: {server: s, path: /}}]}"),
                        null,
                        null,
                        "This is an inference"),
                new Row(
                        Cause.KubeletNotFinalizing,
                        overdue().stopped().object("Namespace", "shop", "metadata: {deletionTimestamp: T-10m}"),
                        "n1",
                        Remedy.ForceDeleteStoppedPod,
                        "Namespace shop cannot finish deleting"),
                new Row(
                        Cause.KubeletNotFinalizing,
                        overdue().stopped().ownerRef("StatefulSet"),
                        "n1",
                        null,
                        "StatefulSet web waits"),
                new Row(
                        Cause.EvictionBlocked,
                        unready("Running", BACK_OFF.formatted("exitCode: 1"))
                                .rejected(BUDGET, EVICTION.formatted("T-10m"))
                                .rejected(BUDGET, EVICTION.formatted("T-6m")),
                        "web-pdb",
                        null,
                        "A drain of node n1"),
                new Row(
                        Cause.Unexplained,
                        overdue().pod("status: {containerStatuses: []}"),
                        null,
                        null,
                        "overdue for deletion"),
                new Row(Cause.Unexplained, HELD.webhook("Mutating", "a", "{}"), null, null, "No dry run was made"),
                new Row(
                        Cause.Unexplained,
                        overdue().stopped().finalizers(JOB_FINALIZER).owner("Job", "{}"),
                        null,
                        null,
                        "Job web cannot finish"));
    }

    private static Stream<Row> willNotStart() {
        String attach = "Multi-Attach error for volume \"pvc-1\" Volume is already used by pod(s) old";
        return Stream.of(
                new Row(
                        Cause.StatefulSetRevisionStuck,
                        waiting("ErrImagePull", "not found")
                                .pod("metadata: {labels: {controller-revision-hash: r1}}")
                                .owner("StatefulSet", "{spec: {replicas: 1}, status: {updateRevision: r2}}"),
                        null,
                        Remedy.RecreateStatefulPod,
                        "revision r1; the StatefulSet's is r2"),
                new Row(
                        Cause.SchedulingGated,
                        healthy().pod(UNBOUND.formatted("")).pod("spec: {schedulingGates: [{name: x.io/q}]}"),
                        "x.io/q",
                        null,
                        "often deliberate"),
                new Row(
                        Cause.Unschedulable,
                        unschedulable(
                                "0/5 nodes are available: 2 Insufficient nvidia.com/gpu, 3 node(s) had taint {a.io/b: }, that the pod didn't tolerate."),
                        null,
                        null,
                        "3 of 5 nodes: had taint {a.io/b: }, that the pod didn't tolerate."),
                new Row(
                        Cause.Unschedulable,
                        unschedulable(
                                "0/4 nodes are available: pod has unbound immediate PersistentVolumeClaims. preemption: 0/4 nodes are available: 4 No."),
                        null,
                        null,
                        "pod has unbound immediate PersistentVolumeClaims."),
                new Row(
                        Cause.ConfigMissing,
                        waiting("CreateContainerConfigError", "couldn't find key pw in Secret shop/db"),
                        "db",
                        null,
                        "Secret db has no key pw"),
                new Row(
                        Cause.ConfigMissing,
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
                        Cause.ConfigMissing,
                        CREATING.pod("spec: {volumes: [{name: v, secret: {secretName: tls}}]}")
                                .event(
                                        "FailedMount",
                                        "MountVolume.SetUp failed for volume \"v\" : references non-existent secret key: ca.crt"),
                        "tls",
                        null,
                        "has no key ca.crt"),
                new Row(
                        Cause.VolumeAttachFailed,
                        CREATING.pod("spec: {volumes: [{name: v, persistentVolumeClaim: {claimName: c}}]}")
                                .event("FailedAttachVolume", attach, "lastTimestamp: T-10m")
                                .event("FailedMount", "Unable to attach or mount volumes: unmounted volumes=[v]")
                                .sibling("old", "{spec: {nodeName: n2}, status: {phase: Running}}"),
                        "pvc-1",
                        null,
                        "Pod old on node n2 holds the same claim"),
                new Row(
                        Cause.VolumeMountFailed,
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
                        Cause.VolumeMountFailed,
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
                        "no pod IP address is left"),
                sandbox("failed to reserve sandbox name \"x\": name \"x\" is reserved for \"y\"", "name reserved"),
                sandbox("no runtime for \"runsc\" is configured", "lacks the container runtime"),
                new Row(
                        Cause.KubeletNotSyncing,
                        CREATING.pod("status: {containerStatuses: []}"),
                        "n1",
                        null,
                        "never reported"),
                new Row(
                        Cause.Unexplained,
                        waiting("CreateContainerConfigError", "container has runAsNonRoot and image will run as root"),
                        null,
                        null,
                        "runAsNonRoot"));
    }

    private static Stream<Row> willNotPull() {
        Scene refused = waiting("ErrImagePull", "401 Unauthorized")
                .object("ServiceAccount", "default", "imagePullSecrets: [{name: login}]");
        return Stream.of(
                new Row(
                        Cause.PullSecretAddedLate,
                        refused.owner("ReplicaSet", "spec: {replicas: 1, template: {spec: {}}}"),
                        "login",
                        Remedy.RecreatePod,
                        "lists login; the pod does not"),
                new Row(Cause.PullSecretAddedLate, refused, "login", null, "would replace it"),
                new Row(
                        Cause.ImagePullFailed,
                        refused.pod("spec: {imagePullSecrets: [{name: login}]}"),
                        "registry.example.com/app:1",
                        null,
                        "as unauthorised"),
                pull(
                        refused.container("state: {waiting: {reason: ErrImagePull, message: 'manifest unknown'}}"),
                        "does not have it"),
                pull(waiting("ErrImagePull", "toomanyrequests: You have reached your pull rate limit"), "rate-limited"),
                pull(waiting("InvalidImageName", "couldn't parse image reference"), "name is not valid"),
                pull(
                        waiting("ImagePullBackOff", "Back-off pulling image \"registry.example.com/app:1\"")
                                .event(
                                        "FailedMount",
                                        "MountVolume.SetUp failed for volume \"v\"",
                                        "lastTimestamp: T-10m")
                                .event(
                                        "Failed",
                                        "Failed to pull image \"registry.example.com/app:1\": dial tcp: lookup x: no such host"),
                        "cannot be reached"));
    }

    private static Stream<Row> willNotRun() {
        return Stream.of(
                new Row(
                        Cause.CrashLooping,
                        unready("Running", BACK_OFF.formatted("exitCode: 137, reason: OOMKilled")),
                        "app",
                        null,
                        "running out of memory"),
                new Row(
                        Cause.CrashLooping,
                        unready("Running", BACK_OFF.formatted("exitCode: 137"))
                                .event("Killing", "Container app failed liveness probe, will be restarted"),
                        "app",
                        null,
                        "killed by its liveness probe"),
                new Row(
                        Cause.CrashLooping,
                        unready("Running", "restartCount: 3, state: {terminated: {exitCode: 2, finishedAt: T-6m}}"),
                        "app",
                        null,
                        "exiting with code 2"),
                new Row(
                        Cause.ReadinessGateUnmet,
                        unready("Running", "ready: true, state: {running: {}}")
                                .pod("spec: {readinessGates: [{conditionType: x.io/lb}]}")
                                .pod(
                                        "status: {conditions: [{type: Ready, status: 'False', lastTransitionTime: T-10m}, {type: ContainersReady, status: 'True'}]}"),
                        "x.io/lb",
                        null,
                        "No controller has set"),
                new Row(
                        Cause.SidecarBlocksJob,
                        withSidecar("istio-proxy"),
                        "istio-proxy",
                        null,
                        "CronJob nightly is blocked"),
                new Row(
                        Cause.SidecarBlocksJob,
                        withSidecar("shipper").flag("sidecars", "shipper"),
                        "shipper",
                        null,
                        "keeps running"),
                new Row(
                        Cause.ReadinessProbeFailing,
                        unready(
                                        "Running",
                                        "restartCount: 4, state: {running: {}}, lastState: {terminated: {exitCode: 1, finishedAt: T-1h}}")
                                .event("Unhealthy", "Readiness probe failed: statuscode: 503"),
                        "app",
                        null,
                        "statuscode: 503"),
                new Row(Cause.DeadPodLeftover, evicted(1), null, Remedy.DeleteDeadPod, "low on resource"),
                new Row(
                        Cause.DeadPodLeftover,
                        evicted(1).without("ReplicaSet"),
                        null,
                        null,
                        "replaced it is not known"),
                new Row(
                        Cause.PhaseRegressed,
                        unready("Pending", "restartCount: 1, state: {waiting: {reason: ContainerCreating}}"),
                        null,
                        null,
                        "inferred"));
    }

    static Stream<Arguments> notStuck() {
        Scene mirror = healthy().pod("metadata: {annotations: {kubernetes.io/config.mirror: hash}}");
        return Stream.of(
                arguments(
                        "inside its grace period",
                        healthy().pod("metadata: {deletionTimestamp: T+1h, deletionGracePeriodSeconds: 7200}")),
                arguments("a failed Job's pod", healthy().stopped().ownerRef("Job")),
                arguments(
                        "a native sidecar",
                        withSidecar("x")
                                .pod(
                                        "status: {containerStatuses: [{name: app, state: {terminated: {exitCode: 0}}}],"
                                                + " initContainerStatuses: [{name: istio-proxy, ready: true, state: {running: {}}}]}")),
                arguments("a container that is no known sidecar", withSidecar("worker")),
                arguments("recovered after its warnings", healthy().event("FailedMount", "for volume \"v\"")),
                arguments(
                        "a static pod's liveness restart",
                        mirror.event(
                                "Killing",
                                "Container app failed liveness probe, will be restarted",
                                "involvedObject: {fieldPath: 'spec.containers{app}'}")),
                arguments(
                        "a static pod started after the Killing",
                        mirror.event("Killing", "Stopping container app", "lastTimestamp: T-3h")),
                arguments(
                        "another manifest's Killing",
                        mirror.event(
                                "Killing",
                                "Stopping container app",
                                "{lastTimestamp: T-1h, involvedObject: {uid: other}}")),
                arguments(
                        "a name reused by a new uid",
                        healthy().finalizers(JOB_FINALIZER).rejected(MUTATED, "stageTimestamp: T-3h")),
                arguments(
                        "somebody's own illegal edit",
                        healthy().finalizers("x.io/a").rejected(MUTATED, "requestObject: {spec: {containers: []}}")),
                arguments(
                        "a refused label on a healthy pod",
                        healthy()
                                .rejected(
                                        DENIED,
                                        "requestObject: {metadata: {labels: {a: b}, $deleteFromPrimitiveList/finalizers: null}}")),
                arguments(
                        "a dry run",
                        healthy().finalizers(JOB_FINALIZER).rejected(MUTATED, "requestURI: '/x?dryRun=All'")),
                arguments(
                        "Unstick's own request",
                        healthy().finalizers(JOB_FINALIZER).rejected(MUTATED, "userAgent: unstick/0.1.0")),
                arguments(
                        "a budget that protects a Ready pod",
                        healthy()
                                .rejected(BUDGET, EVICTION.formatted("T-10m"))
                                .rejected(BUDGET, EVICTION.formatted("T-6m"))),
                arguments("an evicted pod that is not replaced yet", evicted(0)),
                arguments("an ignored pod", overdue().pod("metadata: {annotations: {unstick.dev/ignore: 'true'}}")),
                arguments(
                        "an ignored owner",
                        overdue().owner("ReplicaSet", "metadata: {annotations: {unstick.dev/ignore: 'true'}}")),
                arguments(
                        "an ignored namespace",
                        overdue().object("Namespace", "shop", "metadata: {annotations: {unstick.dev/ignore: 'true'}}")),
                arguments("a namespace left out", overdue().flag("exclude-namespaces", "sh*")),
                arguments("a namespace not included", overdue().flag("include-namespaces", "other")),
                arguments("labels not selected", overdue().flag("selector", "tier in (a, b)")),
                arguments("labels left out", overdue().flag("exclude-selector", "!tier")),
                arguments(
                        "a longer threshold, with no lesser cause meanwhile",
                        overdue().node("Unknown").flag("thresholds", "NodeUnreachable=1h")));
    }

    @ParameterizedTest
    @MethodSource({"proven", "timed"})
    void namesTheCauseTheCulpritAndTheSafeRemedy(Row row) {
        Diagnosis found = row.scene().diagnosis();

        assertThat(found.cause()).isEqualTo(row.cause().name());
        assertThat(found.culprit() == null ? null : found.culprit().name()).isEqualTo(row.culprit());
        assertThat(found.remedy()).isEqualTo(row.remedy());
        assertThat(found.toString()).contains(row.says());
    }

    @ParameterizedTest
    @MethodSource("timed")
    void waitsForTheThresholdAndNoLonger(Row row) {
        assertThat(row.scene().diagnose(NOW.minusSeconds(301))).isEmpty();
        assertThat(row.scene().diagnose(NOW.minusSeconds(300)))
                .map(Diagnosis::cause)
                .contains(row.cause().name());
    }

    @ParameterizedTest
    @MethodSource("proven")
    void needsNoWaitingWhenThereIsProof(Row row) {
        assertThat(row.scene().flag("stuck-after", "1d").diagnosis().cause())
                .isEqualTo(row.cause().name());
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("notStuck")
    void leavesLookAlikesAlone(String what, Scene scene) {
        assertThat(scene.diagnose(NOW)).isEmpty();
    }

    @Test
    void aCrashLoopingPodsDeletionIsInformationalFrom15SecondsAndRemediableOnceOverdue() {
        Scene scene = overdue().container(BACK_OFF.formatted("exitCode: 1"));
        Instant requested = NOW.minusSeconds(630);

        assertThat(scene.diagnose(requested.plusSeconds(14))).isEmpty();
        assertThat(Stream.of(15, 329, 330)
                        .map(seconds ->
                                scene.diagnose(requested.plusSeconds(seconds)).orElseThrow()))
                .extracting(Diagnosis::cause, Diagnosis::severity, Diagnosis::remedy)
                .containsExactly(
                        tuple("CrashLoopDeleteDelayed", Severity.INFO, null),
                        tuple("CrashLoopDeleteDelayed", Severity.INFO, null),
                        tuple("CrashLoopDeleteDelayed", Severity.CRITICAL, Remedy.ForceDeleteStoppedPod));
    }

    @Test
    void thePolicySetsThresholdsAndSeveritiesByCause() {
        Scene scene = overdue()
                .flag("thresholds", "ContainerStillRunning=1m")
                .flag("severities", "ContainerStillRunning=info");

        assertThat(scene.diagnose(NOW.minusSeconds(540)))
                .map(Diagnosis::severity)
                .contains(Severity.INFO);
    }

    @Test
    void everyCauseHasARowHere() {
        Stream<Cause> covered = Stream.concat(proven(), timed()).map(Row::cause);

        assertThat(Stream.concat(covered, Stream.of(Cause.CrashLoopDeleteDelayed)))
                .contains(Cause.values());
    }

    private static Scene unschedulable(String message) {
        return healthy()
                .pod(UNBOUND.formatted("{type: PodScheduled, status: 'False', lastTransitionTime: T-10m, message: "
                        + Json.write(message) + "}"));
    }

    private static Row sandbox(String error, String says) {
        Scene scene = CREATING.event("FailedMount", "for volume \"v\"", "lastTimestamp: T-10m")
                .event("FailedCreatePodSandBox", "Failed to create pod sandbox: " + error);
        return new Row(Cause.SandboxCreationFailed, scene, "n1", null, says);
    }

    private static Row pull(Scene scene, String says) {
        return new Row(Cause.ImagePullFailed, scene, "registry.example.com/app:1", null, says);
    }

    private static Scene withSidecar(String name) {
        return unready("Running", "ready: false")
                .pod(
                        "status: {containerStatuses: [{name: app, state: {terminated: {exitCode: 0, finishedAt: T-10m}}}, {name: %s, ready: true, state: {running: {}}}]}"
                                .formatted(name))
                .owner(
                        "Job",
                        "metadata: {ownerReferences: [{apiVersion: batch/v1, kind: CronJob, name: nightly, controller: true}]}")
                .object("CronJob", "nightly", "spec: {concurrencyPolicy: Forbid}");
    }

    private static Scene evicted(int ready) {
        return healthy()
                .stopped()
                .pod("status: {reason: Evicted, message: 'The node was low on resource: memory.'}")
                .owner("ReplicaSet", "{spec: {replicas: 1}, status: {readyReplicas: %d}}".formatted(ready));
    }
}
