package dev.unstick.diagnosis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.unstick.event.Types;
import dev.unstick.json.Json;
import dev.unstick.testing.Dump;
import dev.unstick.testing.Examples;
import dev.unstick.testing.Run;
import dev.unstick.testing.Schemas;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.node.ObjectNode;

class ChainsTest {

    static Stream<Fault> faults() {
        return Stream.of(
                        StorageFaults.all(),
                        AdmissionFaults.webhooks(),
                        AdmissionFaults.refusals(),
                        PlacementFaults.obstacles(),
                        PlacementFaults.neighbours(),
                        PlacementFaults.nodes(),
                        WaitingFaults.all(),
                        LaunchFaults.all(),
                        ResourceFaults.all())
                .flatMap(faults -> faults);
    }

    /** Only a live cluster shows a silent controller, so that cause is {@code ChainsIT}'s. */
    static Stream<String> causes() {
        return Stream.concat(
                faults().flatMap(fault -> Stream.of(fault.causes().split(" "))), Stream.of("ControllerSilent"));
    }

    static Stream<Arguments> idle() {
        Dump cluster = Dump.cluster();
        return Stream.of(
                arguments(
                        "a claim that waits for its first consumer",
                        StorageFaults.claim("storageClassName: late")
                                .pod("other")
                                .with(
                                        "StorageClass late",
                                        "{provisioner: x.io, volumeBindingMode: WaitForFirstConsumer}")),
                arguments(
                        "no replicas",
                        cluster.refused("Deployment web", "serviceaccount \"a\" not found")
                                .with("Deployment web", "spec: {replicas: 0}")
                                .service("web")),
                arguments(
                        "a refusal that is over",
                        cluster.refused("StatefulSet db", "exceeded quota: q")
                                .with("StatefulSet db", "status: {replicas: 1, readyReplicas: 1}")),
                arguments(
                        "a StatefulSet that waits for its last pod",
                        cluster.refused("StatefulSet db", "exceeded quota: q")
                                .with("StatefulSet db", "{spec: {replicas: 3}, status: {replicas: 1}}")),
                arguments(
                        "rejections that are over",
                        LaunchFaults.rejected(LaunchFaults.REJECTED, List.of("db-0", "db-0", "db-0"), "T-10m")
                                .with("StatefulSet db", "status: {replicas: 1}")),
                arguments(
                        "a member that has got past them",
                        LaunchFaults.REJECTED
                                .with("StatefulSet db", "status: {replicas: 1}")
                                .pod(
                                        "db-0",
                                        Dump.ownedBy("StatefulSet", "db"),
                                        "{metadata: {creationTimestamp: T-18s}, status: {conditions: [{type: Ready, status: 'False', lastTransitionTime: T-18s}]}}")),
                arguments(
                        "a node that a template names and that is there",
                        LaunchFaults.UNAVAILABLE.with("Deployment web", "spec: {template: {spec: {nodeName: n1}}}")),
                arguments(
                        "one eviction, after others long ago",
                        LaunchFaults.failed(LaunchFaults.UNAVAILABLE, "ReplicaSet web-1", "Evicted", "")
                                .with(
                                        "Pod web-20x",
                                        "status: {containerStatuses: [{name: app, state: {terminated: {exitCode: 137, finishedAt: T-90m}}}]}")),
                arguments("a Job whose tries each took an hour", LaunchFaults.retrying("T-70m")),
                arguments(
                        "a run that replaces the last and is starting",
                        LaunchFaults.replacing(Dump.waiting("ContainerCreating", ""))),
                arguments(
                        "a suspended Job",
                        cluster.refused("Job once", "exceeded quota: q").with("Job once", "spec: {suspend: true}")),
                arguments("a suspended CronJob", WaitingFaults.CRON.with("CronJob export", "spec: {suspend: true}")),
                arguments(
                        "one skipped run", WaitingFaults.CRON.with("CronJob export", "spec: {schedule: '30 * * * *'}")),
                arguments(
                        "a Job no longer than the one before",
                        WaitingFaults.CRON.with(
                                "Job export-0",
                                Dump.ownedBy("CronJob", "export"),
                                "status: {startTime: T-3h, completionTime: T-2h, conditions: [{type: Complete, status: 'True'}]}")),
                arguments(
                        "a Job within its own deadline",
                        WaitingFaults.CRON.with("Job export-1", "spec: {activeDeadlineSeconds: 7200}")),
                arguments(
                        "a namespace whose pod has grace left",
                        WaitingFaults.namespace(
                                        "NamespaceContentRemaining",
                                        "Some resources are remaining: pods. has 1 resource instances")
                                .pod("slow", "metadata: {deletionTimestamp: T+1h}")),
                arguments(
                        "an ignored workload",
                        cluster.refused("Deployment web", "exceeded quota: q")
                                .with("Deployment web", "metadata: {annotations: {unstick.dev/ignore: 'true'}}")),
                arguments(
                        "a workload in an ignored namespace",
                        cluster.refused("Deployment web", "exceeded quota: q")
                                .with("Namespace shop", "metadata: {annotations: {unstick.dev/ignore: 'true'}}")),
                arguments(
                        "a workload out of scope",
                        cluster.refused("Deployment web", "exceeded quota: q").flags("--exclude-namespaces=shop")),
                arguments(
                        "a workload whose pods are not selected",
                        cluster.refused("Deployment web", "exceeded quota: q").flags("--selector=app=other")),
                arguments(
                        "a longer threshold",
                        cluster.refused("Deployment web", "exceeded quota: q").flags("--thresholds=QuotaExceeded=2h")));
    }

    @ParameterizedTest
    @MethodSource("faults")
    void oneFaultIsOneIncidentThatLeadsToItsRoot(Fault fault) {
        Run run = fault.dump().replay("json");
        Stream<Diagnosis> diagnoses = Stream.concat(
                run.diagnoses().stream(),
                run.data(Types.OBJECT_DIAGNOSED, ObjectNode.class).stream().map(Diagnosis::read));

        assertThat(run.escalations()).singleElement().satisfies(incident -> {
            assertThat(incident.explanation().root().label()).isEqualTo(fault.root());
            assertThat(incident.pods().size() + incident.objects().size()).isEqualTo(fault.members());
        });
        assertThat(diagnoses)
                .map(found -> found.explanation().chain().stream()
                        .map(Link::cause)
                        .distinct()
                        .collect(Collectors.joining(" ")))
                .contains(fault.causes());
        String prose = fault.dump().replay("text").prose();
        assertThat(fault.says()).allSatisfy(words -> assertThat(prose).contains(words));
        assertThat(run.out().lines().map(Json.MAPPER::readTree)).allSatisfy(Schemas::assertValid);
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("idle")
    void whatIsIdleOrLeftOutIsNotStuck(String what, Dump dump) {
        assertThat(dump.replay("json").out()).isEmpty();
    }

    @Test
    void aCustomRuleCanBeAboutAnyKind() {
        Path policy = Examples.write(
                "rules: [{cause: NoAddress, kind: service, message: It has no address., when: \"object.spec.type == 'LoadBalancer' && !has(object.status)\"}]");
        Dump dump = Dump.cluster()
                .service("web")
                .with("Service edge", "spec: {type: LoadBalancer}")
                .flags("--config=" + policy);

        assertThat(dump.replay("json").escalations())
                .map(incident -> incident.cause() + " " + incident.objects())
                .containsExactly("NoAddress [Service shop/edge]");
    }
}
