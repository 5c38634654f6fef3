package dev.tailrace.files;

import static java.util.Objects.requireNonNull;

import dev.tailrace.core.row.Schema;
import java.io.IOException;
import java.nio.file.Path;

/**
 * JSON messages and JSON Lines files, by the rules in {@code docs/json.md}.
 *
 * <p>Any thread may call these. Each source or sink serves one job.
 */
public final class Json {
    private Json() {}

    /** One object to a message, whose keys are the names of the columns. */
    public static JsonFormat format() {
        return formatBuilder().build();
    }

    /** As {@link #format}, with options. */
    public static JsonFormat.Builder formatBuilder() {
        return new JsonFormat.Builder();
    }

    /** Reads a JSON Lines file, gzipped or not. {@link FileSource#builder} takes options, other formats and streams. */
    public static FileSource source(Path file) {
        return FileSource.builder(file, format()).build();
    }

    /** Writes JSON Lines, exactly once if the job keeps checkpoints. {@link FileSink#builder} takes options. */
    public static FileSink sink(Path file) {
        return FileSink.builder(file, format()).build();
    }

    /**
     * Reads a whole JSON Lines file, and gives a column for each value, named by its path and typed as by {@link Csv#inferSchema}. An array is a
     * string of its JSON. A value that is ever missing or null is nullable.
     *
     * @throws IOException also if a line is not a JSON object, or there are more than 1,000 different keys
     */
    public static Schema inferSchema(Path file) throws IOException {
        return JsonInference.of(new Input.OfPath(requireNonNull(file)));
    }
}
