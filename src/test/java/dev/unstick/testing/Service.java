package dev.unstick.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.unstick.event.Wire;
import dev.unstick.json.Json;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** {@code unstick serve} as a process of its own, in a 128 MB heap, on a free port of loopback. */
public record Service(Programs.Started started) implements AutoCloseable {

    public static final String PING =
            "{\"specversion\":\"1.0\",\"id\":\"1\",\"source\":\"/test\",\"type\":\"dev.knative.sources.ping\"}";

    public static Service start(String... flags) {
        return new Service(Programs.unstick(
                Stream.concat(Stream.of("serve", "--port", "0", "--sweep-every", "0"), Stream.of(flags))
                        .toList()));
    }

    public String url() {
        await().atMost(Duration.ofSeconds(90))
                .pollDelay(Duration.ZERO)
                .failFast(
                        () -> assertThat(started.process().isAlive()).as(log()).isTrue())
                .until(() -> !logged("listening").isEmpty());
        return logged("listening").get(0).get("url").asString();
    }

    public String log() {
        return Examples.read(started.err());
    }

    public List<JsonNode> logged(String event) {
        return log().lines()
                .filter(line -> line.contains("\"event\":\"" + event + "\"") && line.endsWith("}"))
                .map(Json.MAPPER::readTree)
                .toList();
    }

    public HttpResponse<String> send(String structuredEvent) {
        return Http.PLAIN.post(url(), structuredEvent, "Content-Type", Wire.STRUCTURED);
    }

    public HttpResponse<String> audit(String body) {
        return Http.PLAIN.post(url() + "/audit?timeout=30s", body, "Content-Type", "application/json");
    }

    public void sweep() {
        assertThat(send(PING).statusCode()).isEqualTo(202);
    }

    public String metrics() {
        return Http.PLAIN.get(url() + "/actuator/prometheus").body();
    }

    @Override
    public void close() {
        started.close();
    }
}
