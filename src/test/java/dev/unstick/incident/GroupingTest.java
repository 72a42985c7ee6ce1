package dev.unstick.incident;

import static org.assertj.core.api.Assertions.assertThat;

import dev.unstick.diagnosis.Diagnosis;
import dev.unstick.event.Types;
import dev.unstick.incident.state.IncidentKey;
import dev.unstick.testing.Dump;
import dev.unstick.testing.Run;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GroupingTest {
    private static final String CRASHING = Dump.unready(
            "Running",
            "restartCount: 9, state: {waiting: {reason: CrashLoopBackOff}}, lastState: {terminated: {exitCode: 1}}");
    private static final String OF_KAFKA =
            "metadata: {ownerReferences: [{apiVersion: kafka.example.com/v1, kind: Kafka, name: log, uid: k, controller: %s}]}";
    private static final String DELETED = "metadata: {deletionTimestamp: T-1h, deletionGracePeriodSeconds: 30}";
    private static final Dump TWO_FAULTS = Dump.cluster()
            .pod("new", Dump.waiting("ContainerCreating", ""))
            .event("Pod new", "FailedCreatePodSandBox", "failed to setup network for sandbox: plugin failed")
            .pod("old", DELETED);

    private static List<String> rootsOf(Dump dump) {
        return dump.replay("json").escalations().stream()
                .map(incident -> incident.explanation().root().target() + " "
                        + (incident.pods().size() + incident.objects().size()))
                .toList();
    }

    @Test
    void unrelatedFaultsOnAReadyNodeAreApart() {
        assertThat(rootsOf(TWO_FAULTS)).containsExactly("node/n1 1", "node/n1 1");
    }

    @Test
    void allThatANodeWhichIsDownHoldsUpIsTogether() {
        assertThat(rootsOf(TWO_FAULTS.with(
                        "Node n1", "status: {conditions: [{type: Ready, status: Unknown, lastTransitionTime: T-1h}]}")))
                .containsExactly("node/n1 2");
    }

    @Test
    void anIncidentsKeyIsTheSameWhetherThePodOrWhatWaitsForItIsJudgedFirst() {
        Run run = Run.of("replay", "events/examples/webhook-adds-env.jsonl", "-o", "json");

        assertThat(Stream.of(Types.DIAGNOSED, Types.OBJECT_DIAGNOSED)
                        .map(type -> IncidentKey.of(
                                "c", run.data(type, Diagnosis.class).get(0))))
                .containsOnly("c/WebhookMutatesPod/MutatingWebhookConfiguration/envvars");
    }

    private static Dump broker(Dump dump, String name, String image) {
        return dump.workload(
                        "Deployment " + name,
                        OF_KAFKA.formatted(true),
                        "spec: {template: {spec: {containers: [{name: app, image: %s}]}}}".formatted(image))
                .workload("ReplicaSet " + name + "-1", Dump.ownedBy("Deployment", name))
                .pod(name + "-1-x", Dump.ownedBy("ReplicaSet", name + "-1"), CRASHING);
    }

    @Test
    void brokersThatEachHaveAWorkloadAreOneIncidentAndWhatElseTheOperatorRunsIsAnother() {
        Dump dump = broker(Dump.cluster(), "exporter", "exporter");
        for (String name : List.of("a", "b", "c")) {
            dump = broker(dump, name, "kafka");
        }
        assertThat(rootsOf(dump)).containsExactlyInAnyOrder("kafka.kafka.example.com/log 3", "deployment/exporter 1");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void soAreBrokersThatTheResourceOwnsItself(boolean asController) {
        Dump dump = Dump.cluster();
        for (String name : List.of("log-0", "log-1", "log-2")) {
            dump = dump.pod(name, OF_KAFKA.formatted(asController), CRASHING);
        }
        assertThat(rootsOf(dump)).containsExactly("kafka.kafka.example.com/log 3");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "a. has 1 resource, b. has 1 resource, c. has 1 resource, d. has 1 resource, e. has 1 resource, f. has 1 resource, pods. has 1 resource"
            })
    void aNamespaceIsWithThePodThatHoldsItUpWhateverItsConditionsSay(String remaining) {
        Dump dump = Dump.cluster()
                .pod("old", DELETED)
                .with(
                        "Namespace shop",
                        DELETED,
                        "status: {conditions: [{type: NamespaceContentRemaining, status: 'True', message: '%s'}]}"
                                .formatted(remaining));
        assertThat(rootsOf(dump)).containsExactly("node/n1 2");
    }
}
