package dev.unstick.testing;

import java.nio.file.Path;
import java.util.stream.Stream;

/** Helm of one major version, on one cluster. The one on PATH is used if it has that version, and conda-forge's otherwise. */
public record Helm(String program, ControlPlane plane) {

    public static Helm of(int major, ControlPlane plane) {
        return new Helm(program(major), plane);
    }

    public static String program(int major) {
        return Programs.find("helm")
                .map(Path::toString)
                .filter(found -> Programs.run(found, "version", "--short").startsWith("v" + major + "."))
                .orElseGet(
                        () -> Programs.fromCondaForge("helm-" + major, "helm", "kubernetes-helm=" + major) + "/helm");
    }

    public Run run(String... arguments) {
        return Programs.start(Stream.concat(
                                Stream.of(program, "--kubeconfig", plane.kubeconfig(), "-n", "unstick"),
                                Stream.of(arguments))
                        .toList())
                .finished();
    }
}
