package dev.unstick.live;

import static org.assertj.core.api.Assertions.assertThat;

import dev.unstick.testing.ControlPlane;
import dev.unstick.testing.Examples;
import dev.unstick.testing.Helm;
import dev.unstick.testing.Programs;
import dev.unstick.testing.Run;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Upgrades from the chart of the first release, on a real API server with Knative's CRDs. */
class ChartUpgradeIT {

    private static final String RELEASED = "6ba473f";
    private static final List<String> BOUND = List.of("ingest", "sweep", "classify", "escalate");

    @AutoClose
    private static ControlPlane plane;

    @TempDir
    private static Path released;

    @BeforeAll
    static void start() {
        Path archive = released.resolve("released.tar");
        Run archived = Programs.start(List.of(
                        Programs.require("git"),
                        "archive",
                        "-o",
                        archive.toString(),
                        RELEASED,
                        "knative",
                        "functions",
                        "monitoring"))
                .finished();
        Assumptions.assumeTrue(archived.status() == 0, "this copy of the source has no history");
        Programs.run("tar", "-xf", archive.toString(), "-C", released.toString());
        String eventing = Examples.shared("public/knative-eventing").toString();
        String serving = Examples.shared("public/knative-serving").toString();
        plane = new ControlPlane(ControlPlane.CURRENT);
        kubectl("apply", "--server-side", "-f", eventing, "-f", serving);
        kubectl("wait", "--for=condition=Established", "crd", "--all");
    }

    private static String kubectl(String... arguments) {
        return plane.kubectl(plane.kubeconfig(), arguments).succeeded().out();
    }

    @ParameterizedTest
    @CsvSource({
        "3, 3, knative",
        "3, 4, knative",
        "4, 4, knative",
        "3, 3, standalone",
        "3, 4, standalone",
        "4, 4, standalone"
    })
    void anUpgradeNeedsNoForceAndKeepsTheValues(int installer, int upgrader, String mode) {
        Helm helm = Helm.of(upgrader, plane);
        boolean knative = mode.equals("knative");
        String workloads = knative ? "ksvc" : "deployments";
        Helm.of(installer, plane)
                .run(
                        "install",
                        "unstick",
                        released + "/knative/helm",
                        "--create-namespace",
                        "--set=mode=" + mode,
                        "--set=policy.stuck-after=2m")
                .succeeded();
        try {
            BOUND.stream().filter(name -> knative).forEach(ChartUpgradeIT::bind);

            helm.run("upgrade", "unstick", "knative/helm", "--reuse-values", "--set=image.tag=v2")
                    .succeeded();
            assertThat(kubectl("-n", "unstick", "get", "triggers", "-o", "jsonpath={..subscriber.uri}")
                            .contains("http://sweep.unstick.svc"))
                    .as("a Service that is made again is named by its address")
                    .isEqualTo(knative && installer == 4);
            assertThat(kubectl("-n", "unstick", "get", "triggers", "-o", "jsonpath={..deadLetterSink.uri}"))
                    .isEmpty();
            String uids = kubectl("-n", "unstick", "get", workloads, "-o", "jsonpath={.items[*].metadata.uid}");
            helm.run("upgrade", "unstick", "knative/helm", "--reset-then-reuse-values", "--set=image.tag=v3")
                    .succeeded();

            assertThat(kubectl(
                                    "-n",
                                    "unstick",
                                    "get",
                                    workloads,
                                    "-o",
                                    "jsonpath={.items[*].spec.template.spec.containers[0].image}")
                            .split(" "))
                    .hasSize(knative ? 5 : 1)
                    .containsOnly("dev.local/unstick:v3");
            assertThat(kubectl("-n", "unstick", "get", workloads, "-o", "jsonpath={.items[*].metadata.uid}"))
                    .isEqualTo(uids);
            assertThat(kubectl("-n", "unstick", "get", "triggers", "-o", "jsonpath={..subscriber.uri}"))
                    .isEmpty();
            assertThat(kubectl("-n", "unstick", "get", "configmap", "unstick-policy", "-o", "yaml"))
                    .contains("stuck-after: 2m", "resource-groups");
        } finally {
            helm.run("uninstall", "unstick").succeeded();
        }
        assertThat(kubectl("-n", "unstick", "get", workloads, "-o", "name")).isEmpty();
    }

    /** What Serving does to a Service, and what a SinkBinding's reconciler does to one that was there before it. */
    private static void bind(String service) {
        kubectl(
                "-n",
                "unstick",
                "patch",
                "ksvc",
                service,
                "--subresource=status",
                "--type=merge",
                "-p",
                "{\"status\":{\"address\":{\"url\":\"http://%s.unstick.svc\"}}}".formatted(service));
        kubectl(
                "-n",
                "unstick",
                "patch",
                "ksvc",
                service,
                "--field-manager=webhook",
                "--type=json",
                "-p",
                "[{\"op\":\"add\",\"path\":\"/spec/template/spec/containers/0/env\",\"value\":[{\"name\":\"K_SINK\",\"value\":\"http://127.0.0.1\"}]}]");
    }
}
