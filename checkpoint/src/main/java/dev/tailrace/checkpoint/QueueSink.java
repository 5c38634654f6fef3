package dev.tailrace.checkpoint;

import dev.tailrace.core.io.OutputMode;
import dev.tailrace.core.io.ResultNumber;
import dev.tailrace.core.io.SequencedSink;
import dev.tailrace.core.io.SinkContext;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.Schema;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.ThreadFactory;
import org.jspecify.annotations.Nullable;

/** The sink of {@link ChronicleQueues#sink}. */
final class QueueSink implements SequencedSink {
    /** Small enough to be read at each start, and far below a queue file's limit on entries. */
    static final long SEGMENT_BYTES = 32 << 20;
    /** All that a crash can leave unforced: a sealed segment, the current one, and one that has not started. */
    private static final int SEGMENTS_TO_READ = 3;

    private final Path directory;
    private final ThreadFactory threads;
    private final long segmentBytes;
    private @Nullable ChronicleStorage storage;
    private ResultNumber last = ResultNumber.NONE;
    /** Null if the log has its end mark. */
    private volatile @Nullable OutputWriter writer;

    QueueSink(Path directory, ThreadFactory threads, long segmentBytes) {
        this.directory = directory;
        this.threads = threads;
        this.segmentBytes = segmentBytes;
    }

    @Override
    public OutputMode mode() {
        return OutputMode.RETRACT;
    }

    @Override
    public void open(SinkContext context) throws IOException {
        ChronicleStorage opened = ChronicleStorage.forWriting(directory);
        storage = opened;
        writer = null;
        if (!readTail(opened, context.schema())) {
            writer = new OutputWriter(opened, context, last, segmentBytes, threads);
        } else if (!context.checkpointed()) {
            throw hasEnded();
        }
    }

    @Override
    public ResultNumber last(SinkContext context) {
        return last;
    }

    @Override
    public void write(Row row, SinkContext context) throws IOException {
        OutputWriter open = writer;
        if (open == null) {
            throw hasEnded();
        }
        open.append(context.epoch(), context.sequence(), row);
    }

    @Override
    public void sync() throws IOException {
        OutputWriter open = writer;
        if (open != null) {
            open.force();
        }
    }

    @Override
    public void close(SinkContext context) throws IOException {
        try (OutputWriter open = writer) {
            if (open != null && context.finished()) {
                open.appendEnd();
            }
        } finally {
            if (storage != null) {
                storage.close();
            }
        }
    }

    /** Finds the last result, and returns whether the end mark follows it. */
    private boolean readTail(ChronicleStorage log, Schema schema) throws IOException {
        List<Long> segments = OutputLog.segments(log);
        last = ResultNumber.NONE;
        for (int from = segments.size(); from > 0; ) {
            int to = from;
            from = Math.max(0, from - SEGMENTS_TO_READ);
            // A process that was killed leaves its results in memory only, and later checkpoints will rest on them.
            for (long segment : segments.subList(from, to)) {
                log.force(OutputLog.name(segment));
            }
            try (OutputReader reader = new OutputReader(log, schema, segments.get(from))) {
                while (reader.next()) {
                    // Reading checks the numbering.
                }
                if (reader.isPlaced()) {
                    last = new ResultNumber(reader.epoch(), reader.sequence());
                    return reader.hasEnded();
                }
            }
        }
        return false;
    }

    private IOException hasEnded() {
        return new IOException(
                "%s holds the whole output of a job that finished, and its readers stop there. Give this job another directory."
                        .formatted(directory));
    }
}
