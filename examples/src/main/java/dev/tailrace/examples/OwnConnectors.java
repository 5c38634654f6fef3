package dev.tailrace.examples;

import static dev.tailrace.operators.Expressions.col;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.Objects.requireNonNull;

import dev.tailrace.checkpoint.Checkpoints;
import dev.tailrace.core.io.ResultNumber;
import dev.tailrace.core.io.SequencedSink;
import dev.tailrace.core.io.SinkContext;
import dev.tailrace.core.io.Source;
import dev.tailrace.core.io.SourceContext;
import dev.tailrace.core.job.Job;
import dev.tailrace.core.job.JobOptions;
import dev.tailrace.core.row.Int64Field;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.RowBuilder;
import dev.tailrace.core.row.Schema;
import dev.tailrace.operators.Pipeline;
import dev.tailrace.operators.RowStream;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** A source and a sink for files of fixed-size binary records. Together they are exactly once. */
public final class OwnConnectors {
    static final Schema FILL = Schema.builder().int64("qty").build();

    private OwnConnectors() {}

    /** Reads quantities of eight bytes each. Delivery: exactly once, as long as the file is unchanged. */
    static final class FillSource implements Source {
        private static final Int64Field QTY = FILL.int64Field("qty");
        private static final Schema POSITION = Schema.builder().int64("offset").build();
        private static final Int64Field OFFSET = POSITION.int64Field("offset");

        private final ByteBuffer block = ByteBuffer.allocate(256 * Long.BYTES);
        private final FileChannel file;
        private @Nullable RowBuilder position;

        FillSource(FileChannel file) {
            this.file = file;
        }

        @Override
        public boolean bounded() {
            return true;
        }

        @Override
        public boolean blocking() {
            return true;
        }

        @Override
        public void open(SourceContext context) {
            position = context.position(POSITION); // Zero at first, and after a restart where to go on.
        }

        @Override
        public Progress poll(SourceContext context) throws IOException {
            RowBuilder at = requireNonNull(position);
            long offset = at.get(OFFSET);
            if (file.read(block.clear(), offset) < 0) {
                return Progress.ENDED;
            }
            if (block.flip().remaining() < Long.BYTES && offset + Long.BYTES > file.size()) {
                throw new EOFException("The fill at byte " + offset + " is cut short. Fetch the file again.");
            }
            for (; block.remaining() >= Long.BYTES; offset += Long.BYTES) {
                long qty = block.getLong();
                if (qty != 0) {
                    context.emit(context.newRow().set(QTY, qty));
                } else {
                    context.reject("byte " + offset, "the quantity is 0. Remove the fill.", new byte[Long.BYTES]);
                }
            }
            at.set(OFFSET, offset);
            return Progress.EMITTED;
        }
    }

    /** Appends each quantity with its number. Delivery: exactly once, when the process is killed. */
    static final class LedgerSink implements SequencedSink {
        private static final int ENTRY_BYTES = 3 * Long.BYTES;

        private final ByteBuffer entries = ByteBuffer.allocate(256 * ENTRY_BYTES);
        private final Int64Field qty;
        private final FileChannel file;

        LedgerSink(FileChannel file, Int64Field qty) {
            this.file = file;
            this.qty = qty;
        }

        @Override
        public boolean blocking() {
            return true;
        }

        @Override
        public ResultNumber last(SinkContext context) throws IOException {
            long end = file.size() - file.size() % ENTRY_BYTES; // A crash may have left half an entry.
            file.truncate(end).position(end);
            if (end == 0) {
                return ResultNumber.NONE;
            }
            ByteBuffer last = ByteBuffer.allocate(ENTRY_BYTES);
            if (file.read(last, end - ENTRY_BYTES) < ENTRY_BYTES) {
                throw new EOFException("The ledger's last entry cannot be read.");
            }
            return new ResultNumber(last.getLong(0), last.getLong(Long.BYTES));
        }

        @Override
        public void write(Row row, SinkContext context) throws IOException {
            entries.putLong(context.epoch()).putLong(context.sequence()).putLong(row.get(qty));
            if (!entries.hasRemaining()) {
                flush(context);
            }
        }

        @Override
        public void flush(SinkContext context) throws IOException {
            entries.flip();
            while (entries.hasRemaining()) {
                file.write(entries);
            }
            entries.clear();
        }

        @Override
        public void sync() throws IOException {
            file.force(false);
        }
    }

    /** Copies the large fills to the ledger. Run again after a crash, it goes on from its last checkpoint. */
    static void run(Path folder) throws IOException {
        Pipeline pipeline = Pipeline.named("large-fills");
        RowStream large = pipeline.input("fills", FILL).where(col("qty").gt(100));
        large.output("ledger");
        try (FileChannel fills = FileChannel.open(folder.resolve("fills"));
                FileChannel ledger = FileChannel.open(folder.resolve("ledger"), CREATE, READ, WRITE);
                Job job = pipeline.start(JobOptions.builder()
                        .source("fills", new FillSource(fills))
                        .sink("ledger", new LedgerSink(ledger, large.schema().int64Field("qty")))
                        .checkpoints(Checkpoints.in(folder.resolve("state")).withoutJournal())
                        .build())) {
            job.await();
        }
    }

    public static void main(String[] args) throws IOException {
        Path folder = Files.createTempDirectory("own-connectors");
        Files.write(
                folder.resolve("fills"),
                ByteBuffer.allocate(24).putLong(500).putLong(20).putLong(300).array());
        run(folder);
        System.out.printf(
                "The ledger in %s has %d entries.%n",
                folder, Files.size(folder.resolve("ledger")) / LedgerSink.ENTRY_BYTES);
    }
}
