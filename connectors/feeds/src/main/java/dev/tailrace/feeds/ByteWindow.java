package dev.tailrace.feeds;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.zip.CRC32C;

/** The unread bytes at the front of a stream, with the count and the checksum of those before them. */
final class ByteWindow implements Closeable {
    byte[] bytes = new byte[1 << 17];
    int start;
    int end;

    private final InputStream in;
    private final CRC32C crc = new CRC32C();
    private int summed;
    private long dropped;
    private boolean ended;

    ByteWindow(InputStream in) {
        this.in = in;
    }

    /** Waits for more bytes, and may move those in hand. Returns false at the end of the stream. */
    boolean fill() throws IOException {
        if (ended) {
            return false;
        }
        if (start > 0) {
            sum();
            System.arraycopy(bytes, start, bytes, 0, end - start);
            dropped += start;
            end -= start;
            start = 0;
            summed = 0;
        } else if (end == bytes.length) {
            bytes = Arrays.copyOf(bytes, 2 * end);
        }
        int read = in.read(bytes, end, bytes.length - end);
        ended = read < 0;
        end += Math.max(0, read);
        return !ended;
    }

    /** Waits until this many bytes are in hand, and returns false if the stream ends first. */
    boolean has(int count) throws IOException {
        while (end - start < count) {
            if (!fill()) {
                return false;
            }
        }
        return true;
    }

    /** The length of the block at the front, after its two-byte prefix, or -1 if the stream has no whole one. */
    int blockLength() throws IOException {
        if (!has(2)) {
            return -1;
        }
        int length = BigEndian.u16(bytes, start);
        return has(2 + length) ? length : -1;
    }

    /** Counts bytes that were appended to the stream after it was read, as if they had been read too. */
    void pass(ByteBuffer appended) {
        sum();
        dropped += appended.remaining();
        crc.update(appended);
    }

    boolean ended() {
        return ended;
    }

    long offset() {
        return dropped + start;
    }

    long checksum() {
        sum();
        return crc.getValue();
    }

    private void sum() {
        crc.update(bytes, summed, start - summed);
        summed = start;
    }

    @Override
    public void close() throws IOException {
        in.close();
    }
}
