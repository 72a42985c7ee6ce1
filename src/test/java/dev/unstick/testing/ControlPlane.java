package dev.unstick.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.unstick.json.Json;
import java.io.UncheckedIOException;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** A real etcd, kube-apiserver and controller manager on loopback. There is no kubelet, so tests write pods' statuses. */
public final class ControlPlane implements AutoCloseable {

    public static final String CURRENT = "1.34.3";

    /** Has the QoS check that 1.32 dropped. */
    public static final String OLD = "1.29.4";

    public static final String ADMIN = "admin-token";
    private static final Map<String, ControlPlane> SHARED = new HashMap<>();

    private final Path bin;
    private final int port = Programs.freePort();
    private final Path auditLog = Examples.write("");
    private final Http http = Http.over(Certificate.LOOPBACK.context(null));
    private final List<String> apiCommand;
    private final List<Programs.Started> others = new ArrayList<>();
    private final String kubeconfig = kubeconfigFor(ADMIN);
    private Programs.Started api;

    public static synchronized ControlPlane shared(String version) {
        return SHARED.computeIfAbsent(version, ControlPlane::new);
    }

    public ControlPlane(String version) {
        bin = binaries(version);
        String etcd = "http://127.0.0.1:" + Programs.freePort();
        others.add(Programs.start(List.of(
                bin + "/etcd",
                "--data-dir",
                auditLog + ".etcd",
                "--unsafe-no-fsync",
                "--listen-client-urls",
                etcd,
                "--advertise-client-urls",
                etcd,
                "--listen-peer-urls",
                "http://127.0.0.1:" + Programs.freePort())));
        Path key = Certificate.LOOPBACK.key();
        apiCommand = List.of(
                bin + "/kube-apiserver",
                "--etcd-servers=" + etcd,
                "--bind-address=127.0.0.1",
                "--secure-port=" + port,
                "--advertise-address=127.0.0.1",
                "--endpoint-reconciler-type=none",
                "--service-cluster-ip-range=198.51.100.0/24",
                "--tls-cert-file=" + Certificate.LOOPBACK.certificate(),
                "--tls-private-key-file=" + key,
                "--token-auth-file=" + Examples.write(ADMIN + ",admin,admin,system:masters\n"),
                "--client-ca-file=" + Certificate.LOOPBACK.certificate(),
                "--authorization-mode=RBAC",
                "--allow-privileged",
                "--enable-admission-plugins=PodTolerationRestriction",
                "--service-account-issuer=https://test.invalid",
                "--service-account-key-file=" + key,
                "--service-account-signing-key-file=" + key,
                "--audit-log-path=" + auditLog,
                "--audit-log-maxsize=2000",
                "--audit-policy-file=" + Examples.write("""
                        apiVersion: audit.k8s.io/v1
                        kind: Policy
                        omitStages: [RequestReceived]
                        rules:
                          - {level: Request, verbs: [patch, update, delete], resources: [{group: "", resources: [pods, pods/status]}]}
                          - {level: Metadata, resources: [{group: "", resources: [pods/eviction]}]}
                          - {level: Metadata, verbs: [patch], resources: [{group: apps}]}
                          - {level: Metadata, users: ["system:serviceaccount:default:counted"]}
                          - {level: None}
                        """));
        startApiServer();
        // Nothing heartbeats for the tests' nodes, so the controllers that would clean up after them are left out.
        others.add(Programs.start(List.of(
                bin + "/kube-controller-manager",
                "--kubeconfig=" + kubeconfig,
                "--leader-elect=false",
                "--secure-port=0",
                "--use-service-account-credentials",
                "--service-account-private-key-file=" + key,
                "--kube-api-qps=500",
                "--kube-api-burst=500",
                "--controllers=job,cronjob,garbagecollector,serviceaccount,replicaset,deployment,statefulset")));
        await().atMost(Duration.ofSeconds(90))
                .until(() -> get("/api/v1/namespaces/default/serviceaccounts/default")
                        .isPresent());
    }

    private static Path binaries(String version) {
        String assets = System.getenv().getOrDefault("KUBEBUILDER_ASSETS", "");
        boolean usable = !assets.isEmpty()
                && Stream.of("etcd", "kube-apiserver", "kube-controller-manager", "kubectl")
                        .allMatch(name -> Files.isExecutable(Path.of(assets, name)));
        if (usable
                && Programs.run(assets + "/kube-apiserver", "--version")
                        .matches(
                                version.equals(OLD)
                                        ? "(?s).*v1\\.(29|30|31)\\..*"
                                        : "(?s).*v1\\.(3[2-9]|[4-9]\\d)\\..*")) {
            return Path.of(assets);
        }
        return Programs.fromCondaForge(
                "kubernetes-" + version,
                "kubectl",
                "kubernetes-server=" + version,
                "kubernetes-client=" + version,
                "etcd");
    }

    public void startApiServer() {
        api = Programs.start(apiCommand);
        await().atMost(Duration.ofSeconds(120))
                .ignoreExceptionsInstanceOf(UncheckedIOException.class)
                .failFast(() -> assertThat(api.process().isAlive())
                        .as(Examples.read(api.err()))
                        .isTrue())
                .until(() -> call("GET", "/readyz", "").statusCode() == 200);
    }

