package dev.unstick.bench;

import dev.unstick.testing.Agent;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** What an agent waits for: scans in one MCP connection. */
final class Scans {
    private Scans() {}

    static void inOneConnection(String kubeconfig) {
        List<String> command = Stream.concat(
                        Stream.of("env", "JAVA_HOME=" + System.getProperty("java.home")),
                        Bench.launcher("256m", "mcp", "--stuck-after=0", "--kubeconfig", kubeconfig).stream())
                .toList();
        try (Agent agent = new Agent(command, null)) {
            double[] seconds = DoubleStream.generate(() -> {
                        long started = System.nanoTime();
                        agent.call("scan", Map.of());
                        return (System.nanoTime() - started) / 1e9;
                    })
                    .limit(2)
                    .toArray();
            Bench.say(
                    "MCP, 200 stuck pods: first scan %.2f s; second %.2f s, %.2f of the first",
                    seconds[0], seconds[1], seconds[1] / seconds[0]);
        }
    }
}
