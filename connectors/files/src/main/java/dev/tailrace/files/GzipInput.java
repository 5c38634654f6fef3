package dev.tailrace.files;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.concurrent.atomic.AtomicLong;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;

/**
 * Unpacks all the members of a gzip stream, or fails. Between two members, the JDK's class takes both a pause in a pipe
 * and a damaged header for a clean end, and the rows beyond are lost in silence.
 */
final class GzipInput extends GZIPInputStream {
    private static final int BUFFER_BYTES = 1 << 16;
    private static final int TRAILER_BYTES = 8;

    private final AtomicLong taken;
    private long takenAtLastFill;

    GzipInput(InputStream packed) throws IOException {
        this(packed, new AtomicLong());
    }

    private GzipInput(InputStream packed, AtomicLong taken) throws IOException {
        super(new AlwaysMore(new CountingInput(packed, taken, false)), BUFFER_BYTES);
        this.taken = taken;
    }

    @Override
    public int read(byte[] target, int offset, int length) throws IOException {
        int read = super.read(target, offset, length);
        if (read < 0 && inf.getRemaining() + taken.get() - takenAtLastFill > TRAILER_BYTES) {
            throw new ZipException("Bytes follow the last whole member.");
        }
        return read;
    }

    @Override
    protected void fill() throws IOException {
        super.fill();
        takenAtLastFill = taken.get();
    }

    /** Makes the JDK wait for another member, or for the true end. */
    private static final class AlwaysMore extends FilterInputStream {
        AlwaysMore(InputStream in) {
            super(in);
        }

        @Override
        public int available() {
            return 1;
        }
    }
}
