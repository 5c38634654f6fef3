package dev.tailrace.checkpoint;

import static java.util.Objects.requireNonNull;

import dev.tailrace.core.io.Source;
import dev.tailrace.core.io.SourceContext;
import dev.tailrace.core.row.Field;
import dev.tailrace.core.row.Int64Field;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.RowBuilder;
import dev.tailrace.core.row.Schema;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The source of {@link ChronicleQueues#source}. */
final class QueueSource implements Source {
    private static final int ROWS_PER_POLL = 256;
    private static final Schema POSITION = Schema.builder()
            .int64("segment")
            .int64("epoch")
            .int64("sequence")
            .int64("hash")
            .build();
    private static final Int64Field SEGMENT = POSITION.int64Field("segment");
    private static final Int64Field EPOCH = POSITION.int64Field("epoch");
    private static final Int64Field SEQUENCE = POSITION.int64Field("sequence");

    private static final Int64Field HASH = POSITION.int64Field("hash");

    private final Path directory;
    private @Nullable OutputReader reader;
    private @Nullable RowBuilder position;
    private @Nullable Boolean caughtUp;

    QueueSource(Path directory) {
        this.directory = directory;
    }

    @Override
    public void open(SourceContext context) throws IOException {
        Directories.checkLocal(directory);
        RowBuilder saved = context.position(POSITION);
        position = saved;
        caughtUp = null;
        reader = new OutputReader(ChronicleStorage.forReading(directory), context.schema(), saved.get(SEGMENT));
        if (saved.get(SEGMENT) > 0) {
            reader.skipUpTo(saved.get(EPOCH), saved.get(SEQUENCE));
            reader.expect(saved.get(HASH));
        }
    }

    @Override
    public Progress poll(SourceContext context) throws IOException {
        OutputReader log = requireNonNull(reader);
        int count = 0;
        for (; count < ROWS_PER_POLL && log.next(); count++) {
            checkAppendOnly(log);
            context.emit(copy(log.row(), context.newRow()));
            // Here, since looking for a further result may overwrite this one.
            requireNonNull(position)
                    .set(SEGMENT, log.segment())
                    .set(EPOCH, log.epoch())
                    .set(SEQUENCE, log.sequence())
                    .set(HASH, log.hash());
        }
        checkAppendOnly(log);
        if (log.hasEnded()) {
            return Progress.ENDED;
        }
        report(context, count < ROWS_PER_POLL && log.isPlaced());
        return count > 0 ? Progress.EMITTED : Progress.NOTHING;
    }

    @Override
    public void close() throws IOException {
        if (reader != null) {
            reader.close();
        }
    }

    /** Each report is an entry of the input log, so only a change is reported. */
    private void report(SourceContext context, boolean isCaughtUp) {
        if (caughtUp == null || caughtUp != isCaughtUp) {
            caughtUp = isCaughtUp;
            context.caughtUp(isCaughtUp);
        }
    }

    private void checkAppendOnly(OutputReader log) throws IOException {
        if (log.isUpdating()) {
            throw new IOException(
                    "%s holds an updating stream, and a source gives only inserts. Write an append-only stream to it."
                            .formatted(directory));
        }
    }

    private static RowBuilder copy(Row from, RowBuilder to) {
        List<Field> fields = from.schema().fields();
        for (int i = 0; i < fields.size(); i++) {
            to.set(fields.get(i), from, fields.get(i));
        }
        return to;
    }
}
