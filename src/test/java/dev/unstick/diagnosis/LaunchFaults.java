package dev.unstick.diagnosis;

import dev.unstick.json.Json;
import dev.unstick.testing.Dump;
import java.util.List;
import java.util.stream.Stream;

/** Pods that cannot start for what their own template says, and workloads whose pods never last. */
final class LaunchFaults {
    static final Dump REJECTED = rejected(
            Dump.cluster()
                    .workload("StatefulSet db", "status: {replicas: 0}")
                    .event("StatefulSet db", "SuccessfulDelete", "deleted"),
            List.of("db-0", "db-0", "db-0"),
            "T-20s");

    static final Dump UNAVAILABLE = Dump.cluster()
            .workload("Deployment web", "status: {replicas: 1, conditions: [{type: Available, status: 'False'}]}")
            .workload(
                    "ReplicaSet web-1",
                    Dump.ownedBy("Deployment", "web"),
                    "{metadata: {labels: {app: web}}, status: {replicas: 1}}");

    private static final String SCRIPT = "command: [/s/run.sh], volumeMounts: [{name: c, mountPath: /s}]";

    private LaunchFaults() {}

    /** The Events of pods that are gone, the last of them at this time. */
    static Dump rejected(Dump dump, List<String> pods, String last) {
        for (int i = 0; i < pods.size(); i++) {
            dump = dump.with("Event shop/rejected-" + i, """
                    {type: Warning, reason: SysctlForbidden, message: 'forbidden sysctl: "net.core.somaxconn" not allowlisted',
                     firstTimestamp: %s, lastTimestamp: %1$s, involvedObject: {kind: Pod, namespace: shop, name: %s, uid: u%d}}""".formatted(
                            i == pods.size() - 1 ? last : "T-" + (60 - i) + "m", pods.get(i), i));
        }
        return dump;
    }

    /** Three pods of this owner that the kubelet has ended, the last of them a minute ago. */
    static Dump failed(Dump dump, String owner, String reason, String message) {
        for (int minutes : List.of(20, 10, 1)) {
            dump = dump.pod(
                    "web-" + minutes + "x",
                    Dump.ownedBy(owner.split(" ")[0], owner.split(" ")[1]),
                    "status: {phase: Failed, reason: %s, message: %s, conditions: [{type: Ready, status: 'False', lastTransitionTime: T-%dm}], containerStatuses: [{name: app, state: {terminated: {exitCode: 137, startedAt: T-1h, finishedAt: T-%3$dm}}}]}"
                            .formatted(reason, Json.write(message), minutes));
        }
        return dump;
    }

    /** A Job at its fourth try. The three before were made at this time, and failed ten minutes ago. */
    static Dump retrying(String made) {
        Dump dump = Dump.cluster()
                .workload("Job web", "{spec: {backoffLimit: 100}, status: {startTime: T-1h, failed: 3, active: 1}}");
        for (String name : List.of("web-a", "web-b", "web-c")) {
            dump = dump.pod(
                    name,
                    Dump.ownedBy("Job", "web"),
                    "metadata: {creationTimestamp: %s}".formatted(made),
                    Dump.unready(
                            "Failed",
                            "state: {terminated: {exitCode: 3, finishedAt: T-10m, message: 'error: no such table'}}"));
        }
        return dump;
    }

    static Dump replacing(String status) {
        return WaitingFaults.CRON
                .with("CronJob export", "{spec: {concurrencyPolicy: Replace}, status: {lastScheduleTime: T-10s}}")
                .with("Pod export-1-a", "metadata: {creationTimestamp: T-10s}", status.replace("T-1h", "T-10s"));
    }

    private static Dump pod(String container, String reason, String error) {
        return Dump.cluster()
                .pod(
                        "web",
                        "spec: {containers: [{name: app, %s}], volumes: [{name: c, configMap: {name: conf}}]}"
                                .formatted(container),
                        Dump.unready(
                                "Running",
                                "restartCount: 5, state: {waiting: {reason: CrashLoopBackOff}}, lastState: {terminated: {exitCode: 1, reason: %s, finishedAt: T-1m, message: %s}}"
                                        .formatted(reason, Json.write(error))));
    }

    private static Dump script(String text) {
        return pod(SCRIPT, "Error", "exec /s/run.sh: no such file or directory")
                .with("ConfigMap conf", "data: {run.sh: %s}".formatted(Json.write(text)));
    }

    private static Dump tiny(String reason, String message) {
        return Dump.cluster()
                .pod(
                        "web",
                        "spec: {containers: [{name: app, resources: {limits: {memory: 512m}}}]}",
                        Dump.waiting("ContainerCreating", ""))
                .event("Pod web", reason, message);
    }

