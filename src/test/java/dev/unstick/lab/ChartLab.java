package dev.unstick.lab;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.unstick.testing.Helm;
import dev.unstick.testing.Programs;
import dev.unstick.testing.Prometheus;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The image, started by the chart under a parent, and scraped by a Prometheus that finds it through the API server. */
class ChartLab {
    @AutoClose
    private final Lab lab = new Lab();

    @TempDir
    private Path parent;

    private final Prometheus prometheus = new Prometheus("127.0.0.1:9090", url -> lab.run("exec", "curl", "-sg", url));

    private void helm(String... arguments) {
        Programs.start(lab.inside(Stream.concat(Stream.of(Helm.program(4), "-n", "platform"), Stream.of(arguments))
                        .toList()))
                .finished()
                .succeeded();
    }

    private void switchTo(boolean enabled) {
        helm(
                "upgrade",
                "--install",
                "platform",
                parent.toString(),
                "--create-namespace",
                "--wait",
                "--set=unstick.enabled=" + enabled);
    }

    @BeforeEach
    void prepare() throws IOException {
        lab.run("import", "target/unstick-image.tar");
        helm(
                "package",
                "knative/helm",
                "--destination",
                parent.resolve("charts").toString());
        Files.writeString(
                parent.resolve("Chart.yaml"),
                "{apiVersion: v2, name: platform, version: 1.0.0, dependencies: [{name: unstick, version: '*', condition: unstick.enabled}]}");
        // It leaves the policy as it is shipped.
        Files.writeString(parent.resolve("values.yaml"), """
            unstick:
              mode: standalone
              nodeSelector: {kubernetes.io/os: linux}
              podLabels: {team: sre}
              resources: {limits: {memory: 400Mi}}
            """);
    }

    /** Debian builds Prometheus without Kubernetes' discovery. */
    private Programs.Started scrape() {
        return Programs.start(lab.inside(prometheus.command(
                Programs.fromCondaForge("prometheus", "prometheus", "prometheus") + "/prometheus",
                job -> job.withObject("/kubernetes_sd_configs/0").put("kubeconfig_file", lab.kubeconfig()))));
    }

    @Test
    void aParentSwitchesItOnAndOffAndPrometheusSeesWhatItFinds() {
        switchTo(false);
        assertThat(lab.kubectl("get deployments,clusterroles -A -o name")).doesNotContain("unstick");
        lab.kubectl("run held --image=" + Lab.IMAGE
                + " --overrides={\"metadata\":{\"finalizers\":[\"example.com/archive\"]}}");
        lab.kubectl("delete pod held --wait=false --grace-period=1");

        switchTo(true);

        assertThat(lab.kubectl(
                        "-n unstick get pods -l team=sre -o jsonpath={..spec.containers[0].resources.limits.memory}"))
                .isEqualTo("400Mi");
        try (Programs.Started scraping = scrape()) {
            await().atMost(Duration.ofMinutes(8))
                    .pollInterval(Duration.ofSeconds(5))
                    .ignoreExceptions()
                    .untilAsserted(
                            () -> assertThat(prometheus.valuesOf("Stuck pods")).containsExactly(1.0));
            Lab.eventually(() -> assertThat(prometheus.alerts()).isEmpty());

            switchTo(false);

            Lab.eventually(() -> assertThat(prometheus.alerts()).containsExactly("UnstickIsDown"));
            assertThat(scraping.process().isAlive()).isTrue();
        }
        assertThat(lab.kubectl("-n unstick get deployments,configmaps -o name"))
                .contains("unstick-incident-")
                .doesNotContain("deployment");
    }
}
