package dev.unstick.rules.resource;

import static org.assertj.core.api.Assertions.assertThat;

import dev.unstick.json.Json;
import dev.unstick.model.Rollout;
import dev.unstick.testing.Yaml;
import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class ReadinessTest {
    private static boolean isDone(JsonNode object) {
        return Readiness.of(Json.read(object, GenericKubernetesResource.class)).stage() == Rollout.Stage.DONE;
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "conditions: [{type: Ready, status: 'True'}]                                     | true",
                "conditions: [{type: Ready, status: Unknown}], phase: Running                    | false",
                "conditions: [{type: Ready, status: 'True', observedGeneration: 1}]              | false",
                "conditions: [{type: Accepted, status: 'True'}, {type: Programmed, status: 'False'}] | false",
                "parents: [{conditions: [{type: Accepted, status: 'True'}]}]                     | true",
                "conditions: [{type: AllReplicasReady, status: 'True'}]                          | true",
                "conditions: [{type: Reconciling, status: 'True'}]                               | false",
                "phase: Running                                                                  | true",
                "phase: Paused                                                                   | false",
                "phase: NotReady                                                                 | false",
                "phase: Waiting for the instances to become active                               | false",
                "state: CREATE_IN_PROGRESS                                                       | false",
                "health: {status: Healthy}                                                       | true",
                "health: {status: Healthy}, operationState: {phase: Terminating}                 | false",
                "ready: true                                                                     | true",
                "ready: 2/3                                                                      | false",
                "replicas: 3, readyReplicas: 3                                                   | true",
                "replicas: 3, readyReplicas: 2                                                   | false",
                "observedGeneration: 2                                                           | false"
            })
    void aCustomResourceIsDoneOnlyWhenItSaysSo(String status, boolean done) {
        assertThat(isDone(Yaml.parse(
                        "{apiVersion: example.com/v1, kind: Queue, metadata: {namespace: a, name: b, generation: 2}, status: {%s}}"
                                .formatted(status))))
                .isEqualTo(done);
    }

    @Test
    void oneOfKubernetesOwnNeedNotSay() {
        assertThat(isDone(Yaml.parse("{apiVersion: v1, kind: ConfigMap, metadata: {namespace: a, name: b}}")))
                .isTrue();
    }
}
