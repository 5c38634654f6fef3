package dev.tailrace.parquet;

import static java.util.Objects.requireNonNull;

import dev.tailrace.core.io.Sink;
import dev.tailrace.core.io.SinkContext;
import dev.tailrace.core.row.Row;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** See {@link Parquet#sink}. */
final class SingleFileSink implements Sink {
    private final Path file;
    private @Nullable DraftFile draft;

    SingleFileSink(Path file) {
        this.file = file;
    }

    @Override
    public boolean blocking() {
        return true;
    }

    @Override
    public void open(SinkContext context) throws IOException {
        if (context.checkpointed()) {
            throw new IllegalStateException(
                    "%s is whole only when the job ends, so a job with checkpoints cannot go on in it. Use Parquet.parts(directory)."
                            .formatted(file));
        }
        if (Files.isDirectory(file) || !Files.isDirectory(requireNonNull(file.getParent()))) {
            throw new IOException(
                    "Cannot write %s. Give the name of a file in a directory that exists.".formatted(file));
        }
        draft = new DraftFile(file.resolveSibling("." + UUID.randomUUID() + ".draft"), context.schema());
    }

    @Override
    public void write(Row row, SinkContext context) throws IOException {
        requireNonNull(draft).add(row);
    }

    @Override
    public void close(SinkContext context) throws IOException {
        try (DraftFile ending = draft) {
            draft = null;
            if (ending != null && ending.isSound() && (context.finished() || ending.rows() > 0)) {
                ending.publish(file);
            }
        }
    }
}
