package dev.unstick.model;

import static java.util.Objects.requireNonNullElse;
import static java.util.Objects.requireNonNullElseGet;

import dev.unstick.json.Json;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodBuilder;
import io.fabric8.kubernetes.api.model.PodTemplateSpec;
import io.fabric8.kubernetes.api.model.VolumeBuilder;
import io.fabric8.kubernetes.api.model.apps.StatefulSet;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Questions about a controller of pods, whatever its kind. For any other object the answers are empty. */
public final class WorkloadView {

    private final HasMetadata object;
    private final JsonNode spec;
    private final JsonNode status;

    public WorkloadView(HasMetadata object) {
        JsonNode tree = Json.MAPPER.valueToTree(object);
        this.object = object;
        this.spec = tree.path("spec");
        this.status = tree.path("status");
    }

    public HasMetadata object() {
        return object;
    }

    public ObjectRef ref() {
        return ObjectRef.of(object);
    }

    public JsonNode spec() {
        return spec;
    }

    public JsonNode status() {
        return status;
    }

    public boolean isDeleted() {
        return object.getMetadata().getDeletionTimestamp() != null;
    }

    public Optional<Instant> createdAt() {
        return Times.parse(object.getMetadata().getCreationTimestamp());
    }

    /** The last write to it that the API server has on record. */
    public Optional<Instant> changedAt() {
        return object.getMetadata().getManagedFields().stream()
                .flatMap(entry -> Times.parse(entry.getTime()).stream())
                .max(Comparator.naturalOrder())
                .or(this::createdAt);
    }

    private JsonNode templateJson() {
        return spec.has("jobTemplate") ? spec.at("/jobTemplate/spec/template") : spec.path("template");
    }

    public Optional<PodTemplateSpec> template() {
        return Optional.of(templateJson())
                .filter(json -> json.has("spec"))
                .map(json -> Json.read(json, PodTemplateSpec.class));
    }

    public Map<String, String> podLabels() {
        return templateJson()
                .at("/metadata/labels")
                .propertyStream()
                .collect(Collectors.toMap(
                        Map.Entry::getKey, label -> label.getValue().asString("")));
    }

    /** The condition of this type, if it is true. */
    public Optional<JsonNode> holds(String type) {
        return holds(status, type);
    }

    public static Optional<JsonNode> holds(JsonNode status, String type) {
        return status.path("conditions")
                .valueStream()
                .filter(condition -> condition.path("type").asString("").equals(type)
                        && condition.path("status").asString("").equals("True"))
                .findFirst();
    }

    /** The condition in which it says that it cannot make its pods, or a Deployment that it cannot make their set. */
    public Optional<JsonNode> failure() {
        return holds("ReplicaFailure").or(this::setRefusal);
    }

    /** The controller then leaves the rest of the status as it was, so the Deployment also looks unobserved. */
    public Optional<JsonNode> setRefusal() {
        return status.path("conditions")
                .valueStream()
                .filter(condition -> condition.path("reason").asString("").equals("ReplicaSetCreateError"))
                .findFirst();
    }

    public static boolean isFinished(JsonNode status) {
        return Stream.of("Complete", "Failed", "FailureTarget", "SuccessCriteriaMet")
                .anyMatch(type -> holds(status, type).isPresent());
    }

    public boolean isScaledToZero() {
        return spec.path("replicas").asInt(1) == 0;
    }

    /** Whether its controller has yet to look at the latest change. */
    public boolean isUnobserved() {
        return status.path("observedGeneration").asLong(0)
                < requireNonNullElse(object.getMetadata().getGeneration(), 0L);
    }

    /** How many pods it should be making at this moment. */
    public int podsDue() {
        int existing = status.path("replicas").asInt(0);
        int lacking = spec.path("replicas").asInt(1) - existing;
        int due = switch (object.getKind()) {
            case "Deployment", "ReplicaSet" -> lacking;
            // In order, it makes the next pod only when the others are Ready.
            case "StatefulSet" ->
                spec.path("podManagementPolicy").asString("").equals("Parallel")
                                || status.path("readyReplicas").asInt(0) >= existing
                        ? lacking
                        : 0;
            // Before 1.27 a DaemonSet that cannot make its pods reports no status at all.
            case "DaemonSet" ->
                Math.max(
                        isUnobserved()
                                        || status.path("observedGeneration").asLong(0)
                                                        + status.path("currentNumberScheduled")
                                                                .asInt(0)
                                                == 0
                                ? 1
                                : 0,
                        status.path("desiredNumberScheduled").asInt(0)
                                - status.path("currentNumberScheduled").asInt(0));
            case "Job" -> jobPodsDue();
            default -> 0;
        };
        return isDeleted() ? 0 : Math.max(0, due);
    }

