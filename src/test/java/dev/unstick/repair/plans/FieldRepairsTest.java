package dev.unstick.repair.plans;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.unstick.json.Json;
import dev.unstick.model.LastApplied;
import dev.unstick.plan.Authority;
import dev.unstick.plan.Command;
import dev.unstick.plan.Offer;
import dev.unstick.testing.Dump;
import dev.unstick.testing.Examples;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** The repairs that correct one field, and the look-alikes in which that would be a guess. */
class FieldRepairsTest {

    private static final String CONTAINER = "/spec/template/spec/containers/0";
    private static final String REFUSED = "Readiness probe failed: dial tcp 10.0.0.1:8081: connect: connection refused";
    private static final String PROBED = "ports: [{containerPort: 8080}], readinessProbe: {tcpSocket: {port: 8081}}";
    private static final String UNREADY = Dump.unready("Running", "started: true, state: {running: {startedAt: T-1h}}");

    private static Dump web(String kind, String container, String status) {
        String spec = "spec: {containers: [{name: app, image: web, " + container + "}]}";
        return Dump.cluster()
                .workload(kind + " web", "{spec: {template: {" + spec + "}}, status: {replicas: 1}}")
                .pod("web-0", Dump.ownedBy(kind, "web"), spec, status);
    }

    private static Dump probed(String container, String message) {
        return web("Deployment", container, UNREADY).event("Pod web-0", "Unhealthy", message);
    }

    private static Dump naming(String written, String... existing) {
        Dump dump = web(
                "Deployment",
                "envFrom: [{configMapRef: {name: %s}}]".formatted(written),
                Dump.waiting("CreateContainerConfigError", "configmap \"" + written + "\" not found"));
        for (String name : Stream.concat(Stream.of("kube-root-ca.crt"), Stream.of(existing))
                .toList()) {
            dump = dump.with("ConfigMap shop/" + name, "apiVersion: v1");
        }
        return dump;
    }

    private static Dump killed(String kind, String resources, String reason) {
        return web(
                kind,
                "resources: " + resources,
                Dump.unready(
                        "Running",
                        "restartCount: 5, state: {waiting: {reason: CrashLoopBackOff}}, lastState: {terminated: {exitCode: 137, reason: %s}}"
                                .formatted(reason)));
    }

    private static Dump limited(String resources) {
        return web("Deployment", "resources: " + resources, Dump.waiting("ContainerCreating", ""))
                .event("Pod web-0", "FailedCreatePodSandBox", "container init was OOM-killed (memory limit too low?)");
    }

    private static Dump scripted(String source) {
        String volumes = "volumes: [{name: c, configMap: {name: conf, %s}}]".formatted(source);
        return web(
                        "Deployment",
                        "volumeMounts: [{name: c, mountPath: /s}]",
                        Dump.waiting("RunContainerError", "exec: \"/s/run.sh\": permission denied"))
                .with("Pod web-0", "spec: {%s}".formatted(volumes))
                .with("Deployment web", "spec: {template: {spec: {%s}}}".formatted(volumes));
    }

