package dev.tailrace.files;

import java.io.IOException;
import java.io.InputStream;
import java.util.concurrent.atomic.AtomicLong;

/** Counts the bytes that are read, where another thread can see the count. */
final class CountingInput extends BlockInput {
    private final InputStream in;
    private final AtomicLong count;
    private final boolean seekable;

    /** @param seekable whether {@code in} can skip without reading; a pipe fails if it is asked to */
    CountingInput(InputStream in, AtomicLong count, boolean seekable) {
        this.seekable = seekable;
        this.in = in;
        this.count = count;
    }

    @Override
    public int read(byte[] target, int offset, int length) throws IOException {
        int read = in.read(target, offset, length);
        count.addAndGet(Math.max(read, 0));
        return read;
    }

    @Override
    public long skip(long bytes) throws IOException {
        if (!seekable) {
            return super.skip(bytes);
        }
        long skipped = in.skip(bytes);
        count.addAndGet(skipped);
        return skipped;
    }
}
