package dev.unstick.lab;

import static org.assertj.core.api.Assertions.assertThat;

import dev.unstick.testing.Agent;
import dev.unstick.testing.Programs;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** The packaged server and the SDK's client, on pods that really run and really fail. */
class McpLab {
    private static final String BROKEN = "127.0.0.1:1/web:2";
    private static final Map<String, Object> WEB = Map.of("target", "deploy/web");

    @AutoClose
    private final Lab lab = new Lab();

    private Agent connect(String... flags) {
        return new Agent(
                lab.inside(Stream.concat(
                                Stream.of(
                                        Programs.java(),
                                        "-jar",
                                        "target/unstick.jar",
                                        "mcp",
                                        "-n",
                                        "shop",
                                        "--stuck-after",
                                        "10s",
                                        "--kubeconfig",
                                        lab.kubeconfig()),
                                Stream.of(flags))
                        .toList()),
                null);
    }

    private String image() {
        return lab.kubectl("-n shop get deploy/web -o jsonpath={..image}");
    }

    @Test
    void anAgentOnlyLooksUntilItMayApplyAndThenHealsAndUndoes() {
        lab.kubectl("create namespace shop");
        lab.kubectl("-n shop create deployment web --replicas=2 --image=" + Lab.IMAGE);
        lab.kubectl("-n shop rollout status deploy/web --timeout=2m");
        lab.kubectl("-n shop set image deploy/web busybox=" + BROKEN);

        String digest;
        try (Agent agent = connect()) {
            Lab.eventually(() -> assertThat(agent.call("scan", Map.of())
                            .at("/incidents/0/plans/0/name")
                            .asString(""))
                    .isEqualTo("RollBack"));
            digest = agent.call("show_plan", WEB).path("digest").asString();
            agent.call("preflight", Map.of());
        }
        assertThat(lab.writes())
                .isNotEmpty()
                .allMatch(write -> write.get("requestURI").asString().contains("dryRun=All"));

        try (Agent agent = connect("--apply")) {
            JsonNode applied = agent.call("apply_plan", Map.of("target", "deploy/web", "digest", digest));

            assertThat(applied.path("state").asString()).isEqualTo("Healed");
            assertThat(image()).isEqualTo(Lab.IMAGE);
            assertThat(agent.call("scan", Map.of()).path("total").asInt()).isZero();

            assertThat(agent.call("undo", Map.of("id", applied.path("id").asString()))
                            .path("state")
                            .asString())
                    .isEqualTo("Undone");
            assertThat(image()).isEqualTo(BROKEN);
        }
    }
}
