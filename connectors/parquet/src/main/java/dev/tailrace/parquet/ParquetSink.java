package dev.tailrace.parquet;

import static java.util.Objects.requireNonNull;

import dev.tailrace.core.io.ResultNumber;
import dev.tailrace.core.io.SequencedSink;
import dev.tailrace.core.io.SinkContext;
import dev.tailrace.core.row.Row;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Writes rows to a directory, as part files that become visible whole: {@code part-EPOCH-FIRST-LAST.parquet}, named
 * after the results that they hold. A part is published at each checkpoint, when it is full, and when the job ends.
 *
 * <p>Delivery: <b>exactly once</b> in a job with checkpoints. A crash loses only the unpublished part, whose rows are
 * newer than the last checkpoint and are given again. The newest part must stay in the directory, since its name says
 * where to go on. A job without checkpoints adds its parts to those that are there, in a new epoch.
 *
 * <p>Threading: an instance serves one output. A checkpoint publishes from its own thread, and rows wait meanwhile.
 */
public final class ParquetSink implements SequencedSink {
    private final Path path;
    private final long rowsPerPart;
    private @Nullable PartDirectory directory;
    private @Nullable DraftFile draft;
    private long epoch;
    private long sequence;

    private ParquetSink(Path path, long rowsPerPart) {
        this.path = path;
        this.rowsPerPart = rowsPerPart;
    }

    @Override
    public boolean blocking() {
        return true;
    }

    @Override
    public synchronized void open(SinkContext context) throws IOException {
        directory = new PartDirectory(path);
    }

    @Override
    public synchronized ResultNumber last(SinkContext context) throws IOException {
        return requireNonNull(directory).recover();
    }

    @Override
    public synchronized void write(Row row, SinkContext context) throws IOException {
        if (context.epoch() != epoch) {
            publish();
        }
        if (draft == null) {
            draft = requireNonNull(directory).newDraft(context.schema());
        }
        draft.add(row);
        epoch = context.epoch();
        sequence = context.sequence();
        if (draft.rows() == rowsPerPart) {
            publish();
        }
    }

    /** Publishes the open part, since the job cannot give again what is older than a checkpoint. */
    @Override
    public synchronized void sync() throws IOException {
        publish();
    }

    @Override
    public synchronized void close(SinkContext context) throws IOException {
        PartDirectory held = directory;
        DraftFile open = draft;
        // A draft that cannot be published stays in its field, so that a checkpoint which comes late fails too.
        try (held;
                open) {
            publish();
        }
    }

    private void publish() throws IOException {
        if (draft != null) {
            draft.publish(requireNonNull(directory).part(epoch, sequence - draft.rows() + 1, sequence));
            draft = null;
        }
    }

    /** Collects options. One thread at a time. */
    public static final class Builder {
        private final Path directory;
        private long rowsPerPart = 10_000_000;

        Builder(Path directory) {
            this.directory = directory;
        }

        /** The most rows in one part: 10 million by default. */
        public Builder rowsPerPart(long rows) {
            if (rows < 1) {
                throw new IllegalArgumentException("A part cannot have %d rows. Give 1 or more.".formatted(rows));
            }
            rowsPerPart = rows;
            return this;
        }

        /** Nothing is opened until a job starts. */
        public ParquetSink build() {
            return new ParquetSink(directory, rowsPerPart);
        }
    }
}
