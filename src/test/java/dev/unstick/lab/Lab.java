package dev.unstick.lab;

import static org.awaitility.Awaitility.await;

import dev.unstick.json.Json;
import dev.unstick.testing.Examples;
import dev.unstick.testing.Programs;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.awaitility.core.ThrowingRunnable;
import tools.jackson.databind.JsonNode;

/** A whole cluster, with a kubelet and a container runtime, in a network namespace of its own. It needs root. */
final class Lab implements AutoCloseable {
    static final String IMAGE = "lab.local/busybox:1";

    private final List<String> program =
            List.of("env", "LAB=tests", Examples.shared("lab/lab").toString());
    private final Path folder;

    Lab() {
        String said = run("up", "--services").strip();
        folder = Path.of(said.substring(said.lastIndexOf(' ') + 1));
    }

    String run(String... arguments) {
        return Programs.run(
                Stream.concat(program.stream(), Stream.of(arguments)).toArray(String[]::new));
    }

    /** The same command, run where it can reach the cluster. */
    List<String> inside(List<String> command) {
        return Stream.of(program, List.of("exec"), command)
                .flatMap(List::stream)
                .toList();
    }

    /** @param line split at its spaces */
    String kubectl(String line) {
        return run(("kubectl " + line).split(" "));
    }

    /** An administrator's that nothing else in the lab uses. */
    String kubeconfig() {
        return folder.resolve("operator.kubeconfig").toString();
    }

    /** What that administrator has asked of the API server, other than reads. */
    List<JsonNode> writes() {
        return Examples.read(folder.resolve("audit.log"))
                .lines()
                .filter(line -> line.contains("\"username\":\"lab-operator\"") && line.endsWith("}"))
                .map(Json.MAPPER::readTree)
                .toList();
    }

    static void eventually(ThrowingRunnable holds) {
        await().atMost(Duration.ofMinutes(3))
                .pollInterval(Duration.ofSeconds(2))
                .ignoreExceptions()
                .untilAsserted(holds);
    }

    @Override
    public void close() {
        run("down");
    }
}
