package dev.unstick.rules.failure;

import dev.unstick.diagnosis.Lookup;
import dev.unstick.json.Json;
import dev.unstick.knowledge.Failure;
import dev.unstick.knowledge.FinalCause;
import dev.unstick.knowledge.Target;
import dev.unstick.model.ObjectRef;
import dev.unstick.model.Words;
import io.fabric8.kubernetes.api.model.Capabilities;
import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.PodSecurityContext;
import io.fabric8.kubernetes.api.model.SecurityContext;
import java.util.List;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/** Follows a path to the mount that holds it, and on to that mount's volume. */
record Mounts(Site site) {

    boolean resolve(Failure failure) {
        String path = failure.target() instanceof Target.File file ? file.path() : "";
        if (site.spec().isEmpty()) {
            return failure.cause() == FinalCause.FILE_DENIED
                    && path.endsWith(".sock")
                    && site.settle(
                            "That is a socket, which belongs to whatever listens on it.",
                            "Run as a user or group that may write to the socket. If it is the node's, SELinux has to let the container use it too.");
        }
        if (!path.startsWith("/")) {
            return switch (failure.cause()) {
                case DISK_FULL ->
                    onlyClaim()
                            .filter(claim -> full(claim, "Its only claim is "))
                            .isPresent();
                case NOT_PERMITTED -> unprivileged();
                default -> false;
            };
        }
        return Mounted.holding(path, site)
                .map(mounted -> onVolume(failure.cause(), path, mounted))
                .orElseGet(() -> inImage(failure.cause(), path));
    }

    private boolean onVolume(FinalCause cause, String path, Mounted mounted) {
        String where = "That is on " + mounted.describe();
        Optional<ObjectRef> object = mounted.object(site.namespace());
        return switch (cause) {
            case DISK_FULL -> full(mounted, "That is on ");
            case FILE_DENIED, NOT_PERMITTED, READ_ONLY -> denied(cause, mounted, where);
            case FILE_MISSING -> missing(path, mounted, where);
            case WRONG_FILE_TYPE ->
                site.settle(
                        where
                                + (!mounted.subPath().isEmpty()
                                        ? " with subPath " + mounted.mount().getSubPath()
                                                + ", which becomes a directory if the volume lacks it."
                                        : ", and so a directory."),
                        mounted.type().equals("hostPath")
                                ? "Put the file on the node in place of the directory that was made there, and give the hostPath type File."
                                : "Give the mount a subPath that is one of the volume's keys or files, or mount it at the directory above.");
            case SETTING_INVALID, STORAGE_BROKEN, DATA_DAMAGED -> {
                object.ifPresent(site.finding()::rootedAt);
                site.finding().adding(where + ".");
                yield true;
            }
            default -> false;
        };
    }

    private boolean full(Mounted mounted, String lead) {
        String fact = lead + mounted.describe() + ".";
        return mounted.object(site.namespace())
                .map(
                        claim -> site.settleAt(
                                claim,
                                fact,
                                "Enlarge the claim by raising spec.resources.requests.storage, or in the resource that it is made from. Or free space on it."))
                .orElseGet(() -> site.settle(
                        fact,
                        mounted.type().equals("emptyDir")
                                ? "Raise the emptyDir's sizeLimit, or free the node's disk."
                                : "Free space on that storage."));
    }

    private boolean denied(FinalCause cause, Mounted mounted, String where) {
        if (mounted.isConfig()) {
            return cause == FinalCause.FILE_DENIED
                    ? site.settle(
                            where + ", whose files belong to root and have the volume's defaultMode.",
                            "Give the volume a defaultMode that lets this user read or run the file, or set fsGroup.")
                    : site.settle(
                            where + ", which is always read-only.",
                            "Copy the files into an emptyDir in an init container, or have the program write elsewhere.");
        }
        if (cause == FinalCause.READ_ONLY) {
            boolean asked = Boolean.TRUE.equals(mounted.mount().getReadOnly())
                    || mounted.source().path("readOnly").asBoolean(false);
            return asked
                    ? site.settle(where + " with readOnly.", "Mount it writable, or have the program write elsewhere.")
                    : site.settle(
                            where
                                    + " writable, so the node has turned it read-only after errors, or the storage exports it so.",
                            "Check the storage and the node's kernel log, and then delete the pod so that it is mounted afresh.");
        }
        if (mounted.type().matches("hostPath|nfs")) {
            return site.settle(
                    where + ", to which fsGroup does not apply.",
                    "Give that directory to the container's user on the "
                            + (mounted.type().equals("nfs")
                                    ? "server."
                                    : "node, and a label that SELinux accepts where that is on."));
        }
        Optional<Long> group =
                Optional.ofNullable(site.pod().spec().getSecurityContext()).map(PodSecurityContext::getFsGroup);
        if (cause == FinalCause.NOT_PERMITTED) {
            return site.settle(
                    where
                            + ". Changing owners or modes there takes root, and storage that allows it, which NFS with root_squash and SMB do not.",
                    "Set the owner on the storage or in the mount options, and run as that user so that the step is skipped.");
        }
        return group.isPresent()
                ? site.settle(
                        where + ". The pod has fsGroup " + group.get()
                                + ", which this storage seems to ignore, as NFS and host paths do.",
                        "Give the directory to the container's user on the storage, or in an init container that runs as root.")
                : site.settle(
                        where + (site.pod().isSketch() ? "." : ", and the pod has no fsGroup."),
                        "Set securityContext.fsGroup to the group that the image runs as. Where the storage ignores that, change the directory's owner there.");
    }

