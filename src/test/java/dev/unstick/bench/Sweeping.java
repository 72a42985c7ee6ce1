package dev.unstick.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.unstick.json.Json;
import dev.unstick.kubernetes.Faults;
import dev.unstick.signal.audit.AuditRecord;
import dev.unstick.testing.ControlPlane;
import dev.unstick.testing.Examples;
import dev.unstick.testing.Programs;
import dev.unstick.testing.Service;
import dev.unstick.testing.Stage;
import dev.unstick.testing.Stub;
import dev.unstick.testing.Yaml;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import tools.jackson.databind.node.ObjectNode;

/** Large clusters: a real API server with 20,000 pods, and a paging stand-in for more. */
final class Sweeping {

    private static final int STUCK = 200;

    private Sweeping() {}

    /** A recorded pod, with the fields and the status of a real one. */
    static ObjectNode runningPod() {
        ObjectNode pod = (ObjectNode) Examples.text("static-pod-moved")
                .lines()
                .map(Json.MAPPER::readTree)
                .filter(object -> object.path("kind").asString("").equals("Pod"))
                .findFirst()
                .orElseThrow();
        return pod.set(
                "metadata",
                Yaml.parse("{name: NAME, namespace: shop, uid: NAME, resourceVersion: '1', labels: {app: web}}"));
    }

    static void standIn() {
        for (int[] size : new int[][] {{15_000, STUCK}, {150_000, STUCK}, {15_000, 5000}}) {
            try (Stub api = standIn(size[0], size[1])) {
                Bench.Timed scan = Bench.time(Bench.launcher("128m", "scan", "--kubeconfig", api.kubeconfig()));
                Bench.say(
                        "sweep of %,d pods, %,d stuck: %s; %,d API calls, %.0f a second. %s",
                        size[0],
                        size[1],
                        scan,
                        api.received.size(),
                        api.received.size() / scan.seconds(),
                        Bench.lastLine(scan));
            }
        }
        try (Stub api = standIn(15_000, 5000);
                Stub sink = Stub.accepting();
                Service sweep = new Service(Programs.start(Bench.launcher(
                        "128m",
                        "serve",
                        "--port=0",
                        "--function=sweep",
                        "--sink",
                        sink.url(),
                        "--kubeconfig",
                        api.kubeconfig())))) {
            sweep.url();
            long started = System.nanoTime();
            sweep.sweep();
            Bench.say(
                    "the sweep function, 5,000 stuck: answered in %.1f s, after %,d events",
                    (System.nanoTime() - started) / 1e9, sink.accepted.size());
        }
    }

    private static Stub standIn(int pods, int stuck) {
        String running = runningPod().toString();
        String overdue = Yaml.merge(runningPod(), Yaml.parse("metadata: {deletionTimestamp: T-1h}"))
                .toString();
        IntFunction<String> pod = i -> (i < stuck ? overdue : running).replace("NAME", "p%06d".formatted(i));
        return new Stub(request -> {
            String uri = request.uri();
            if (uri.startsWith("/api/v1/pods")) {
                int from = uri.contains("continue=") ? Integer.parseInt(uri.replaceFirst(".*continue=", "")) : 0;
                return Stub.Reply.of(
                        200,
                        IntStream.range(from, from + 500)
                                .mapToObj(pod)
                                .collect(Collectors.joining(
                                        ",",
                                        "{\"metadata\":{\"continue\":\"" + (from + 500 < pods ? from + 500 : "")
                                                + "\"},\"items\":[",
                                        "]}")));
            }
            return Stub.Reply.of(
                    200,
                    uri.contains("/pods/p")
                            ? pod.apply(Integer.parseInt(uri.replaceFirst(".*/p", "")))
                            : "{\"metadata\":{},\"items\":[]}");
        });
    }

    /** Two healthy clusters side by side. One has 200 CRDs in 20 groups, and an object of every fourth kind. */
    static void customKinds() {
        try (ControlPlane plain = new ControlPlane(ControlPlane.CURRENT);
                ControlPlane extended = new ControlPlane(ControlPlane.CURRENT)) {
            String definition =
                    "{metadata: {name: kind%1$ds.%2$s}, spec: {group: %2$s, scope: Namespaced, names: {kind: Kind%1$d, plural: kind%1$ds},"
                            + " versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}]}}";
            IntFunction<String> group = i -> "group" + i % 20 + ".example.com";
            IntStream.range(0, 200)
                    .forEach(i -> extended.create(
                            "/apis/apiextensions.k8s.io/v1/customresourcedefinitions",
                            definition.formatted(i, group.apply(i))));
            Faults.pause(Duration.ofSeconds(30));
            IntStream.range(0, 200)
                    .filter(i -> i % 4 == 0)
                    .forEach(i -> extended.create(
                            "/apis/%s/v1/namespaces/default/kind%ds".formatted(group.apply(i), i),
                            "{apiVersion: %s/v1, kind: Kind%d, metadata: {name: a}, status: {conditions: [{type: Ready, status: 'True'}]}}"
                                    .formatted(group.apply(i), i)));
            ObjectNode pod = Yaml.merge(
                    runningPod(), Yaml.parse("metadata: {namespace: default, uid: null, resourceVersion: null}"));
            String pods = "/api/v1/namespaces/default/pods";
            for (ControlPlane plane : List.of(plain, extended)) {
                IntStream.range(0, 100).forEach(i -> {
                    plane.create(pods, pod.toString().replace("NAME", "p" + i));
                    plane.patch(
                            pods + "/p" + i + "/status",
                            Json.object().set("status", pod.get("status")).toString());
                });
            }
            Faults.pause(Duration.ofSeconds(30));
            List<Bench.Timed> both = Bench.medians(
                    Bench.launcher("128m", "scan", "--kubeconfig", plain.kubeconfig()),
                    Bench.launcher("128m", "scan", "--kubeconfig", extended.kubeconfig()));
            Bench.say(
                    "scan of 100 healthy pods with 200 CRDs: %s; with none %s; %.2f times. %s",
                    both.get(1),
                    both.get(0),
                    both.get(1).seconds() / both.get(0).seconds(),
                    Bench.lastLine(both.get(1)));
        }
    }

