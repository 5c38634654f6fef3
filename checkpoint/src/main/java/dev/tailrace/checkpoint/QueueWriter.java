package dev.tailrace.checkpoint;

import static java.util.Objects.requireNonNull;

import dev.tailrace.core.internal.control.Control;
import dev.tailrace.core.internal.storage.LogWriter;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.util.Objects;
import net.openhft.chronicle.bytes.Bytes;
import net.openhft.chronicle.bytes.MappedBytes;
import net.openhft.chronicle.bytes.SyncMode;
import net.openhft.chronicle.queue.ExcerptAppender;
import net.openhft.chronicle.queue.RollCycles;
import net.openhft.chronicle.queue.impl.single.SingleChronicleQueue;
import net.openhft.chronicle.queue.impl.single.SingleChronicleQueueBuilder;
import net.openhft.chronicle.queue.impl.single.SingleChronicleQueueStore;
import org.jspecify.annotations.Nullable;

/** Appends to a new Chronicle queue. Its threading is that of {@link LogWriter}. */
final class QueueWriter implements LogWriter {
    /** How much of the file is mapped at a time. */
    static final long BLOCK_BYTES = 16 << 20;
    /** Chronicle writes its own headers through a mapping, before {@link Headroom} can claim their space. */
    private static final long BYTES_TO_START = 1 << 20;

    private final QueueFiles files;
    private final SingleChronicleQueue queue;
    private final SingleChronicleQueueStore store;
    private final ExcerptAppender appender;
    private final RandomAccessFile file;
    private final Headroom headroom;

    private byte[] wrapped = new byte[1];
    private Bytes<byte[]> excerpt = wrap(wrapped);
    private @Nullable IOException broken;

    // Guarded by this.
    private boolean named;
    private boolean closed;

    private QueueWriter(QueueFiles files, SingleChronicleQueue queue) throws IOException {
        this.files = files;
        this.queue = queue;
        store = requireNonNull(queue.storeForCycle(0, 0, true, null));
        try {
            appender = queue.createAppender();
            appender.singleThreadedCheckDisabled(true);
            file = new RandomAccessFile(files.data().toFile(), "rw");
        } catch (IOException | RuntimeException | InternalError e) {
            queue.closeStore(store);
            throw e;
        }
        MappedBytes far = view();
        MappedBytes near = view();
        try {
            headroom = new Headroom(file, far, near);
        } catch (IOException e) {
            try (file;
                    far;
                    near) {
                queue.closeStore(store);
            }
            throw e;
        }
    }

    static QueueWriter create(QueueFiles files) throws IOException {
        long free = files.directory().resolveSibling(".").toFile().getUsableSpace();
        if (free < BYTES_TO_START) {
            throw new IOException("cannot start %s: its disk is full, with %,d bytes left. Free some space"
                    .formatted(files.directory(), free));
        }
        files.create();
        SingleChronicleQueue queue = null;
        try {
            queue = SingleChronicleQueueBuilder.binary(files.directory())
                    .rollCycle(RollCycles.FAST_DAILY)
                    .timeProvider(() -> 0L)
                    .blockSize(BLOCK_BYTES)
                    .syncMode(SyncMode.NONE)
                    .checkInterrupts(false)
                    .build();
            return new QueueWriter(files, queue);
        } catch (IOException | RuntimeException | InternalError e) {
            if (queue != null) {
                queue.close();
            }
            throw failure(files, e);
        }
    }

    /** It hands Chronicle the whole excerpt at once: a document left by an exception would be committed half written. */
    @Override
    public void append(byte[] bytes, int length) throws IOException {
        Objects.checkIndex(length - 1, Math.min(bytes.length, MAX_BYTES));
        if (broken != null) {
            throw new IOException(broken.getMessage(), broken);
        }
        if (bytes != wrapped) {
            wrapped = bytes;
            excerpt = wrap(bytes);
        }
        try {
            headroom.claim(length);
            appender.writeBytes(excerpt.readPositionRemaining(0, length));
            headroom.usedUpTo(requireNonNull(appender.wire()).bytes().writePosition());
        } catch (IOException | RuntimeException | InternalError e) {
            // The appender may be in the middle of an excerpt, and a later one would hide the gap.
            broken = failure(files, e);
            throw broken;
        }
    }

    /** Chronicle's own {@code sync()} flushes nothing, or one block at best. */
    @Override
    public synchronized void force() throws IOException {
        if (closed) {
            return;
        }
        // Not through the channel, which an interrupt of an inline job's owner would close.
        file.getFD().sync();
        if (!named) {
            files.forceNames();
            named = true;
        }
        headroom.forced();
    }

    @Override
    public int prepareAhead() throws IOException {
        try {
            return headroom.prepare();
        } catch (IOException | RuntimeException | InternalError e) {
            throw failure(files, e);
        }
    }

    @Override
    public synchronized void close() throws IOException {
        if (closed) {
            return;
        }
        closed = true;
        broken = new IOException(files.directory() + " is closed");
        try (file;
                queue;
                appender) {
            headroom.close();
            queue.closeStore(store);
        }
    }

    private MappedBytes view() {
        MappedBytes view = store.bytes();
        view.singleThreadedCheckDisabled(true);
        return view;
    }

    private static Bytes<byte[]> wrap(byte[] bytes) {
        Bytes<byte[]> wrapper = Bytes.wrapForRead(bytes);
        wrapper.singleThreadedCheckDisabled(true);
        return wrapper;
    }

    /** An {@code InternalError} is how the JVM reports a mapped write that the disk refused. */
    private static IOException failure(QueueFiles files, Throwable cause) {
        return new IOException(
                "cannot write to %s (%s). Check that its disk is not full: it has %,d bytes left"
                        .formatted(
                                files.directory(),
                                Control.describe(cause),
                                files.directory().toFile().getUsableSpace()),
                cause);
    }
}
