package dev.tailrace.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.Reader;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetEncoder;
import java.nio.charset.CoderResult;

/** Gives characters as UTF-8, so that one byte-level reader serves every encoding. */
final class Utf8Transcoder extends BlockInput {
    private static final int CHARS = 8192;

    private final Reader reader;
    private final CharsetEncoder encoder = UTF_8.newEncoder();
    private final CharBuffer chars = CharBuffer.allocate(CHARS);
    private final ByteBuffer bytes = ByteBuffer.allocate(3 * CHARS).limit(0);

    Utf8Transcoder(Reader reader) {
        this.reader = reader;
    }

    @Override
    public int read(byte[] target, int offset, int length) throws IOException {
        while (!bytes.hasRemaining()) {
            if (reader.read(chars) < 0) {
                return -1;
            }
            // Half a surrogate pair stays in chars until its other half comes.
            CoderResult result = encoder.encode(chars.flip(), bytes.clear(), false);
            if (result.isError()) {
                result.throwException();
            }
            chars.compact();
            bytes.flip();
        }
        int count = Math.min(length, bytes.remaining());
        bytes.get(target, offset, count);
        return count;
    }
}