    private boolean missing(String path, Mounted mounted, String where) {
        Optional<ObjectRef> object = mounted.object(site.namespace()).filter(found -> mounted.isConfig());
        String key = mounted.restOf(path);
        if (object.isEmpty() || key.contains("/")) {
            return site.settle(
                    where + ", which lacks it and hides whatever the image has there.",
                    "Put it on the volume, or mount the volume elsewhere or with a subPath.");
        }
        List<String> keys = site.context().nextLink().get(object.get()).found().stream()
                .flatMap(found -> Json.MAPPER.<JsonNode>valueToTree(found).path("data").propertyNames().stream())
                .toList();
        site.finding().check("See which keys it has", Lookup.describe(object.get()));
        return site.settleAt(
                object.get(),
                where
                        + (keys.isEmpty() || keys.contains(key)
                                ? ", which gives no such file."
                                : ", whose keys are " + Words.some(keys, 6) + "."),
                "Add the key " + key
                        + ", or correct the path. If the file is the image's own, the mount hides it: mount single files with subPath.");
    }

    private boolean inImage(FinalCause cause, String path) {
        boolean sealed = site.spec()
                .map(Container::getSecurityContext)
                .map(SecurityContext::getReadOnlyRootFilesystem)
                .orElse(false);
        boolean privileged = site.spec()
                .map(Container::getSecurityContext)
                .map(SecurityContext::getPrivileged)
                .orElse(false);
        if (path.matches("/(?:proc|sys)/.*")) {
            return (cause != FinalCause.FILE_MISSING && !privileged)
                    ? site.settle(
                            "That is the kernel's, which only a privileged container may change.",
                            "Make the setting on the node or in securityContext.sysctls, or let that one step run privileged.")
                    : site.settle(
                            "That is the kernel's, so the node lacks a module or a feature, or has the other version of cgroups.",
                            "Load the module on the node, or run a release of the program that supports this kernel.");
        }
        return switch (cause) {
            case READ_ONLY ->
                site.settle(
                        "No volume is mounted there"
                                + (sealed ? ", and the container has readOnlyRootFilesystem." : "."),
                        "Mount an emptyDir at that directory.");
            case FILE_DENIED ->
                site.settle(
                        "No volume is mounted there, so it has the owner and mode that the image gave it."
                                + user().map(id -> " The container runs as user " + id + ".")
                                        .orElse(""),
                        "Run as the user that the image was built for, or make the path fit this one: in the image, or with a writable emptyDir.");
            case FILE_MISSING ->
                site.settle(
                        "No volume is mounted there, and the image does not have it." + others(),
                        path.matches("/dev/.*|.*\\.sock")
                                ? "Mount it from the node, if the node has it at all, or point the program at the one that the node has."
                                : "Mount the file there, or correct the path.");
            case DISK_FULL ->
                path.startsWith("/dev/shm")
                        ? site.settle(
                                "A container's /dev/shm has 64 MiB.",
                                "Mount an emptyDir with medium Memory at /dev/shm.")
                        : site.settle(
                                "No volume is mounted there, so it is the node's disk that is full.",
                                "Free the node's disk, or mount a volume there.");
            case NOT_PERMITTED -> unprivileged();
            default -> false;
        };
    }

    private boolean unprivileged() {
        List<String> dropped = site.spec()
                .map(Container::getSecurityContext)
                .map(SecurityContext::getCapabilities)
                .map(Capabilities::getDrop)
                .orElse(List.of());
        site.finding()
                .because(user().map(id -> "The container runs as user " + id + "."))
                .because(Optional.of(dropped)
                        .filter(some -> !some.isEmpty())
                        .map(some -> "It drops the capabilities " + Words.some(some, 5) + "."));
        return false;
    }

    private Optional<Long> user() {
        return site.spec()
                .map(Container::getSecurityContext)
                .map(SecurityContext::getRunAsUser)
                .or(() -> Optional.ofNullable(site.pod().spec().getSecurityContext())
                        .map(PodSecurityContext::getRunAsUser));
    }

    private String others() {
        List<String> config = Mounted.allOf(site)
                .filter(each -> each.object("").isPresent())
                .map(Mounted::describe)
                .toList();
        return config.isEmpty()
                ? ""
                : " It has " + String.join("; ", config.subList(0, Math.min(3, config.size()))) + ".";
    }

    private Optional<Mounted> onlyClaim() {
        List<Mounted> claims = Mounted.allOf(site)
                .filter(each -> each.type().equals("persistentVolumeClaim"))
                .toList();
        return claims.stream()
                .findFirst()
                .filter(first -> claims.stream().allMatch(each -> each.source().equals(first.source())));
    }
}