    static void answers(Traffic traffic) throws IOException {
        try (ControlPlane plane = new ControlPlane(ControlPlane.CURRENT);
                Stage stage = new Stage(plane)) {
            IntStream.range(0, STUCK).parallel().forEach(i -> stage.held("stuck-" + i, Stage.FINALIZER));
            Scans.inOneConnection(plane.kubeconfig());
            stage.injectEnv("stuck-0");
            latency(traffic, stage);
        }
    }

    static void realCluster() {
        try (ControlPlane plane = new ControlPlane(ControlPlane.CURRENT);
                Stage stage = new Stage(plane)) {
            IntStream.range(0, STUCK).parallel().forEach(i -> stage.held("stuck-" + i, Stage.FINALIZER));
            stage.injectEnv("stuck-0");

            plane.create("/api/v1/namespaces", "metadata: {name: shop}");
            await().until(() ->
                    plane.get("/api/v1/namespaces/shop/serviceaccounts/default").isPresent());
            ObjectNode pod = Yaml.merge(runningPod(), Yaml.parse("metadata: {uid: null, resourceVersion: null}"));
            String json = pod.toString();
            String status = Json.object().set("status", pod.get("status")).toString();
            new ForkJoinPool(8)
                    .submit(() -> IntStream.range(STUCK, 20_000).parallel().forEach(i -> {
                        assertThat(plane.call("POST", "/api/v1/namespaces/shop/pods", json.replace("NAME", "p" + i))
                                        .statusCode())
                                .isEqualTo(201);
                        assertThat(plane.call("PATCH", "/api/v1/namespaces/shop/pods/p" + i + "/status", status)
                                        .statusCode())
                                .isEqualTo(200);
                    }))
                    .join();
            Faults.pause(Duration.ofSeconds(10));

            List<Bench.Timed> both = Bench.medians(
                    plane.kubectlCommand(plane.kubeconfig(), "get", "pods", "-A", "-o", "json"),
                    Bench.launcher("128m", "scan", "--kubeconfig", plane.kubeconfig()));
            Bench.Timed kubectl = both.get(0);
            Bench.Timed scan = both.get(1);
            Bench.say(
                    "scan of 20,000 pods: %s; kubectl %s; %.2f of its time. %s",
                    scan, kubectl, scan.seconds() / kubectl.seconds(), Bench.lastLine(scan));
        }
    }

    /** To the log line that escalate writes, which comes after the diagnosis and its being stored. */
    private static void latency(Traffic traffic, Stage stage) throws IOException {
        IntStream.range(0, STUCK)
                .forEach(i ->
                        stage.plane.call("PATCH", stage.pods + "/stuck-" + i, "{\"metadata\":{\"finalizers\":[]}}"));
        List<String> refusals = stage.plane.audit(stage.namespace).stream()
                .filter(line -> line.contains("\"code\":422") && !line.contains("dryRun"))
                .toList();
        try (Service service = new Service(Programs.start(Bench.launcher(
                        "128m", "serve", "--port=0", "--sweep-every=0", "--kubeconfig", stage.plane.kubeconfig())));
                Traffic.Poster poster =
                        traffic.new Poster(URI.create(service.url()).getPort())) {
            AtomicBoolean done = new AtomicBoolean();
            Traffic.Poster background =
                    traffic.new Poster(URI.create(service.url()).getPort());
            long started = System.nanoTime();
            CompletableFuture<Long> batches = CompletableFuture.supplyAsync(
                    () -> Serving.postUntil(background, done::get, Duration.ofMillis(100)));
            Faults.pause(Duration.ofSeconds(5));
            Map<String, Instant> sentAt = new HashMap<>();
            for (String refusal : refusals) {
                sentAt.put(AuditRecord.of(refusal).orElseThrow().subject().toString(), Instant.now());
                poster.post(Examples.batchOf(List.of(refusal)).getBytes(UTF_8));
                Faults.pause(Duration.ofMillis(150));
            }
            await().until(() -> service.logged("stuck").size() == STUCK);
            done.set(true);
            double rate = batches.join() * Traffic.BATCH / ((System.nanoTime() - started) / 1e9);
            long[] millis = service.logged("stuck").stream()
                    .mapToLong(line -> Duration.between(
                                    sentAt.get(line.get("pod").asString()),
                                    Instant.parse(line.get("time").asString()))
                            .toMillis())
                    .sorted()
                    .toArray();
            Bench.say(
                    "audit to diagnosis, %d pods, under %,.0f events/s: p50 %d ms, p99 %d ms, worst %d ms",
                    STUCK, rate, millis[STUCK / 2], millis[STUCK * 99 / 100 - 1], millis[STUCK - 1]);
        }
    }
}
