package dev.unstick.live;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.unstick.testing.Examples;
import dev.unstick.testing.Http;
import dev.unstick.testing.Programs;
import dev.unstick.testing.Prometheus;
import dev.unstick.testing.Service;
import dev.unstick.testing.Stage;
import dev.unstick.testing.Stub;
import dev.unstick.testing.Yaml;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.awaitility.core.ThrowingRunnable;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** The dashboard and the alert rules in a real Prometheus that scrapes the service. */
class PrometheusIT {

    @AutoClose
    private final Stage stage = Stage.onCurrent();

    private final Prometheus prometheus = new Prometheus(
            "127.0.0.1:" + Programs.freePort(), url -> Http.PLAIN.get(url).body());

    private Programs.Started scrape(Service service) {
        return Programs.start(prometheus.command(
                Programs.require("prometheus"),
                job -> Yaml.merge(
                        job.remove(List.of("kubernetes_sd_configs", "relabel_configs")),
                        Yaml.parse("static_configs: [{targets: ['%s']}]"
                                .formatted(URI.create(service.url()).getAuthority())))));
    }

    private static void eventually(ThrowingRunnable holds) {
        await().atMost(Duration.ofSeconds(90))
                .pollInterval(Duration.ofSeconds(1))
                .ignoreExceptions()
                .untilAsserted(holds);
    }

    @Test
    void everyPanelHasDataAndTheAlertsFollowTheService() {
        try (Stub receiver = new Stub(request -> Stub.Reply.of(400, "no"));
                Service running = Service.start(stage.flags(
                        "--apply",
                        "--release-finalizers",
                        Stage.FINALIZER,
                        "--budget",
                        "1/1h",
                        "--alertmanager",
                        receiver.url()));
                Programs.Started scraping = scrape(running)) {
            eventually(() -> assertThat(prometheus.valuesOf("Stuck pods")).containsExactly(0.0));
            eventually(() -> assertThat(prometheus.alerts()).isEmpty());

            stage.held("freed", Stage.FINALIZER);
            stage.held("kept", "example.com/other");
            stage.plane.create(
                    stage.core("persistentvolumeclaims"),
                    "{metadata: {name: data, finalizers: [example.com/other]}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}");
            stage.plane.delete(stage.core("persistentvolumeclaims/data"));
            eventually(() -> {
                running.audit(Examples.batchOf(stage.plane.audit(stage.namespace)));
                running.sweep();
                Prometheus.PANELS
                        .keySet()
                        .forEach(title -> assertThat(prometheus.valuesOf(title))
                                .as(title)
                                .isNotEmpty()
                                .doesNotContain(Double.NaN));
                assertThat(Stream.of("Stuck pods", "Other stuck objects", "Remedies applied")
                                .map(prometheus::valuesOf))
                        .containsOnly(List.of(1.0));
            });
            stage.unstick("pause").succeeded();
            eventually(() -> {
                running.sweep();
                assertThat(prometheus.alerts())
                        .containsExactlyInAnyOrder(
                                "UnstickBudgetIsSpent", "UnstickCannotNotify", "UnstickIsStillPaused");
            });
            assertThat(prometheus.ask("rules").findValuesAsString("health"))
                    .isNotEmpty()
                    .containsOnly("ok");

            running.started().close();
            eventually(() -> assertThat(prometheus.alerts()).contains("UnstickIsDown"));
            assertThat(scraping.process().isAlive()).isTrue();
        }
    }
}