    /** The second revision of a Deployment, which waits for the place of the first's pod. */
    private static Dump surging(String strategy, String container, String reason) {
        String spec = "spec: {containers: [{name: app, " + container + "}]}";
        String revision = "metadata: {annotations: {deployment.kubernetes.io/revision: '%d'}}";
        return Dump.cluster()
                .workload(
                        "Deployment web",
                        revision.formatted(2),
                        "{spec: {%s}, status: {replicas: 2}}".formatted(strategy))
                .workload(
                        "ReplicaSet web-1",
                        Dump.ownedBy("Deployment", "web"),
                        revision.formatted(1),
                        "status: {replicas: 1}")
                .workload(
                        "ReplicaSet web-2",
                        Dump.ownedBy("Deployment", "web"),
                        revision.formatted(2),
                        "status: {replicas: 1}")
                .pod("web-1-a", Dump.ownedBy("ReplicaSet", "web-1"), spec)
                .pod("web-2-a", Dump.ownedBy("ReplicaSet", "web-2"), spec, Dump.unscheduled("1 " + reason));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        25% | ports: [{containerPort: 80, hostPort: 80}] | node(s) didn't have free ports | true
        0   | resources: {requests: {cpu: 3}}            | Insufficient cpu               | true
        1   | resources: {requests: {cpu: 3}}            | Insufficient cpu               | false
        0   | resources: {requests: {cpu: 5}}            | Insufficient cpu               | false
        """)
    void aRolloutThatWaitsForItsOwnOldPodMayStopThatFirst(
            String unavailable, String container, String reason, boolean deadlocked) {
        Dump dump =
                surging("strategy: {rollingUpdate: {maxUnavailable: %s}}".formatted(unavailable), container, reason);

        assertThat(plansOf(dump).stream()
                        .filter(plan -> plan.authority() == Authority.NAMED)
                        .map(plan -> writesOf(plan.commands().get(0))))
                .isEqualTo(deadlocked ? List.of(List.of("/spec/strategy/rollingUpdate/maxUnavailable=1")) : List.of());
    }

    static Stream<Arguments> faults() {
        return Stream.of(
                arguments(
                        "CorrectMemoryUnit",
                        limited("{limits: {memory: 512m}, requests: {memory: 256m}}"),
                        List.of(
                                CONTAINER + "/resources/limits/memory=512Mi",
                                CONTAINER + "/resources/requests/memory=256Mi")),
                arguments(
                        "MakeExecutable",
                        scripted("defaultMode: 288"),
                        List.of("/spec/template/spec/volumes/0/configMap/defaultMode=360")),
                arguments(
                        "CorrectProbePort",
                        probed(PROBED, REFUSED),
                        List.of(CONTAINER + "/readinessProbe/tcpSocket/port=8080")),
                arguments(
                        "CorrectReference",
                        naming("web-setings", "web-settings", "mail-settings"),
                        List.of(CONTAINER + "/envFrom/0/configMapRef/name=web-settings")),
                arguments(
                        "CorrectReference",
                        naming("web-confgi", "web-config"),
                        List.of(CONTAINER + "/envFrom/0/configMapRef/name=web-config")),
                arguments(
                        "CorrectReference",
                        web(
                                        "Deployment",
                                        "env: [{name: A, valueFrom: {configMapKeyRef: {name: settings, key: db_host}}}]",
                                        Dump.waiting(
                                                "CreateContainerConfigError",
                                                "couldn't find key db_host in ConfigMap shop/settings"))
                                .with("ConfigMap shop/settings", "{apiVersion: v1, data: {DB_HOST: a, DB_PORT: b}}"),
                        List.of(CONTAINER + "/env/0/valueFrom/configMapKeyRef/key=DB_HOST")),
                arguments(
                        "RaiseMemoryLimit",
                        killed("Deployment", "{limits: {memory: 32Mi}, requests: {memory: 16Mi}}", "OOMKilled"),
                        List.of(CONTAINER + "/resources/limits/memory=64Mi")),
                arguments(
                        "RaiseMemoryLimit",
                        killed("DaemonSet", "{limits: {memory: 8Gi}, requests: {memory: 8192Mi}}", "OOMKilled"),
                        List.of(
                                CONTAINER + "/resources/limits/memory=10Gi",
                                CONTAINER + "/resources/requests/memory=10Gi")));
    }

    @ParameterizedTest(name = "{0} {2}")
    @MethodSource("faults")
    void theOneValueThatFitsIsWritten(String name, Dump dump, List<String> writes) {
        Offer plan = plansOf(dump).get(0);

        assertThat(plan.name()).isEqualTo(name);
        assertThat(plan.authority()).isEqualTo(Authority.APPROVAL);
        assertThat(writesOf(plan.commands().get(0))).isEqualTo(writes);
        assertThat(plan.undo()).hasSize(1);
    }

    static Stream<Arguments> guesses() {
        return Stream.of(
                arguments(
                        "two declared ports", probed(PROBED.replace("8080}", "8080}, {containerPort: 9000}"), REFUSED)),
                arguments(
                        "something answers at the port",
                        probed(PROBED, "Readiness probe failed: HTTP probe failed with statuscode: 503")),
                arguments(
                        "a sibling passes the same probe",
                        probed(PROBED, REFUSED).pod("web-1", Dump.ownedBy("Deployment", "web"))),
                arguments("a paused rollout", probed(PROBED, REFUSED).with("Deployment web", "spec: {paused: true}")),
                arguments("two close names", naming("web-setings", "web-settings", "web-seting")),
                arguments("another number", naming("settings-v2", "settings-v1")),
                arguments("another region", naming("settings-eu", "settings-us")),
                arguments("another letter", naming("settings-a", "settings-b")),
                arguments("a kill that was not for memory", killed("Deployment", "{limits: {memory: 32Mi}}", "Error")),
                arguments("a limit with no unit to go by", limited("{limits: {memory: 512}}")),
                arguments("a script that has the execute bit", scripted("defaultMode: 448")),
                arguments(
                        "a script with a mode of its own",
                        scripted("defaultMode: 420, items: [{key: a, path: run.sh, mode: 256}]")),
                arguments("no limit", killed("Deployment", "{requests: {memory: 32Mi}}", "OOMKilled")),
                arguments(
                        "a limit that has been raised already",
                        killed("Deployment", "{limits: {memory: 32Mi}}", "OOMKilled")
                                .with(
                                        "Deployment web",
                                        "spec: {template: {spec: {containers: [{name: app, resources: {limits: {memory: 1Gi}}}]}}}")));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("guesses")
    void aGuessIsNoPlan(String what, Dump dump) {
        assertThat(plansOf(dump)).isEmpty();
    }

    @Test
    void aStatefulSetsBrokenMemberIsReplacedOnceItsControllerHasSeenTheChange() {
        assertThat(plansOf(killed("StatefulSet", "{limits: {memory: 32Mi}}", "OOMKilled"))
                        .get(0)
                        .commands())
                .map(Command::command)
                .satisfiesExactly(
                        line -> assertThat(line).contains("patch statefulset/web"),
                        line -> assertThat(line).contains("wait statefulset/web"),
                        line -> assertThat(line).contains("/pods/web-0/eviction"));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"{\"spec\":{\"replicas\":3}} | 3", "{\"spec\":{\"replicas\":0}} | 1", "damaged | 1"})
    void aDependencyAtZeroGetsTheReplicasThatWereLastApplied(String applied, int replicas) {
        Dump dump = Dump.cluster()
                .pod(
                        "web-0",
                        "spec: {initContainers: [{name: wait, image: x, command: [sh, -c, 'until nc orders 8080; do sleep 1; done']}]}",
                        "status: {phase: Pending, conditions: [], containerStatuses: [], initContainerStatuses: [{name: wait, state: {running: {startedAt: T-1h}}}]}")
                .service("orders")
                .workload(
                        "Deployment orders",
                        "{metadata: {annotations: {'%s': '%s'}}, spec: {replicas: 0}}"
                                .formatted(LastApplied.ANNOTATION, applied));

        Offer plan = plansOf(dump).get(0);

        assertThat(plan.name()).isEqualTo("ScaleUp");
        assertThat(writesOf(plan.commands().get(0))).containsExactly("/spec/replicas=" + replicas);
    }

    @Test
    void everyRepairIsInTheManual() {
        assertThat(Examples.read(Path.of("docs/repairs.md")))
                .contains(Repairs.names().stream()
                        .map(name -> "| `" + name + "` |")
                        .toList());
    }

    private static List<Offer> plansOf(Dump dump) {
        return dump.replay("json").escalations().get(0).plans();
    }

    private static List<String> writesOf(Command patch) {
        String json = patch.command()
                .substring(patch.command().indexOf("'[") + 1, patch.command().lastIndexOf('\''));
        return Json.MAPPER
                .readTree(json)
                .valueStream()
                .filter(operation -> !operation.path("op").asString().equals("test"))
                .map(operation -> operation.path("path").asString() + "="
                        + operation.path("value").asString())
                .toList();
    }
}
