package dev.tailrace.checkpoint;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.tailrace.core.internal.control.Control;
import dev.tailrace.core.internal.storage.LogWriter;
import dev.tailrace.core.internal.storage.RecordWriter;
import dev.tailrace.core.internal.storage.Records;
import dev.tailrace.core.internal.storage.Storage;
import dev.tailrace.core.internal.words.Words;
import dev.tailrace.core.io.ResultNumber;
import dev.tailrace.core.io.SinkContext;
import dev.tailrace.core.row.Row;
import java.io.Closeable;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Appends results to an output log, starting with a new segment.
 *
 * <p>Threading: one thread at a time appends, and does nothing slower. A thread of its own readies room, makes the next
 * segment and retires the last. Any thread may force.
 */
final class OutputWriter implements Closeable {
    private static final long IDLE_NANOS = 1_000_000;

    private record Segment(LogWriter log, RecordWriter records) {}

    private final Storage storage;
    private final long segmentBytes;
    private final long[] schema;
    private final int startFlags;
    private final Thread keeper;

    private volatile Segment current;
    private volatile @Nullable Segment next;
    private volatile @Nullable Segment sealed;
    private volatile boolean wantsNext;
    private volatile boolean stopped;
    private volatile @Nullable Exception failure;

    private long nextNumber;
    private long epoch;
    private long sequence;

    OutputWriter(Storage storage, SinkContext output, ResultNumber last, long segmentBytes, ThreadFactory threads)
            throws IOException {
        this.storage = storage;
        this.segmentBytes = segmentBytes;
        schema = Records.pack(output.schema().toString().getBytes(UTF_8));
        startFlags = output.updating() ? 1 : 0;
        epoch = last.epoch();
        sequence = last.sequence();
        List<Long> segments = OutputLog.segments(storage);
        nextNumber = segments.isEmpty() ? 1 : segments.get(segments.size() - 1) + 1;
        keeper = requireNonNull(threads.newThread(this::keep), "the thread factory gave no thread");
        keeper.setName("tailrace-output-" + output.output());
        current = create();
        try {
            start(current);
        } catch (IOException e) {
            current.log.close();
            throw e;
        }
        keeper.start();
    }

    void append(long itsEpoch, long itsSequence, Row row) throws IOException {
        checkKeeper();
        if (current.records.bytes() > segmentBytes / 2) {
            rollIfFull();
        }
        current.records
                .begin(OutputLog.ROW, itsSequence)
                .put(OutputLog.tag(itsEpoch, Words.kindCode(row)))
                .put(Words.array(row), Words.base(row), Words.length(row))
                .end();
        epoch = itsEpoch;
        sequence = itsSequence;
    }

    void appendEnd() throws IOException {
        current.records
                .begin(OutputLog.END, sequence)
                .put(OutputLog.tag(epoch, 0))
                .end();
    }

    void force() throws IOException {
        // In this order, so that a roll between the two reads hides no segment.
        Segment newer = current;
        Segment older = sealed;
        if (older != null) {
            older.log.force();
        }
        newer.log.force();
        // A force that has failed once may succeed the next time, with the pages lost.
        checkKeeper();
    }

    @Override
    public void close() throws IOException {
        stopped = true;
        LockSupport.unpark(keeper);
        // An interrupt would close the channel in the middle of the force.
        boolean interrupted = Thread.interrupted();
        while (keeper.isAlive()) {
            try {
                keeper.join();
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        try {
            force();
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
            for (Segment segment : Arrays.asList(sealed, current, next)) {
                if (segment != null) {
                    segment.log.close();
                }
            }
        }
    }

    /** It never waits: a segment grows past its size until the next is ready. */
    private void rollIfFull() throws IOException {
        if (!wantsNext) {
            wantsNext = true;
        }
        Segment ready = next;
        if (ready != null && current.records.bytes() >= segmentBytes) {
            start(ready);
            sealed = current;
            current = ready;
            wantsNext = false;
            next = null;
        }
    }

    private void start(Segment segment) throws IOException {
        segment.records
                .begin(OutputLog.START, sequence)
                .put(OutputLog.tag(epoch, startFlags))
                .put(schema, 0, schema.length)
                .end();
    }

    private Segment create() throws IOException {
        LogWriter log = storage.create(OutputLog.name(nextNumber++));
        try {
            log.prepareAhead();
            return new Segment(log, new RecordWriter(log, OutputLog.MAGIC));
        } catch (IOException e) {
            log.close();
            throw e;
        }
    }

    private void keep() {
        try {
            while (!stopped) {
                // Read before sealed: a segment is retired before the next is made, so only one is ever sealed.
                boolean makesNext = next == null && wantsNext;
                Segment old = sealed;
                if (old != null) {
                    old.log.force();
                    old.log.close();
                    sealed = null;
                }
                if (makesNext) {
                    next = create();
                }
                if (current.log.prepareAhead() == 0) {
                    LockSupport.parkNanos(IDLE_NANOS);
                }
            }
        } catch (IOException | RuntimeException e) {
            failure = e;
        }
    }

    private void checkKeeper() throws IOException {
        Exception cause = failure;
        if (cause != null) {
            throw new IOException(Control.describe(cause), cause);
        }
    }
}
