package dev.unstick.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** Short, stable names for content. */
public final class Digest {

    private Digest() {}

    /** 32 hexadecimal digits that depend on the parts alone. */
    public static String of(@Nullable Object... parts) {
        try {
            MessageDigest sha = MessageDigest.getInstance("SHA-256");
            for (Object part : parts) {
                sha.update(String.valueOf(part).getBytes(UTF_8));
                sha.update((byte) 0);
            }
            return HexFormat.of().formatHex(sha.digest(), 0, 16);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every JDK has SHA-256", e);
        }
    }

    /** The text itself if it fits, else its start followed by a digest of the whole. */
    public static String within(int length, String text) {
        return text.length() <= length ? text : text.substring(0, length - 33) + "-" + of(text);
    }
}
