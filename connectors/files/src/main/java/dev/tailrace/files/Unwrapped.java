package dev.tailrace.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/**
 * The text of a file, out of its compression and past its byte-order mark, in bytes that agree with ASCII.
 *
 * @param knownUtf8 whether the bytes are UTF-8 for certain; if not, they may also be Windows-1252
 */
record Unwrapped(InputStream bytes, boolean knownUtf8) {
    private static final int BUFFER_BYTES = 1 << 16;

    static Unwrapped of(InputStream file, @Nullable Charset declared) throws IOException {
        Lookahead start = new Lookahead(file, BUFFER_BYTES);
        if (start.startsWith(0x1F, 0x8B)) {
            start = new Lookahead(new GzipInput(start.from(0)), BUFFER_BYTES);
        }
        refuseOtherFormats(start);
        if (start.startsWith(0xEF, 0xBB, 0xBF)) {
            return new Unwrapped(start.from(3), true);
        }
        if (start.startsWith(0xFF, 0xFE, 0, 0)) {
            return transcoded(start.from(4), Charset.forName("UTF-32LE"));
        }
        if (start.startsWith(0, 0, 0xFE, 0xFF)) {
            return transcoded(start.from(4), Charset.forName("UTF-32BE"));
        }
        if (start.startsWith(0xFF, 0xFE) || start.startsWith(0xFE, 0xFF)) {
            return transcoded(start.from(0), StandardCharsets.UTF_16);
        }
        if (declared != null) {
            return declared.equals(UTF_8) ? new Unwrapped(start.from(0), true) : transcoded(start.from(0), declared);
        }
        if (start.byteAt(0) > 0 && start.byteAt(1) == 0 && start.byteAt(3) == 0) {
            return transcoded(start.from(0), StandardCharsets.UTF_16LE);
        }
        if (start.byteAt(0) == 0 && start.byteAt(1) > 0 && start.byteAt(2) == 0) {
            return transcoded(start.from(0), StandardCharsets.UTF_16BE);
        }
        return new Unwrapped(start.from(0), false);
    }

    private static Unwrapped transcoded(InputStream in, Charset charset) {
        return new Unwrapped(new Utf8Transcoder(new InputStreamReader(in, charset.newDecoder())), true);
    }

    private static void refuseOtherFormats(Lookahead start) throws IOException {
        if (start.startsWith('P', 'K', 3, 4) || start.startsWith(0xD0, 0xCF, 0x11, 0xE0)) {
            throw new IOException("it is a zip archive or a spreadsheet. Unpack it, or save it as CSV.");
        }
        if (start.startsWith(0x28, 0xB5, 0x2F, 0xFD)
                || start.startsWith(0xFD, '7', 'z', 'X', 'Z')
                || (start.startsWith('B', 'Z', 'h') && start.byteAt(4) == 0x31 && start.byteAt(5) == 0x41)) {
            throw new IOException("it is compressed with something other than gzip. Unpack it first.");
        }
        if (start.startsWith('P', 'A', 'R', '1', 0x15)) {
            throw new IOException("it is Parquet. Convert it to CSV.");
        }
    }
}
