package dev.tailrace.checkpoint;

import java.io.Closeable;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;

/** Reads a file through a buffer, with no allocation. An interrupt does not close it. One thread at a time. */
final class FileWindow implements Closeable {
    private final RandomAccessFile file;
    private final byte[] bytes = new byte[1 << 16];
    private final ByteBuffer numbers = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    private long start;
    private int length;

    FileWindow(Path path) throws IOException {
        file = new RandomAccessFile(path.toFile(), "r");
    }

    /** Brings bytes into view, with any that follow up to {@code readAheadTo}. Returns false if the file ends first. */
    boolean show(long at, int count, long readAheadTo) throws IOException {
        if (at >= start && at + count <= start + length) {
            return true;
        }
        int wanted = (int) Math.max(count, Math.min(bytes.length, readAheadTo - at));
        start = at;
        length = 0;
        file.seek(at);
        for (int got; length < wanted && (got = file.read(bytes, length, wanted - length)) > 0; ) {
            length += got;
        }
        return length >= count;
    }

    /** As {@link #show}, for bytes that may have changed. */
    boolean showAfresh(long at, int count) throws IOException {
        length = 0;
        return show(at, count, at);
    }

    int intAt(long at) {
        return numbers.getInt((int) (at - start));
    }

    long longAt(long at) {
        return numbers.getLong((int) (at - start));
    }

    void copy(long at, byte[] into, int count) {
        System.arraycopy(bytes, (int) (at - start), into, 0, count);
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
