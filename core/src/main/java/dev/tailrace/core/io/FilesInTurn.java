package dev.tailrace.core.io;

import static java.util.Objects.requireNonNull;

import dev.tailrace.core.row.Field;
import dev.tailrace.core.row.RowBuilder;
import dev.tailrace.core.row.Schema;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads files one after another, each as a split. It keeps no position, so a restart gives every row again for the job to drop. */
final class FilesInTurn implements Source {
    private final List<Path> files;
    private final Function<Path, Source> reader;
    private @Nullable Source source;
    private @Nullable OneFile file;
    private int next;

    FilesInTurn(List<Path> files, Function<Path, Source> reader) {
        this.files = files;
        this.reader = reader;
        // Shows a mistake in the options now.
        Objects.requireNonNull(reader.apply(files.get(0)), "The reader gave no source");
    }

    static List<Path> in(Path folder) {
        try (Stream<Path> entries = Files.list(folder)) {
            List<Path> files = entries.filter(Files::isRegularFile)
                    .filter(file -> !nameOf(file).matches("[._].*|.*\\.commit"))
                    .sorted()
                    .toList();
            if (files.isEmpty()) {
                throw new IllegalArgumentException("Its folder has no files to read.");
            }
            return files;
        } catch (IOException e) {
            throw new UncheckedIOException("Its folder cannot be listed.", e);
        }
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
        files.forEach(each -> context.split(nameOf(each)));
    }

    @Override
    public Progress poll(SourceContext context) throws Exception {
        if (source == null) {
            Path path = files.get(next++);
            file = new OneFile(context, context.split(nameOf(path)));
            source = reader.apply(path);
            source.open(file);
        }
        OneFile current = requireNonNull(file);
        Progress progress = source.poll(current);
        if (progress != Progress.ENDED) {
            return progress;
        }
        current.rows().end();
        close();
        return next == files.size() ? Progress.ENDED : Progress.EMITTED;
    }

    @Override
    public void close() throws Exception {
        Source open = source;
        source = null;
        if (open != null) {
            open.close();
        }
    }

    private static String nameOf(Path file) {
        return String.valueOf(file.getFileName());
    }

    /** The job as one file's source sees it. */
    private record OneFile(SourceContext job, Split rows) implements SourceContext {
        @Override
        public String input() {
            return job.input();
        }

        @Override
        public Schema schema() {
            return job.schema();
        }

        @Override
        public int maxRowBytes() {
            return job.maxRowBytes();
        }

        @Override
        public RowBuilder newRow() {
            return job.newRow();
        }

        @Override
        public Split split(String name) {
            return this;
        }

        @Override
        public RowBuilder position(Schema schema) {
            RowBuilder start = schema.newRow();
            for (Field field : schema.fields()) {
                start.setObject(
                        field,
                        switch (field.type().kind()) {
                            case BOOLEAN -> false;
                            case INT32, INT64 -> 0;
                            case FLOAT64 -> 0.0;
                            case DECIMAL -> BigDecimal.ZERO;
                            case TIMESTAMP -> Instant.EPOCH;
                            case STRING -> "";
                            case BYTES -> new byte[0];
                        });
            }
            return start;
        }

        @Override
        public void reject(String where, String reason, byte[] bytes) {
            job.reject(where, reason, bytes);
        }

        @Override
        public void emit(RowBuilder row) {
            rows.emit(row);
        }

        @Override
        public void delete(RowBuilder row) {
            rows.delete(row);
        }

        @Override
        public void update(RowBuilder before, RowBuilder after) {
            rows.update(before, after);
        }

        @Override
        public void watermark(long epochNanos) {
            rows.watermark(epochNanos);
        }

        @Override
        public void heartbeat(long epochNanos) {
            rows.heartbeat(epochNanos);
        }

        @Override
        public void idle() {
            rows.idle();
        }

        @Override
        public void caughtUp(boolean caughtUp) {
            rows.caughtUp(caughtUp);
        }

        @Override
        public void end() {
            // The split ends when its source says that it has.
        }
    }
}