    public void stopApiServer() {
        api.close();
    }

    public String url() {
        return "https://127.0.0.1:" + port;
    }

    public String kubeconfig() {
        return kubeconfig;
    }

    public String kubeconfigOf(String namespace, String account) {
        JsonNode request = Json.MAPPER.readTree(
                call("POST", "/api/v1/namespaces/%s/serviceaccounts/%s/token".formatted(namespace, account), "{}")
                        .body());
        return kubeconfigFor(request.get("status").get("token").asString());
    }

    private String kubeconfigFor(String token) {
        return Stub.kubeconfig("https://127.0.0.1:" + port, token, Certificate.LOOPBACK.certificate());
    }

    public HttpResponse<String> call(String method, String path, String body) {
        return call(method, path, method.equals("PATCH") ? "application/merge-patch+json" : "application/json", body);
    }

    private HttpResponse<String> call(String method, String path, String mediaType, String body) {
        return http.send(
                method,
                "https://127.0.0.1:" + port + path,
                body.getBytes(UTF_8),
                "Authorization",
                "Bearer " + ADMIN,
                "Content-Type",
                mediaType);
    }

    /** Passes on a request that a {@link Stub} in front of the API server was sent. */
    public Stub.Reply forward(Stub.Request request) {
        HttpResponse<String> answer = http.send(
                request.method(),
                "https://127.0.0.1:" + port + request.uri(),
                request.body().getBytes(UTF_8),
                "Authorization",
                "Bearer " + ADMIN,
                "Content-Type",
                request.headers().getOrDefault("content-type", "application/json"),
                "Accept",
                request.headers().getOrDefault("accept", "application/json"),
                "User-Agent",
                request.headers().get("user-agent"));
        return Stub.Reply.of(answer.statusCode(), answer.body());
    }

    public Optional<JsonNode> get(String path) {
        return Optional.of(call("GET", path, ""))
                .filter(answer -> answer.statusCode() != 404)
                .map(ControlPlane::succeeded);
    }

    public JsonNode create(String path, String yaml) {
        return succeeded(call("POST", path, Json.write(Yaml.parse(yaml))));
    }

    public JsonNode patch(String path, String yaml) {
        return succeeded(call("PATCH", path, Json.write(Yaml.parse(yaml))));
    }

    public void delete(String path) {
        succeeded(call("DELETE", path, ""));
    }

    public Run kubectl(String as, String... arguments) {
        return Programs.start(kubectlCommand(as, arguments)).finished();
    }

    public List<String> kubectlCommand(String as, String... arguments) {
        return Stream.concat(
                        Stream.of(bin + "/kubectl", "--cache-dir", auditLog + ".cache", "--kubeconfig", as),
                        Stream.of(arguments))
                .toList();
    }

    /** Runs a command from a diagnosis as a person would paste it. */
    public Run paste(String command) {
        assertThat(command).contains("--kubeconfig " + kubeconfig);
        return Programs.start(List.of(
                        "env",
                        "KUBECACHEDIR=" + auditLog + ".cache",
                        "PATH=" + bin + ":" + System.getenv("PATH"),
                        "sh",
                        "-c",
                        command))
                .finished();
    }

    public List<String> audit(String namespace) {
        return Examples.read(auditLog)
                .lines()
                .filter(line -> line.contains("\"namespace\":\"" + namespace + "\"") && line.endsWith("}"))
                .toList();
    }

    /** Every request to change a pod or a workload that reached the API server from Unstick, whatever its answer, other than dry runs. */
    public List<JsonNode> writesByUnstick(String namespace) {
        return audit(namespace).stream()
                .map(Json.MAPPER::readTree)
                .filter(record -> record.path("userAgent").asString("").startsWith("unstick/")
                        && !record.get("requestURI").asString().contains("dryRun"))
                .toList();
    }

    /** An administrator's kubeconfig, every call of which {@link #counted} counts. */
    public String countedKubeconfig() {
        call("POST", "/api/v1/namespaces/default/serviceaccounts", "{\"metadata\":{\"name\":\"counted\"}}");
        kubectl(
                kubeconfig,
                "create",
                "clusterrolebinding",
                "counted",
                "--clusterrole=cluster-admin",
                "--serviceaccount=default:counted");
        return kubeconfigOf("default", "counted");
    }

    public List<JsonNode> counted() {
        return Examples.read(auditLog)
                .lines()
                .filter(line ->
                        line.contains("\"username\":\"system:serviceaccount:default:counted\"") && line.endsWith("}"))
                .map(Json.MAPPER::readTree)
                .toList();
    }

    /** Removes the ledger and the incidents. */
    public void forget() {
        call("DELETE", "/api/v1/namespaces/unstick/configmaps?labelSelector=unstick.dev/state", "");
    }

    private static JsonNode succeeded(HttpResponse<String> answer) {
        assertThat(answer.statusCode()).as(answer.body()).isBetween(200, 299);
        return Json.MAPPER.readTree(answer.body());
    }

    @Override
    public void close() {
        others.forEach(Programs.Started::close);
        api.close();
    }
}
