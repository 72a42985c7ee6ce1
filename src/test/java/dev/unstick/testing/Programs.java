package dev.unstick.testing;

import static org.awaitility.Awaitility.await;

import dev.unstick.cli.Main;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;

/** Other programs, and Unstick as a process of its own. Whatever is started here ends with the tests. */
public final class Programs {

    private static final List<Process> STARTED = new CopyOnWriteArrayList<>();

    static {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> STARTED.forEach(Process::destroyForcibly)));
    }

    /** A running program, and the files that its output goes to. */
    public record Started(Process process, Path out, Path err) implements AutoCloseable {

        public Run finished() {
            await().atMost(Duration.ofMinutes(10))
                    .pollInterval(Duration.ofMillis(20))
                    .until(() -> !process.isAlive());
            return new Run(process.exitValue(), Examples.read(out), Examples.read(err));
        }

        @Override
        public void close() {
            process.destroyForcibly().onExit().join();
        }
    }

    private Programs() {}

    public static Started start(List<String> command) {
        try {
            Path out = Examples.write("");
            Path err = Examples.write("");
            ProcessBuilder builder =
                    new ProcessBuilder(command).redirectOutput(out.toFile()).redirectError(err.toFile());
            builder.environment()
                    .keySet()
                    .removeIf(name -> name.matches("KUBECONFIG|KUBERNETES_.*|UNSTICK_.*|PORT|K_SINK"));
            Process process = builder.start();
            process.getOutputStream().close();
            STARTED.add(process);
            return new Started(process, out, err);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static Started unstick(List<String> arguments) {
        return start(Stream.concat(
                        Stream.of(
                                java(),
                                "-Xmx128m",
                                "-XX:+UseSerialGC",
                                "-XX:TieredStopAtLevel=1",
                                "-cp",
                                System.getProperty("java.class.path"),
                                Main.class.getName()),
                        arguments.stream())
                .toList());
    }

    public static String java() {
        return Path.of(System.getProperty("java.home"), "bin", "java").toString();
    }

    public static String run(String... command) {
        return start(List.of(command)).finished().succeeded().out();
    }

    public static Optional<Path> find(String name) {
        return Arrays.stream(System.getenv("PATH").split(File.pathSeparator))
                .map(folder -> Path.of(folder, name))
                .filter(Files::isExecutable)
                .findFirst();
    }

    public static String require(String name) {
        return find(name).orElseGet(() -> missing(name + " is not on PATH")).toString();
    }

    /** The folder of programs from these conda-forge packages, which are installed once for all runs. */
    public static Path fromCondaForge(String name, String program, String... packages) {
        Path prefix = Path.of(System.getProperty("user.home"), ".cache", "unstick", name);
        if (!Files.exists(prefix.resolve("bin").resolve(program))) {
            String micromamba = find("micromamba")
                    .orElseGet(() -> missing("no " + name + ", and no micromamba on PATH to install it"))
                    .toString();
            run(Stream.concat(
                            Stream.of(micromamba, "create", "-y", "-p", prefix.toString(), "-c", "conda-forge"),
                            Stream.of(packages))
                    .toArray(String[]::new));
        }
        return prefix.resolve("bin");
    }

    /** Skips the test, visibly. In CI nothing may be skipped for want of a program. */
    public static <T> T missing(String why) {
        if ("true".equals(System.getenv("CI"))) {
            throw new AssertionError(why);
        }
        System.err.println("SKIPPED: " + why);
        return Assumptions.abort(why);
    }

    public static int freePort() {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
