package dev.unstick.live;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.unstick.diagnosis.Diagnosis;
import dev.unstick.event.Types;
import dev.unstick.testing.ControlPlane;
import dev.unstick.testing.Run;
import dev.unstick.testing.Stage;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** Commands on kinds that only discovery knows, against a real API server. */
class AnyKindIT {
    private static final String API = "/apis/queue.example.com/v1/namespaces/%s/topics";
    private static final String UNPULLABLE = """
        {phase: Pending, containerStatuses: [{name: app, image: x, imageID: '', ready: false, restartCount: 0,
          state: {waiting: {reason: ImagePullBackOff, message: 'Back-off pulling image "x"'}}}]}""";
    private static ControlPlane plane;
    private final Stage stage = new Stage(plane);
    private final String topics = API.formatted(stage.namespace);

    @BeforeAll
    static void defineTheKind() {
        plane = ControlPlane.shared(ControlPlane.CURRENT);
        plane.create("/apis/apiextensions.k8s.io/v1/customresourcedefinitions", """
            metadata: {name: topics.queue.example.com}
            spec:
              group: queue.example.com
              scope: Namespaced
              names: {kind: Topic, plural: topics, shortNames: [tp]}
              versions:
                - {name: v1, served: true, storage: true,
                   schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}
            """);
        await().until(() -> plane.call("GET", "/apis", "").body().contains("queue.example.com"));
    }

    @AfterAll
    static void removeTheKind() {
        plane.delete("/apis/apiextensions.k8s.io/v1/customresourcedefinitions/topics.queue.example.com");
    }

    private JsonNode topic(String name, String ready) {
        return plane.create(topics, """
            {apiVersion: queue.example.com/v1, kind: Topic, metadata: {name: %s},
             status: {conditions: [{type: Ready, status: '%s', reason: Checked, message: no broker answers}]}}""".formatted(name, ready));
    }

    private static List<String> namesIn(Run run) {
        return Stream.of(Types.DIAGNOSED, Types.OBJECT_DIAGNOSED)
                .flatMap(type -> run.data(type, Diagnosis.class).stream())
                .map(diagnosis -> diagnosis.object().name())
                .toList();
    }

    @ParameterizedTest
    @ValueSource(strings = {"tp", "topics", "Topic", "topics.queue.example.com", "topic.v1.queue.example.com"})
    void aKindIsNamedAsForKubectl(String word) {
        topic("orders", "False");
        topic("other", "False");

        assertThat(namesIn(stage.unstick("scan", word + "/orders", "-o", "json")))
                .containsExactly("orders");
    }

    @Test
    void aMisspeltKindIsNotTakenForANamespace() {
        Run run = stage.unstick("scan", "topik/orders");

        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).contains("no kind called topik");
    }

    @Test
    void aResourceMeansWhatItOwns() {
        JsonNode owner = topic("orders", "True").path("metadata");
        plane.create(stage.pods, """
            {metadata: {name: owned, ownerReferences: [{apiVersion: queue.example.com/v1, kind: Topic, name: orders, uid: %s}]},
             spec: %s}""".formatted(owner.path("uid"), stage.spec("restartPolicy: Always")));
        plane.create(
                stage.pods, "{metadata: {name: stranger}, spec: %s}".formatted(stage.spec("restartPolicy: Always")));
        Stream.of("owned", "stranger").forEach(pod -> stage.status(pod, UNPULLABLE));

        assertThat(namesIn(stage.unstick("scan", "tp/orders", "-o", "json"))).containsExactly("owned");
    }

    private Run asReaderOf(String resources, String... arguments) {
        plane.kubectl(
                        plane.kubeconfig(),
                        "create",
                        "clusterrole",
                        stage.namespace,
                        "--verb=get,list",
                        "--resource=" + resources)
                .succeeded();
        plane.kubectl(
                        plane.kubeconfig(),
                        "create",
                        "clusterrolebinding",
                        stage.namespace,
                        "--clusterrole=" + stage.namespace,
                        "--serviceaccount=" + stage.namespace + ":default")
                .succeeded();
        return stage.unstickVia(plane.kubeconfigOf(stage.namespace, "default"), "", arguments);
    }

    @Test
    void whatCannotBeReadKeepsAnObjectFromAnAllClear() {
        plane.create(stage.core("configmaps"), "metadata: {name: settings}");

        Run run = asReaderOf("pods,configmaps", "scan", "cm/settings", "--fail-if-stuck");

        assertThat(run.status()).isEqualTo(2);
        assertThat(run.out()).contains("deployments", "jobs");
    }

    @ParameterizedTest
    @ValueSource(strings = {"Helm", "kustomize"})
    void releasesThatCannotBeListedAreMentionedWhereHelmIsInUseAndFailNoPipeline(String tool) {
        plane.create(stage.in("apps", "deployments"), """
            {metadata: {name: web, labels: {app.kubernetes.io/managed-by: %s}},
             spec: {replicas: 0, selector: {matchLabels: {app: web}}, template: {metadata: {labels: {app: web}}, spec: %s}}}""".formatted(tool, stage.spec("{}")));

        Run run = asReaderOf(
                "*.apps,*.batch,*.autoscaling,*.policy,*.queue.example.com,*.apiregistration.k8s.io,*.apiextensions.k8s.io,*.discovery.k8s.io,"
                        + "*.admissionregistration.k8s.io,*.storage.k8s.io,pods,events,services,nodes,namespaces,persistentvolumeclaims,persistentvolumes",
                "scan",
                "--fail-if-stuck");

        assertThat(run.status()).as(run.out()).isZero();
        assertThat(run.out().contains("Helm releases")).isEqualTo(tool.equals("Helm"));
    }

    @Test
    void waitEndsWhenAResourceIsReadyAndFailsWhenItIsNot() {
        topic("well", "True");
        topic("ill", "False");
        plane.create(topics, "{apiVersion: queue.example.com/v1, kind: Topic, metadata: {name: silent}}");

        assertThat(Stream.of("well", "ill", "silent")
                        .map(name -> stage.unstick("wait", "tp/" + name, "--timeout", "1s")
                                .status()))
                .containsExactly(0, 1, 1);
    }
}
