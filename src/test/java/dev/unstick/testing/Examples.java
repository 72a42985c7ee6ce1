package dev.unstick.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.GZIPOutputStream;

/** The recordings in the repository, and the optional material beside it. */
public final class Examples {

    public static final Path FOLDER = Path.of("events/examples");
    public static final String SECRET = "lab-secret-do-not-print";

    private Examples() {}

    public static String text(String name) {
        return read(FOLDER.resolve(name + ".jsonl"));
    }

    public static List<String> audit(String name) {
        return text(name).lines().filter(line -> line.contains("\"auditID\"")).toList();
    }

    public static String resource(String name) {
        return read(Path.of("src/test/resources", name));
    }

    public static String batchOf(List<String> records) {
        return "{\"kind\":\"EventList\",\"apiVersion\":\"audit.k8s.io/v1\",\"metadata\":{},\"items\":["
                + String.join(",", records) + "]}";
    }

    /** Skips the test if the folder is not there. */
    public static Path shared(String name) {
        Path path = Path.of("../shared", name);
        assumeTrue(Files.exists(path), path + " is not there");
        return path;
    }

    public static byte[] gzip(String text) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(bytes)) {
            out.write(text.getBytes(UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    public static String read(Path file) {
        try {
            return Files.readString(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A scratch file under target. */
    public static Path write(String text) {
        try {
            return Files.writeString(
                            Files.createTempFile(Files.createDirectories(Path.of("target/scratch")), "file", ""), text)
                    .toAbsolutePath();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
