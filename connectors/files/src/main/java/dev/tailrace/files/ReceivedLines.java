package dev.tailrace.files;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.ReadableByteChannel;
import java.util.Arrays;

/** What one connection has sent, as a stream of whole lines. It keeps its start until a reader has got past that. */
final class ReceivedLines extends BlockInput {
    private static final int READ_BYTES = 1 << 16;

    private final int maxLineBytes;
    private final Starved starved = new Starved();
    private ByteBuffer buffer = ByteBuffer.allocate(2 * READ_BYTES);
    private int next;
    private int whole;
    private boolean started;
    private boolean ended;

    ReceivedLines(int maxLineBytes) {
        this.maxLineBytes = maxLineBytes;
    }

    /** Call it only when the reader has starved. Returns what the channel's read did. */
    int receive(ReadableByteChannel channel) throws IOException {
        if (started && next > 0) {
            buffer.flip().position(next);
            buffer.compact();
            whole -= next;
            next = 0;
        }
        int before = buffer.position();
        if (before > 2L * maxLineBytes + (4 << 20)) {
            throw new IOException("it sends only blank lines");
        }
        if (buffer.remaining() < READ_BYTES) {
            buffer = ByteBuffer.allocate(2 * buffer.capacity()).put(buffer.flip());
        }
        int read = channel.read(buffer);
        int from = Math.max(whole, before - 1);
        int end = LineEnds.last(buffer.array(), from, buffer.position());
        whole = end > from ? end : whole;
        if (buffer.position() - whole > maxLineBytes) {
            whole = buffer.position(); // The reader will reject it, and keep no more of it.
        }
        return read;
    }

    /** Whether so much came at once that more is likely to be waiting. */
    boolean isFull() {
        return buffer.position() - next >= READ_BYTES;
    }

    boolean hasLines() {
        return next < whole;
    }

    InputStream fromTheStart() {
        next = 0;
        return this;
    }

    void readerHasStarted() {
        started = true;
    }

    /** Says that no more will come. */
    void end() {
        ended = true;
    }

    boolean hasStarted() {
        return started;
    }

    /** The whole lines that it still keeps, which are all of them until a reader has started. */
    byte[] keptLines() {
        return Arrays.copyOf(buffer.array(), whole);
    }

    byte[] unfinishedLine() {
        return Arrays.copyOfRange(buffer.array(), whole, buffer.position());
    }

    @Override
    public int read(byte[] target, int offset, int length) {
        if (next == whole) {
            if (ended) {
                return -1;
            }
            throw starved;
        }
        int count = Math.min(length, whole - next);
        System.arraycopy(buffer.array(), next, target, offset, count);
        next += count;
        return count;
    }
}
