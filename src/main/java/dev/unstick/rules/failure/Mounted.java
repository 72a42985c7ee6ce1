package dev.unstick.rules.failure;

import static java.util.Objects.requireNonNullElse;

import dev.unstick.json.Json;
import dev.unstick.model.ObjectRef;
import io.fabric8.kubernetes.api.model.VolumeMount;
import java.util.Comparator;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.Strings;
import tools.jackson.databind.JsonNode;

/** A mount with its volume's source, which is the one key beside the name. */
record Mounted(VolumeMount mount, String type, JsonNode source) {
    static Stream<Mounted> allOf(Site site) {
        return site.spec().stream()
                .flatMap(spec -> spec.getVolumeMounts().stream())
                .filter(mount -> mount.getMountPath() != null)
                .map(mount -> site.pod().spec().getVolumes().stream()
                        .filter(volume -> Objects.equals(volume.getName(), mount.getName()))
                        .flatMap(volume ->
                                Json.MAPPER.<JsonNode>valueToTree(volume).propertyStream())
                        .filter(source -> source.getValue().isObject())
                        .findFirst()
                        .map(source -> new Mounted(mount, source.getKey(), source.getValue()))
                        .orElse(new Mounted(mount, "", Json.object())));
    }

    /** The innermost one that holds this absolute path. */
    static Optional<Mounted> holding(String path, Site site) {
        return allOf(site)
                .filter(each -> (path + "/").startsWith(each.directory()))
                .max(Comparator.comparing(each -> each.mount().getMountPath().length()));
    }

    private String directory() {
        return Strings.CS.appendIfMissing(mount.getMountPath(), "/");
    }

    String subPath() {
        return requireNonNullElse(mount.getSubPath(), "");
    }

    /** What follows the mount's own path in a path that it holds. */
    String restOf(String path) {
        return Strings.CS.removeStart(path, directory());
    }

    boolean isConfig() {
        return type.matches("configMap|secret|projected|downwardAPI");
    }

    Optional<ObjectRef> object(String namespace) {
        return Optional.ofNullable(
                switch (type) {
                    case "configMap" ->
                        ObjectRef.of("ConfigMap", namespace, source.path("name").asString(""));
                    case "secret" ->
                        ObjectRef.of(
                                "Secret", namespace, source.path("secretName").asString(""));
                    case "persistentVolumeClaim" ->
                        ObjectRef.of(
                                "PersistentVolumeClaim",
                                namespace,
                                source.path("claimName").asString(""));
                    default -> null;
                });
    }

    String describe() {
        String what = object("")
                .map(ObjectRef::label)
                .orElse(
                        type.equals("hostPath")
                                ? "the node's " + source.path("path").asString("directory")
                                : "volume " + mount.getName());
        return what + ", mounted at " + mount.getMountPath();
    }
}
