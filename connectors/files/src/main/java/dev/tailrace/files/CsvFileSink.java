package dev.tailrace.files;

import de.siegmar.fastcsv.writer.CsvWriter;
import dev.tailrace.core.io.ResultNumber;
import dev.tailrace.core.io.SequencedSink;
import dev.tailrace.core.io.SinkContext;
import dev.tailrace.core.row.Row;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The sink on a path. With checkpoints it writes through a {@link CommittedFile}; without, it is like any other. */
final class CsvFileSink extends CsvSink implements SequencedSink {
    private record Target(CommittedFile file, CsvWriter writer) {}

    private final Path path;
    private final boolean replaces;
    private volatile @Nullable Target target;
    /** The last row that is written and not committed. Null also after a failure, which may have left half a row. */
    private @Nullable ResultNumber pending;

    CsvFileSink(Builder builder, Path path, boolean replaces) {
        super(builder);
        this.path = path;
        this.replaces = replaces;
    }

    @Override
    public void open(SinkContext context) throws IOException {
        super.open(context);
        if (context.checkpointed()) {
            explainingFailure(() -> {
                ByteArrayOutputStream header = new ByteArrayOutputStream();
                try (CsvWriter writer = writerOn(header)) {
                    writer.writeRecord(header(context.schema()));
                }
                ResultNumber checkpointed = new ResultNumber(context.epoch(), context.sequence());
                CommittedFile file =
                        CommittedFile.open(path, header.toByteArray(), replaces && !context.resumed(), checkpointed);
                target = new Target(file, writerOn(file));
            });
        }
    }

    @Override
    public ResultNumber last(SinkContext context) {
        Target open = target;
        return open == null ? ResultNumber.NONE : open.file().last();
    }

    @Override
    public void write(Row row, SinkContext context) throws IOException {
        Target open = target;
        if (open == null) {
            super.write(row, context);
            return;
        }
        List<String> cells = cells(row);
        pending = null;
        explainingFailure(() -> open.writer().writeRecord(cells));
        pending = new ResultNumber(context.epoch(), context.sequence());
    }

    @Override
    public void flush(SinkContext context) throws IOException {
        Target open = target;
        if (open == null) {
            super.flush(context);
        } else {
            explainingFailure(() -> commit(open));
        }
    }

    @Override
    public void sync() throws IOException {
        Target open = target;
        if (open != null) {
            explainingFailure(open.file()::sync);
        }
    }

    @Override
    public void close(SinkContext context) throws IOException {
        Target open = target;
        if (!context.checkpointed()) {
            super.close(context);
        } else if (open != null) {
            explainingFailure(() -> {
                CommittedFile file = open.file();
                try (file) {
                    commit(open);
                }
            });
        }
    }

    private void commit(Target open) throws IOException {
        ResultNumber last = pending;
        pending = null;
        if (last != null) {
            open.writer().flush();
            open.file().commit(last);
        }
    }
}
