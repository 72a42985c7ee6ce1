package dev.unstick.replay.recorded;

import dev.unstick.json.Json;
import dev.unstick.json.Outlines;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.zip.Deflater;
import java.util.zip.InflaterInputStream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Keeps objects as bytes until they are asked for, and compresses them once there are many. */
final class BodyStore {

    private static final long LOOSE_BYTES = 48 << 20;

    /** One object's JSON. */
    @SuppressWarnings("ArrayRecordComponent") // Items are never compared.
    record Item(byte[] bytes, boolean packed, SecretValues secrets) {

        <T> T as(Class<T> type) {
            return secrets.isEmpty()
                    ? Json.read(unpacked(), type)
                    : Json.read(secrets.mask(Json.read(unpacked(), JsonNode.class)), type);
        }

        /** Nothing in it is masked, so it is only for deciding whether to read the whole. */
        ObjectNode outline() {
            return Outlines.of(unpacked());
        }

        private byte[] unpacked() {
            if (!packed) {
                return bytes;
            }
            try (InputStream in = new InflaterInputStream(new ByteArrayInputStream(bytes))) {
                return in.readAllBytes();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    private final Deflater deflater = new Deflater(Deflater.BEST_SPEED);
    private final SecretValues secrets;
    private long loose;

    BodyStore(SecretValues secrets) {
        this.secrets = secrets;
    }

    Item put(byte[] bytes, @Nullable Item replaced) {
        drop(replaced);

        if (loose < LOOSE_BYTES) {
            loose += bytes.length;
            return new Item(bytes, false, secrets);
        }
        deflater.reset();
        deflater.setInput(bytes);
        deflater.finish();
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        byte[] chunk = new byte[4096];
        while (!deflater.finished()) {
            packed.write(chunk, 0, deflater.deflate(chunk));
        }
        return new Item(packed.toByteArray(), true, secrets);
    }

    void drop(@Nullable Item item) {
        loose -= item == null || item.packed ? 0 : item.bytes.length;
    }
}
