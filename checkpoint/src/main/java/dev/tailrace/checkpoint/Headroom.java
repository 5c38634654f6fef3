package dev.tailrace.checkpoint;

import java.io.Closeable;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.util.concurrent.atomic.AtomicLong;
import net.openhft.chronicle.bytes.MappedBytes;

/**
 * The room beyond a queue's last excerpt.
 *
 * <p>A mapped write to a full disk is a signal, which the JVM reports late or dies of. So no byte is written through the
 * mapping until an ordinary write of zeros has claimed its disk block, and a full disk is an {@code IOException} there.
 *
 * <p>Threading: the appender calls {@link #claim} and {@link #usedUpTo}; other threads call the rest. The appender stays
 * below {@code claimed} and zeros go only above it, so they never meet.
 */
final class Headroom implements Closeable {
    /** More than the header and the two indexes that Chronicle starts a file with. */
    private static final int PREAMBLE = 68 << 10;
    /** More than the index that Chronicle may add after an excerpt. */
    private static final int SLACK = 36 << 10;

    private static final int PAGE = 4 << 10;
    private static final byte[] ZEROS = new byte[64 << 10];
    private static final long LEAST_AHEAD = 1 << 20;
    private static final long MOST_AHEAD = 4 << 20;

    private final RandomAccessFile file;
    private final AtomicLong used = new AtomicLong(PREAMBLE);
    private volatile long claimed = PREAMBLE;

    // Guarded by the lock of the first. It is not this object's, so that the appender never waits for page faults.
    private final Object touching = new Object();
    private final MappedBytes far;
    private final MappedBytes near;
    private long touched = PREAMBLE;
    private long usedAtForce = PREAMBLE;
    private long cleanFrom;
    private long cleanTo;
    private boolean closed;

    /** The two views are of the appender's own mapping, whose page tables are the ones to fill. */
    Headroom(RandomAccessFile file, MappedBytes far, MappedBytes near) throws IOException {
        this.file = file;
        this.far = far;
        this.near = near;
        // Chronicle leaves holes in its indexes, and fills them much later.
        byte[] preamble = new byte[PREAMBLE];
        file.readFully(preamble);
        file.seek(0);
        file.write(preamble);
    }

    /** Makes sure of the disk space for the next excerpt. */
    void claim(int length) throws IOException {
        long needed = used.getPlain() + length + SLACK;
        while (claimed < needed) {
            claimMore();
        }
    }

    void usedUpTo(long position) {
        used.lazySet(position);
    }

    /** Claims and touches the pages ahead of the appender, and returns how many. A log that stays small gets few. */
    int prepare() throws IOException {
        synchronized (touching) {
            if (closed) {
                return 0;
            }
            long end = used.get();
            int pages = touch(near, Math.max(cleanFrom, end), Math.min(cleanTo, touched));
            cleanTo = 0;
            long target = end + Math.min(MOST_AHEAD, Math.max(LEAST_AHEAD, end));
            for (touched = Math.max(touched, end); touched + ZEROS.length <= target; touched += ZEROS.length) {
                while (claimed < touched + ZEROS.length) {
                    claimMore();
                }
                pages += touch(far, touched, touched + ZEROS.length);
            }
            return pages;
        }
    }

    /**
     * A force write-protects the pages that it cleans, so they would fault again. Touching them gives the next force more
     * to write, so only as many are touched as were used since the last one.
     */
    void forced() {
        synchronized (touching) {
            cleanFrom = used.get();
            cleanTo = cleanFrom + (cleanFrom - usedAtForce);
            usedAtForce = cleanFrom;
        }
    }

    @Override
    public void close() {
        synchronized (touching) {
            closed = true;
            far.close();
            near.close();
        }
    }

    private synchronized void claimMore() throws IOException {
        long from = claimed;
        file.seek(from);
        file.write(ZEROS);
        claimed = from + ZEROS.length;
    }

    /** Swapping zero for zero is a write to the system and no change to the appender, even in a race with it. */
    private static int touch(MappedBytes view, long from, long to) {
        int pages = 0;
        for (long at = (from + PAGE - 1) & -PAGE; at < to; at += PAGE) {
            view.compareAndSwapInt(at, 0, 0);
            pages++;
        }
        return pages;
    }
}
