package dev.tailrace.checkpoint;

import static java.util.Objects.requireNonNull;

import dev.tailrace.core.internal.words.Words;
import dev.tailrace.core.io.OutputMode;
import dev.tailrace.core.io.Sink;
import dev.tailrace.core.io.SinkContext;
import dev.tailrace.core.row.Row;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The sink of {@link ChronicleQueues#verifier}. */
final class Verifier implements Sink {
    private final Path directory;
    private @Nullable OutputReader reader;
    private long matched;
    private boolean differs;

    Verifier(Path directory) {
        this.directory = directory;
    }

    @Override
    public OutputMode mode() {
        return OutputMode.RETRACT;
    }

    @Override
    public void open(SinkContext context) throws IOException {
        ChronicleStorage storage = ChronicleStorage.forReading(directory);
        if (OutputLog.segments(storage).isEmpty()) {
            throw new IOException("There is no output log in %s. Give the directory of the job's ChronicleQueues.sink."
                    .formatted(directory));
        }
        reader = new OutputReader(storage, context.schema(), 0);
        matched = 0;
        differs = false;
    }

    @Override
    public void write(Row row, SinkContext context) throws IOException {
        OutputReader recorded = requireNonNull(reader);
        if (matched == 0) {
            // A replay from a checkpoint goes on with its numbering.
            recorded.skipUpTo(context.epoch(), context.sequence() - 1);
        }
        if (!recorded.next()) {
            throw difference("The replay gives more results than %s holds: after %d that match comes result %d, %s."
                    .formatted(directory, matched, context.sequence(), row));
        }
        if (!isSame(row, recorded.row())) {
            throw difference(
                    "Result %d of epoch %d differs: %s holds %s, and the replay gives %s. If the pipeline is the same, one of its functions is not deterministic."
                            .formatted(recorded.sequence(), recorded.epoch(), directory, recorded.row(), row));
        }
        matched++;
    }

    @Override
    public void close(SinkContext context) throws IOException {
        try (OutputReader recorded = reader) {
            if (recorded == null || differs) {
                return;
            }
            if (matched == 0) {
                recorded.skipUpTo(context.epoch(), context.sequence());
            }
            if (recorded.next()) {
                throw difference(
                        "The replay gives fewer results than %s holds: after %d that match it lacks result %d of epoch %d, %s."
                                .formatted(directory, matched, recorded.sequence(), recorded.epoch(), recorded.row()));
            }
        }
    }

    private IllegalStateException difference(String message) {
        differs = true;
        return new IllegalStateException(message);
    }

    /** Equal rows mostly have equal words; they may not if their long texts were set in another order. */
    private static boolean isSame(Row given, Row recorded) {
        return (given.kind() == recorded.kind()
                        && Arrays.equals(
                                Words.array(given),
                                Words.base(given),
                                Words.base(given) + Words.length(given),
                                Words.array(recorded),
                                Words.base(recorded),
                                Words.base(recorded) + Words.length(recorded)))
                || given.equals(recorded);
    }
}