    private int jobPodsDue() {
        int succeeded = status.path("succeeded").asInt(0)
                + status.at("/uncountedTerminatedPods/succeeded").size();
        int failed = status.path("failed").asInt(0)
                + status.at("/uncountedTerminatedPods/failed").size();
        if (isFinished(status)
                || spec.path("suspend").asBoolean(false)
                || failed > spec.path("backoffLimit").asInt(6)) {
            return 0;
        }
        int parallelism = spec.path("parallelism").asInt(1);
        int left = spec.has("completions")
                ? spec.path("completions").asInt(1) - succeeded
                : succeeded > 0 ? 0 : parallelism;
        return Math.min(parallelism, left)
                - status.path("active").asInt(0)
                - status.path("terminating").asInt(0);
    }

    /**
     * Whether a StatefulSet makes this member from its old revision on purpose. The partition counts from the first
     * ordinal, as in the controller's newVersionedStatefulSetPod.
     */
    public boolean isBelowPartition(PodView member) {
        String ordinal = member.ref().name().replaceFirst(".*-", "");
        return ordinal.matches("\\d{1,9}")
                && Integer.parseInt(ordinal) - spec.at("/ordinals/start").asInt(0)
                        < spec.at("/updateStrategy/rollingUpdate/partition").asInt(0);
    }

    /** The names of the pods that a StatefulSet wants, in order. */
    public Stream<String> members() {
        int first = spec.at("/ordinals/start").asInt(0);
        return IntStream.range(
                        0, object instanceof StatefulSet ? spec.path("replicas").asInt(1) : 0)
                .mapToObj(i -> object.getMetadata().getName() + "-" + (first + i));
    }

    /** The node that its template sends every pod to, past the scheduler. */
    public Optional<String> pinnedNode() {
        return Optional.of(templateJson().at("/spec/nodeName").asString("")).filter(name -> !name.isEmpty());
    }

    /** Whether it leaves its pods as they are when the template changes. */
    public boolean updatesOnDelete() {
        return spec.at("/updateStrategy/type").asString("").equals("OnDelete");
    }

    /** The pod that it would make next, for a dry run. */
    public Optional<Pod> nextPod() {
        return template().map(template -> {
            String name = object.getMetadata().getName();
            ObjectMeta wanted = requireNonNullElseGet(template.getMetadata(), ObjectMeta::new);
            Pod pod = new PodBuilder()
                    .withNewMetadata()
                    .withNamespace(ref().namespace())
                    .withGenerateName(name + "-")
                    .withLabels(wanted.getLabels())
                    .withAnnotations(wanted.getAnnotations())
                    .addNewOwnerReference()
                    .withApiVersion(object.getApiVersion())
                    .withKind(object.getKind())
                    .withName(name)
                    .withUid(ref().uid())
                    .withController(true)
                    .endOwnerReference()
                    .endMetadata()
                    .withSpec(template.getSpec())
                    .build();
            return object instanceof StatefulSet
                    ? asMember(pod, name + "-" + spec.at("/ordinals/start").asInt(0))
                    : pod;
        });
    }

    /** What the controller adds can be what is refused: a long name makes the revision's label too long. */
    private Pod asMember(Pod pod, String member) {
        Map<String, String> labels = new HashMap<>(pod.getMetadata().getLabels());
        labels.put("statefulset.kubernetes.io/pod-name", member);
        labels.put("controller-revision-hash", status.path("updateRevision").asString(ref().name() + "-0000000000"));
        pod.getMetadata().setLabels(labels);
        pod.getSpec().setHostname(member);
        pod.getSpec().setSubdomain(spec.path("serviceName").asString(""));
        for (JsonNode claim : spec.path("volumeClaimTemplates")) {
            String volume = claim.at("/metadata/name").asString("");
            pod.getSpec().getVolumes().removeIf(other -> volume.equals(other.getName()));
            pod.getSpec()
                    .getVolumes()
                    .add(new VolumeBuilder()
                            .withName(volume)
                            .withNewPersistentVolumeClaim(volume + "-" + member, false)
                            .build());
        }
        return pod;
    }
}
