package dev.unstick.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.unstick.json.Json;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * A real Prometheus with the shipped scrape job and alert rules, and the dashboard's queries on it.
 *
 * @param get gives the body at a URL, from where Prometheus listens
 */
public record Prometheus(String address, UnaryOperator<String> get) {
    public static final Map<String, JsonNode> PANELS = Json.MAPPER
            .readTree(Examples.read(Path.of("monitoring/dashboard.json")))
            .get("panels")
            .valueStream()
            .collect(Collectors.toMap(panel -> panel.get("title").asString(), panel -> panel));

    /** @param aim points the scrape job at the test's own service or cluster */
    public List<String> command(String program, Consumer<ObjectNode> aim) {
        ObjectNode config = Yaml.parse(Examples.read(Path.of("monitoring/scrape.yaml")));
        aim.accept(((ObjectNode) config.at("/scrape_configs/0")).put("scrape_interval", "1s"));
        Yaml.merge(
                config,
                Yaml.parse("{global: {evaluation_interval: 1s}, rule_files: ['%s']}"
                        .formatted(Path.of("monitoring/alerts.yaml").toAbsolutePath())));
        Path file = Examples.write(Json.write(config));
        return List.of(
                program,
                "--config.file=" + file,
                "--storage.tsdb.path=" + file + ".data",
                "--web.listen-address=" + address);
    }

    public JsonNode ask(String path) {
        JsonNode answer = Json.MAPPER.readTree(get.apply("http://" + address + "/api/v1/" + path));
        assertThat(answer.path("status").asString()).as(answer.toString()).isEqualTo("success");
        return answer.get("data");
    }

    public List<Double> valuesOf(String panel) {
        return PANELS.get(panel)
                .get("targets")
                .valueStream()
                .map(target -> target.get("expr").asString().replaceAll("\\$__(rate_interval|range)", "5m"))
                .flatMap(query -> ask("query?query=" + URLEncoder.encode(query, StandardCharsets.UTF_8))
                        .get("result")
                        .valueStream())
                .map(series -> Double.valueOf(series.at("/value/1").asString()))
                .toList();
    }

    /** Those whose condition holds, whether or not it has held for long enough to fire. */
    public List<String> alerts() {
        return ask("alerts").findValuesAsString("alertname");
    }
}