    static Stream<Fault> all() {
        String pod = "Pod shop/web";
        String unstarted = "ContainerStartFailed";
        return Stream.of(
                new Fault(
                        "a mount over the image's programs",
                        pod(
                                "volumeMounts: [{name: c, mountPath: /bin}]",
                                "StartError",
                                "exec: \"sh\": executable file not found in $PATH"),
                        pod,
                        unstarted,
                        1,
                        "ConfigMap conf, mounted at /bin, which hides"),
                new Fault(
                        "a script that its ConfigMap lacks",
                        pod(SCRIPT, "StartError", "exec: \"/s/run.sh\": stat /s/run.sh: no such file or directory")
                                .with("ConfigMap conf", "data: {start.sh: x}"),
                        "ConfigMap shop/conf",
                        unstarted,
                        1,
                        "whose keys are start.sh"),
                new Fault(
                        "a subPath that is no key",
                        pod(
                                        "volumeMounts: [{name: c, mountPath: /etc/app.conf, subPath: app.cnf}]",
                                        "StartError",
                                        "error mounting \"/var/lib/kubelet/pods/u/volume-subpaths/c/app/0\" to rootfs at \"/etc/app.conf\": not a directory")
                                .with("ConfigMap conf", "data: {app.conf: x}"),
                        pod,
                        unstarted,
                        1,
                        "subPath is app.cnf",
                        "are app.conf"),
                new Fault(
                        "a script saved on Windows",
                        script("#!/bin/sh\r\ntrue\r\n"),
                        "ConfigMap shop/conf",
                        "CrashLooping",
                        1,
                        "end in CR LF"),
                new Fault(
                        "a script for a shell that the image lacks",
                        script("#!/bin/bash -e\r\ntrue\n"),
                        "ConfigMap shop/conf",
                        "CrashLooping",
                        1,
                        "/bin/bash, which the image lacks"),
                new Fault(
                        "a script that has been mended since the last try",
                        script("#!/bin/sh\n")
                                .with("ConfigMap conf", "metadata: {managedFields: [{manager: me, time: T-10s}]}"),
                        pod,
                        "CrashLooping",
                        1,
                        "Windows line endings"),
                new Fault(
                        "a reference to no variable",
                        pod("args: ['--delay=$(DELAY)']", "Error", "invalid number '$(DELAY)'"),
                        pod,
                        "CrashLooping",
                        1,
                        "Add DELAY to the container's env"),
                new Fault(
                        "a shell's reference with no shell",
                        pod("args: ['${DB_HOST}']", "Error", "dial tcp: lookup ${DB_HOST}: no such host"),
                        pod,
                        "CrashLooping",
                        1,
                        "Write $(DB_HOST)"),
                new Fault(
                        "a shell that quotes its own script",
                        pod("command: [sh, -c, 'run ${A']", "Error", "sh: syntax error in 'run ${A'"),
                        pod,
                        "CrashLooping",
                        1,
                        "Mend what its log shows"),
                new Fault(
                        "a limit of half a byte, as a full disk",
                        tiny(
                                "FailedMount",
                                "MountVolume.SetUp failed for volume \"kube-api-access-x\" : write /var/lib/kubelet/pods/u/ca.crt: no space left on device"),
                        pod,
                        "VolumeMountFailed",
                        1,
                        "memory limit 512m"),
                new Fault(
                        "the same, as an error that nobody knows",
                        tiny(
                                "FailedCreatePodSandBox",
                                "Failed to create pod sandbox: error setting cgroup config for procHooks process"),
                        pod,
                        "SandboxCreationFailed",
                        1,
                        "memory limit 512m"),
                new Fault(
                        "a sidecar whose probe has tries left",
                        Dump.cluster()
                                .pod(
                                        "web",
                                        Dump.waiting("PodInitializing", ""),
                                        "{spec: {initContainers: [{name: proxy, restartPolicy: Always, startupProbe: {tcpSocket: {port: 1}, failureThreshold: 1000}}]}, status: {initContainerStatuses: [{name: proxy, started: false, restartCount: 0, state: {running: {}}}]}}")
                                .event(
                                        "Pod web",
                                        "Unhealthy",
                                        "Startup probe failed: dial tcp 10.0.0.1:1: connect: connection refused"),
                        pod,
                        "InitContainerHanging",
                        1,
                        "has not run out of tries"),
                new Fault(
                        "a StatefulSet whose member is rejected at once",
                        REJECTED,
                        "StatefulSet shop/db",
                        "PodsKeepFailing",
                        1,
                        "net.core.somaxconn",
                        "allowedUnsafeSysctls"),
                new Fault(
                        "a Deployment whose pods are evicted before they are Ready",
                        failed(
                                UNAVAILABLE,
                                "ReplicaSet web-1",
                                "Evicted",
                                "Usage of EmptyDir volume \"t\" exceeds the limit \"1Mi\"."),
                        "Deployment shop/web",
                        "PodsKeepFailing",
                        1,
                        "3 of its pods",
                        "sizeLimit"),
                new Fault(
                        "a Job that backs off",
                        failed(
                                Dump.cluster().workload("Job web", "status: {startTime: T-1h, failed: 3}"),
                                "Job web",
                                "SysctlForbidden",
                                "forbidden sysctl"),
                        "Job shop/web",
                        "PodsKeepFailing",
                        4,
                        "allowedUnsafeSysctls"),
                new Fault(
                        "a template that names a node which is gone",
                        UNAVAILABLE.with("Deployment web", "spec: {template: {spec: {nodeName: n9}}}"),
                        "Deployment shop/web",
                        "PodsKeepFailing",
                        1,
                        "nodeName n9"),
                new Fault(
                        "a StatefulSet whose member's name is taken",
                        Dump.cluster().workload("StatefulSet db").pod("db-0", "metadata: {labels: {app: other}}"),
                        "Pod shop/db-0",
                        "PodCreationRefused",
                        1,
                        "does not own has the name db-0"),
                new Fault(
                        "a Job with many tries left",
                        retrying("T-11m"),
                        "Job shop/web",
                        "PodsKeepFailing PodFailed",
                        1,
                        "tried 3 times",
                        "no such table"),
                new Fault(
                        "a Job whose deadline passed before its pod could start",
                        Dump.cluster()
                                .workload(
                                        "Job web",
                                        "status: {conditions: [{type: Failed, status: 'True', reason: DeadlineExceeded, lastTransitionTime: T-1m}]}")
                                .event("Job web", "SuccessfulCreate", "Created pod: web-a")
                                .event("Pod web-a", "Failed", "Error: secret \"gone\" not found"),
                        "Job shop/web",
                        "JobFailed",
                        1,
                        "never started",
                        "secret \"gone\" not found"),
                new Fault(
                        "a CronJob that replaces each run before its image is pulled",
                        replacing(Dump.waiting("ErrImagePull", "not found")),
                        "Image export",
                        "CronJobBlocked ImagePullFailed",
                        1,
                        "Each run is replaced"),
                new Fault(
                        "a CronJob whose Jobs are refused",
                        Dump.cluster()
                                .with("CronJob export", "spec: {schedule: '*/10 * * * *'}")
                                .event(
                                        "CronJob export",
                                        "FailedCreate",
                                        "Error creating job: jobs.batch \"export-1\" is forbidden: exceeded quota: q, requested: count/jobs.batch=1, used: count/jobs.batch=0, limited: count/jobs.batch=0"),
                        "ResourceQuota shop/q",
                        "QuotaExceeded",
                        1,
                        "count/jobs.batch"),
                new Fault(
                        "a claim for devices that has not been made",
                        Dump.cluster()
                                .pod(
                                        "web",
                                        "{spec: {nodeName: null, resourceClaims: [{name: gpu, resourceClaimTemplateName: one-gpu}]}, status: {phase: Pending, conditions: [], containerStatuses: []}}"),
                        pod,
                        "Unschedulable",
                        1,
                        "has not been made from ResourceClaimTemplate"),
                new Fault(
                        "a namespace that waits for a load balancer",
                        WaitingFaults.namespace(
                                        "NamespaceContentRemaining",
                                        "Some resources are remaining: services. has 1 resource instances")
                                .with(
                                        "Service edge",
                                        "metadata: {deletionTimestamp: T-1h, finalizers: [service.kubernetes.io/load-balancer-cleanup]}"),
                        "Finalizer service.kubernetes.io/load-balancer-cleanup",
                        "NamespaceNotEmptied DeletionHeld",
                        1),
                new Fault(
                        "a usage text with a sentence in it",
                        pod(
                                "",
                                "Error",
                                "nc: invalid option -- 'z'\nUsage: nc [-wN] HOST PORT\n\nOpen a pipe to HOST\n\n\t-w SEC\tConnect timeout\n"),
                        pod,
                        "CrashLooping",
                        1,
                        "Fix Mend what its log shows"),
                new Fault(
                        "a DaemonSet that backs off",
                        rejected(
                                Dump.cluster()
                                        .workload(
                                                "DaemonSet agent",
                                                "status: {desiredNumberScheduled: 1, currentNumberScheduled: 1}")
                                        .event(
                                                "DaemonSet agent",
                                                "FailedDaemonPod",
                                                "Found failed daemon pod shop/agent-a on node n1, will try to kill it")
                                        .event(
                                                "DaemonSet agent",
                                                "FailedDaemonPod",
                                                "Found failed daemon pod shop/agent-b on node n1, will try to kill it")
                                        .with(
                                                "Pod agent-c",
                                                Dump.ownedBy("DaemonSet", "agent"),
                                                "{metadata: {uid: u2, labels: {app: agent}}, status: {phase: Failed, reason: SysctlForbidden}}"),
                                List.of("agent-a", "agent-b", "agent-c"),
                                "T-10m"),
                        "DaemonSet shop/agent",
                        "PodsKeepFailing",
                        1,
                        "3 of its pods"));
    }
}
