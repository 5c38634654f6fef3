package dev.tailrace.parquet;

import static java.util.Objects.requireNonNull;

import dev.tailrace.core.io.Sink;
import dev.tailrace.core.row.DataType;
import dev.tailrace.core.row.Schema;
import java.io.IOException;
import java.nio.file.Path;

/**
 * Parquet files as sources and sinks, by the rules in {@code docs/parquet.md}. Paths may be of any provider.
 *
 * <p>Any thread may call these. Each source or sink serves one job.
 */
public final class Parquet {
    private Parquet() {}

    /** Reads each field from the column of its name. */
    public static ParquetSource source(Path file) {
        return sourceBuilder(file).build();
    }

    /** As {@link #source}, with options. */
    public static ParquetSource.Builder sourceBuilder(Path file) {
        return new ParquetSource.Builder(requireNonNull(file));
    }

    /** The file's columns, each with the type that holds it. Those that no type holds, such as lists, are left out. */
    public static Schema inferSchema(Path file) throws IOException {
        try (ParquetFile open = new ParquetFile(file)) {
            Schema.Builder schema = Schema.builder();
            for (FileColumn column : open.columns()) {
                DataType type = column.type();
                if (type != null) {
                    schema.column(column.name(), type);
                }
            }
            return schema.build();
        }
    }

    /**
     * Writes one file, which appears whole, in place of any other, when the job ends.
     *
     * <p>Delivery: <b>all or nothing</b>. A crash leaves what was there before. A job that is closed early, or fails
     * elsewhere, leaves the rows that it gave, if there are any. A job with checkpoints is refused: use {@link #parts}.
     */
    public static Sink sink(Path file) {
        return new SingleFileSink(file.toAbsolutePath());
    }

    /** Writes part files, exactly once. */
    public static ParquetSink parts(Path directory) {
        return partsBuilder(directory).build();
    }

    /** As {@link #parts}, with options. */
    public static ParquetSink.Builder partsBuilder(Path directory) {
        return new ParquetSink.Builder(directory.toAbsolutePath());
    }
}
