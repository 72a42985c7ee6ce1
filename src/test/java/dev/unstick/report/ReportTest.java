package dev.unstick.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.unstick.json.Json;
import dev.unstick.testing.Run;
import dev.unstick.testing.Scene;
import java.time.Clock;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class ReportTest {

    private static final String HOSTILE = "<script>alert(1)</script>\"'\033]0;x\007\u202e";
    private static final Scene SCENE = Scene.waiting("ErrImagePull", HOSTILE)
            .pod("spec: {containers: [{name: app, image: " + Json.write(HOSTILE).replace("\u202e", "\\u202e") + "}]}");

    @Test
    void textFromTheClusterCannotSteerATerminal() {
        assertThat(SCENE.replay(Scene.NOW).out()).contains("<script>").doesNotContain("\033", "\007", "\u202e");
    }

    @Test
    void textFromTheClusterStaysTextInThePage() {
        String page = SCENE.replay(Scene.NOW, "-o", "html").out();

        assertThat(page)
                .startsWith("<!DOCTYPE html>")
                .contains("&lt;script&gt;alert(1)&lt;/script&gt;&quot;&#39;")
                .doesNotContain("<script", "src=", "href=", "url(");
    }

    @Test
    void thePageDrawsEachMomentOfAPod() {
        String page = Run.of("replay", "events/examples/webhook-adds-env.jsonl", "-o", "html")
                .out();

        assertThat(Pattern.compile("<title>2026\\S+ (\\w+)")
                        .matcher(page)
                        .results()
                        .map(found -> found.group(1)))
                .containsOnlyOnce("created", "deletion", "diagnosed")
                .hasSize(11);
    }

    @Test
    void colourIsOnlyForATerminalThatWantsIt() {
        BiFunction<Map<String, String>, Boolean, String> print = (environment, terminal) -> Run.of(
                        environment, new byte[0], terminal, Clock.systemUTC(), "replay", "events/examples")
                .out();

        assertThat(print.apply(Map.of(), true)).contains("\033[1;31mCRITICAL");
        assertThat(print.apply(Map.of(), false) + print.apply(Map.of("NO_COLOR", "1"), true))
                .doesNotContain("\033");
    }

    @Test
    void manyPodsOfOneCulpritAreOneBlock() {
        Scene scene = Scene.overdue().node("Unknown");
        for (int i = 1; i < 40; i++) {
            scene = scene.sibling("web-" + i, "{}");
        }

        assertThat(scene.replay(Scene.NOW).out())
                .containsOnlyOnce("CRITICAL")
                .contains("40 pods of 40 workloads", "and 35 more");
    }
}
