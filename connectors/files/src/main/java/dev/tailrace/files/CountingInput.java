package dev.tailrace.files;

import java.io.IOException;
import java.io.InputStream;
import java.util.concurrent.atomic.AtomicLong;

/** Counts the bytes that are read, where another thread can see the count. */
final class CountingInput extends BlockInput {
    private final InputStream in;
    private final AtomicLong count;

    CountingInput(InputStream in, AtomicLong count) {
        this.in = in;
        this.count = count;
    }

    @Override
    public int read(byte[] target, int offset, int length) throws IOException {
        int read = in.read(target, offset, length);
        count.addAndGet(Math.max(read, 0));
        return read;
    }
}
