package dev.unstick.bench;

import dev.unstick.json.Json;
import dev.unstick.testing.Dump;
import dev.unstick.testing.Examples;
import dev.unstick.testing.Yaml;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Replays each sort of input at one size and at ten times that. In a sample, 999 stands for the number of its copy. */
final class Growth {
    private static final String NUMBER = "999";

    /** What stands before the copies, and the sample that is copied. */
    private record Sort(String name, int copies, String head, String sample) {}

    private Growth() {}

    private static String lines(Dump dump) {
        return dump.objects().stream().map(object -> Json.write(object) + "\n").collect(Collectors.joining());
    }

    /** A Deployment whose second revision fails, behind a Service. */
    private static Dump release(String container, String status) {
        Dump dump = new Dump(List.of(), List.of());
        for (int revision = 1; revision <= 2; revision++) {
            String spec = "spec: {containers: [{name: app, image: 'w999:%d', %s}]}"
                    .formatted(revision, revision == 2 ? container : "");
            String set = "w999-" + revision;
            dump = dump.workload("Deployment w999", "spec: {template: {%s}}".formatted(spec))
                    .workload(
                            "ReplicaSet " + set,
                            Dump.ownedBy("Deployment", "w999"),
                            "{metadata: {labels: {app: w999}, creationTimestamp: T-%dm, annotations: {deployment.kubernetes.io/revision: '%d'}}, spec: {template: {%s}}, status: {replicas: 1}}"
                                    .formatted(revision == 1 ? 120 : 61, revision, spec))
                    .pod(set + "-x", Dump.ownedBy("ReplicaSet", set), spec, revision == 1 ? Dump.READY : status);
        }
        return dump.service("w999");
    }

    private static List<Sort> sorts() {
        String cluster = lines(Dump.cluster());
        Dump none = new Dump(List.of(), List.of());
        Dump misspelt = release(
                        "envFrom: [{configMapRef: {name: w999-setings}}]",
                        Dump.waiting("CreateContainerConfigError", "configmap \"w999-setings\" not found"))
                .with("ConfigMap w999-settings", "data: {a: b}");
        Dump unreached = release(
                "args: []",
                Dump.unready(
                        "Running",
                        "restartCount: 9, state: {waiting: {reason: CrashLoopBackOff}}, lastState: {terminated: {exitCode: 1, message: 'dial tcp: lookup db999 on 198.51.100.10:53: no such host'}}"));
        Dump unscheduled = none.node("n999", "{}")
                .pod(
                        "p999",
                        Dump.unscheduled("2 Insufficient cpu"),
                        "spec: {containers: [{name: app, resources: {requests: {cpu: 5999m}}}]}");
        Dump failed = none.with(
                "Queue shop/q999",
                "status: {conditions: [{type: Ready, status: 'False', reason: Failed, lastTransitionTime: T-1h}]}");
        String crashing = Examples.resource("text/describe-crashloop.txt").replace("migrate", "job999");
        String log = "$ kubectl -n init-crashloop logs job999 -c schema\n"
                + IntStream.range(0, 200)
                        .mapToObj(line ->
                                "2026-12-25T05:41:52Z INFO job999 applied step " + line + " of the schema in 12 ms\n")
                        .collect(Collectors.joining())
                + "2026-12-25T05:41:52Z FATAL dial tcp db999:5432: connect: connection refused\n";
        return List.of(
                new Sort("releases with a misspelt ConfigMap, as JSON", 200, cluster, lines(misspelt)),
                new Sort(
                        "the same as YAML",
                        200,
                        "",
                        misspelt.objects().stream().map(Yaml::write).collect(Collectors.joining())),
                new Sort("releases that call a missing Service", 200, cluster, lines(unreached)),
                new Sort("nodes, and as many unschedulable pods", 200, cluster, lines(unscheduled)),
                new Sort("failed custom resources", 500, cluster, lines(failed)),
                new Sort("described pods that crash", 200, "", crashing + "\n\n"),
                new Sort("the same with their logs", 50, "", "$ kubectl describe pod job999\n" + crashing + log),
                new Sort(
                        "rows of pods",
                        500,
                        "NAME         READY   STATUS             RESTARTS   AGE\n",
                        "web999     0/1     ImagePullBackOff   0          2d\n"),
                new Sort(
                        "rows of Events",
                        500,
                        "LAST SEEN   TYPE      REASON        OBJECT         MESSAGE\n",
                        "20m         Warning   FailedMount   pod/web999   MountVolume.SetUp failed for volume \"c\" : secret \"s999\" not found\n"));
    }

    static void run() {
        for (Sort sort : sorts()) {
            Bench.Timed few = replay(sort, sort.copies());
            Bench.Timed many = replay(sort, 10 * sort.copies());
            Bench.say(
                    "%s: %d in %s; %d in %s; %.1f times the time, %.1f times the memory. %s",
                    sort.name(),
                    sort.copies(),
                    few,
                    10 * sort.copies(),
                    many,
                    many.seconds() / few.seconds(),
                    (double) many.megabytes() / few.megabytes(),
                    Bench.lastLine(many));
        }
    }

    private static Bench.Timed replay(Sort sort, int copies) {
        Path file = Examples.write(IntStream.range(10_000, 10_000 + copies)
                .mapToObj(copy -> sort.sample().replace(NUMBER, String.valueOf(copy)))
                .collect(Collectors.joining("", sort.head(), "")));
        file.toFile().deleteOnExit();
        return Bench.time(Bench.launcher("1g", "replay", file.toString()));
    }
}
