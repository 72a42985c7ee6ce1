package dev.unstick.replay;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.unstick.json.Bytes;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import org.apache.commons.compress.archivers.ArchiveEntry;
import org.apache.commons.compress.archivers.ArchiveInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.archivers.zip.ZipArchiveInputStream;
import org.apache.commons.io.input.CloseShieldInputStream;
import org.apache.commons.io.input.ReaderInputStream;

/** Takes compression, archives and text encodings off a stream, by what its first bytes are. Nothing is written to disk. */
final class Unpacker {

    static final int BUFFER = 64 << 10;

    private static final int MOST_LAYERS = 6;

    /** Hears of each plain file, in UTF-8. */
    interface Visitor {
        void file(String name, BufferedInputStream content) throws IOException;
    }

    private Unpacker() {}

    static void unpack(String name, InputStream raw, Visitor visitor) throws IOException {
        unpack(name, raw, visitor, 0);
    }

    private static void unpack(String name, InputStream raw, Visitor visitor, int layers) throws IOException {
        if (layers > MOST_LAYERS) {
            throw new IOException("packed more than " + MOST_LAYERS + " layers deep");
        }
        BufferedInputStream in = new BufferedInputStream(raw, BUFFER);
        byte[] head = Bytes.peek(in, 512);
        if (Bytes.isGzip(in)) {
            unpack(name, Bytes.gunzip(in), visitor, layers + 1);
        } else if (ZipArchiveInputStream.matches(head, head.length)) {
            entries(name, new ZipArchiveInputStream(in, "UTF-8", true, true), visitor, layers);
        } else if (TarArchiveInputStream.matches(head, head.length)) {
            entries(name, new TarArchiveInputStream(in), visitor, layers);
        } else {
            visitor.file(name, withoutColour(asUtf8(in, head)));
        }
    }

    private static void entries(String name, ArchiveInputStream<?> archive, Visitor visitor, int layers)
            throws IOException {
        for (ArchiveEntry entry = archive.getNextEntry(); entry != null; entry = archive.getNextEntry()) {
            if (!entry.isDirectory() && !entry.getName().matches("(.*/)?\\._[^/]*")) {
                unpack(name + "!" + entry.getName(), CloseShieldInputStream.wrap(archive), visitor, layers + 1);
            }
        }
    }

    /** PowerShell writes UTF-16. Without a byte order mark, the zero halves of ASCII characters give it away. */
    private static BufferedInputStream asUtf8(BufferedInputStream in, byte[] head) throws IOException {
        String start = HexFormat.of().formatHex(head, 0, Math.min(head.length, 4));
        if (start.startsWith("efbbbf")) {
            in.skipNBytes(3);
            return in;
        }
        Charset charset;
        if (start.startsWith("fffe") || start.startsWith("feff")) {
            charset = StandardCharsets.UTF_16;
        } else if (start.matches("((?!00)..00){2}")) {
            charset = StandardCharsets.UTF_16LE;
        } else if (start.matches("(00(?!00)..){2}")) {
            charset = StandardCharsets.UTF_16BE;
        } else {
            return in;
        }
        return new BufferedInputStream(
                ReaderInputStream.builder()
                        .setReader(new InputStreamReader(in, charset))
                        .setCharset(UTF_8)
                        .get(),
                BUFFER);
    }

    private static BufferedInputStream withoutColour(BufferedInputStream in) throws IOException {
        String head = new String(Bytes.peek(in, BUFFER), StandardCharsets.ISO_8859_1);
        boolean oldMac = head.contains("\r") && !head.contains("\n");
        return head.contains("\033") || oldMac ? new BufferedInputStream(new Terminal(in, oldMac), BUFFER) : in;
    }

    /** Drops a terminal's escape sequences, and can turn carriage returns into line breaks. */
    private static final class Terminal extends InputStream {

        private static final int ESCAPE = 0x1b;
        private static final int BELL = 7;

        private final InputStream in;
        private final boolean returnsBreakLines;

        Terminal(InputStream in, boolean returnsBreakLines) {
            this.in = in;
            this.returnsBreakLines = returnsBreakLines;
        }

        @Override
        public int read() throws IOException {
            int b = in.read();
            while (b == ESCAPE) {
                int kind = in.read();
                do {
                    b = kind == '[' || kind == ']' || kind == '(' ? in.read() : -1;
                } while (b >= 0 && (kind == ']' ? b != BELL && b != '\n' : b < 0x40));
                b = in.read();
            }
            return b == '\r' && returnsBreakLines ? '\n' : b;
        }

        @Override
        public int read(byte[] target, int offset, int length) throws IOException {
            int count = 0;
            for (int b; count < length && (b = read()) >= 0; ) {
                target[offset + count++] = (byte) b;
            }
            return count == 0 && length > 0 ? -1 : count;
        }
    }
}
