package dev.unstick.bench;

import dev.unstick.kubernetes.Faults;
import dev.unstick.testing.Examples;
import dev.unstick.testing.Programs;
import dev.unstick.testing.Run;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Measures each piece of work beside its baseline, in one run, and prints the figures. It asserts no speed. */
public final class Bench {

    /** A whole process: its wall time, its peak resident memory, and what it printed. */
    record Timed(double seconds, long megabytes, Run run) {

        @Override
        public String toString() {
            return "%.2f s, %d MB resident".formatted(seconds, megabytes);
        }
    }

    private Bench() {}

    public static void main(String[] arguments) throws IOException {
        Traffic traffic = new Traffic(Path.of(arguments[0]));
        List<String> wanted = List.of(arguments).subList(1, arguments.length);
        Predicate<String> runs = name -> wanted.isEmpty() || wanted.contains(name);
        say("Java %s, %d cores", Runtime.version(), Runtime.getRuntime().availableProcessors());
        try {
            if (runs.test("start")) {
                Serving.start(traffic);
            }
            if (runs.test("audit")) {
                Serving.audit(traffic);
            }
            if (runs.test("replay")) {
                replay(traffic);
            }
            if (runs.test("text")) {
                text();
            }
            if (runs.test("growth")) {
                Growth.run();
            }
            if (runs.test("sweep")) {
                Sweeping.standIn();
            }
            if (runs.test("storm")) {
                Storm.run();
            }
            if (runs.test("kinds")) {
                Sweeping.customKinds();
            }
            if (runs.test("answers")) {
                Sweeping.answers(traffic);
            }
            if (runs.test("cluster")) {
                Sweeping.realCluster();
            }
        } catch (RuntimeException | AssertionError e) {
            e.printStackTrace();
            System.exit(1);
        }
        System.exit(0);
    }

    private static void replay(Traffic traffic) throws IOException {
        for (long bytes : List.of(100_000_000L, 1_000_000_000L)) {
            Path log = traffic.writeLog(bytes);
            List<String> select = List.of(
                    "jq",
                    "-c",
                    "select(.objectRef.resource == \"pods\" and .responseStatus.code >= 400)",
                    log.toString());
            List<Timed> both = medians(select, launcher("256m", "replay", log.toString()));
            Timed jq = both.get(0);
            Timed replay = both.get(1);
            say(
                    "replay %d MB: %s; jq %s; %.1f times jq. %s",
                    bytes / 1_000_000, replay, jq, jq.seconds() / replay.seconds(), lastLine(replay));
            Files.delete(log);
        }
    }

    /** What somebody waits for at the prompt: one example, and descriptions in bulk. */
    private static void text() throws IOException {
        List<Timed> small = medians(
                launcher("256m", "--version"), launcher("256m", "replay", "events/examples/webhook-adds-env.jsonl"));
        say(
                "replay of one example: %s; --version %s; %.1f times",
                small.get(1),
                small.get(0),
                small.get(1).seconds() / small.get(0).seconds());
        String one = Examples.resource("text/describe-running.txt");
        Path file = Files.createTempFile("descriptions", ".txt");
        try (Writer out = Files.newBufferedWriter(file)) {
            for (int i = 0; i < 100_000_000 / one.length(); i++) {
                out.write(one.replace("k2m4p", "p" + i));
            }
        }
        List<Timed> both = medians(
                List.of("awk", "/^Name:/ {name = $2} /^Status:/ && $2 != \"Running\" {print name}", file.toString()),
                launcher("1g", "replay", file.toString()));
        double megabytes = Files.size(file) / 1e6;
        say(
                "replay %.0f MB of descriptions: %s, %.1f MB/s; awk %.0f MB/s. %s",
                megabytes,
                both.get(1),
                megabytes / both.get(1).seconds(),
                megabytes / both.get(0).seconds(),
                lastLine(both.get(1)));
        Files.delete(file);
    }

    static List<String> launcher(String heap, String... arguments) {
        return Stream.concat(Stream.of("env", "JAVA_OPTS=-Xmx" + heap, "./unstick"), Stream.of(arguments))
                .toList();
    }

    static Timed time(List<String> command) {
        long started = System.nanoTime();
        Programs.Started program = Programs.start(command);
        CompletableFuture<Long> ended = program.process().onExit().thenApply(process -> System.nanoTime());
        long kilobytes = 0;
        while (!ended.isDone()) {
            kilobytes = Math.max(kilobytes, peakKilobytes(program.process()));
            Faults.pause(Duration.ofMillis(100));
        }
        double seconds = (ended.join() - started) / 1e9;
        Run run = program.finished().succeeded();
        program.out().toFile().delete();
        return new Timed(seconds, kilobytes / 1024, run);
    }

    private static long peakKilobytes(Process process) {
        try {
            return Files.readAllLines(Path.of("/proc/" + process.pid() + "/status")).stream()
                    .filter(line -> line.startsWith("VmHWM"))
                    .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")))
                    .sum();
        } catch (IOException ended) {
            return 0;
        }
    }

    /** The median of three runs of each. They take turns, so that a busy spell on the machine slows both. */
    static List<Timed> medians(List<String> baseline, List<String> unstick) {
        List<List<Timed>> rounds = Stream.generate(() -> List.of(time(baseline), time(unstick)))
                .limit(3)
                .toList();
        return Stream.of(0, 1)
                .map(side -> rounds.stream()
                        .map(round -> round.get(side))
                        .sorted(Comparator.comparing(Timed::seconds))
                        .toList()
                        .get(1))
                .toList();
    }

    static String lastLine(Timed timed) {
        return timed.run().out().lines().reduce((earlier, later) -> later).orElse("");
    }

    static void say(String format, Object... values) {
        System.out.println(String.format(Locale.ROOT, format, values));
    }
}
