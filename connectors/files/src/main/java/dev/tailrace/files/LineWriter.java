package dev.tailrace.files;

import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;

/** Gathers lines into blocks. Closing it neither flushes nor closes the file. */
final class LineWriter implements Closeable {
    private final OutputStream out;
    private final byte[] block = new byte[1 << 16];
    private int size;

    LineWriter(OutputStream out) {
        this.out = out;
    }

    void write(ByteBuffer line) throws IOException {
        while (line.remaining() >= block.length - size) {
            line.get(block, size, block.length - size);
            size = block.length;
            drain();
        }
        int count = line.remaining();
        line.get(block, size, count);
        size += count;
        block[size++] = '\n';
    }

    /** Passes on what is in hand, even if that is nothing. */
    void drain() throws IOException {
        int count = size;
        size = 0;
        out.write(block, 0, count);
    }

    void flush() throws IOException {
        if (size > 0) {
            drain();
        }
        out.flush();
    }

    @Override
    public void close() {
        if (out instanceof GzipMembers gzip) {
            gzip.close();
        }
    }
}
