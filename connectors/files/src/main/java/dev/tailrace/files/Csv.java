package dev.tailrace.files;

import static java.util.Objects.requireNonNull;

import dev.tailrace.core.row.Schema;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;

/**
 * CSV sources and sinks. Each instance serves one job.
 *
 * <pre>{@code
 * pipeline.run(JobOptions.builder()
 *         .source("trades", Csv.sourceBuilder(trades).column("ts", "Date+Time").dateOrder(DateOrder.DMY).build())
 *         .sink("bars", Csv.sink(bars))
 *         .build());
 * }</pre>
 */
public final class Csv {
    private Csv() {}

    /** Reads a file, gzipped or not, whose header has the names of the input's columns. */
    public static CsvSource source(Path file) {
        return sourceBuilder(file).build();
    }

    /** As {@link #source}, with options. */
    public static CsvSource.Builder sourceBuilder(Path file) {
        return new CsvSource.Builder(new Input.OfPath(requireNonNull(file)));
    }

    /**
     * Reads a stream, passing each row on as it arrives, and closes it at the end. A job that is stopped interrupts
     * the reading thread, so a stream that can wait should heed that, as one from a channel does.
     *
     * @param name what messages call the stream
     */
    public static CsvSource.Builder sourceBuilder(InputStream stream, String name) {
        return new CsvSource.Builder(new Input.OfStream(requireNonNull(stream), requireNonNull(name)));
    }

    /**
     * Writes a file with a header, exactly once if the job keeps checkpoints. If it keeps none, an existing file is left
     * alone until the first row, or the end of the input.
     */
    public static FileSink sink(Path file) {
        return sinkBuilder(file).build();
    }

    /** As {@link #sink}, with options. */
    public static CsvSinkBuilder sinkBuilder(Path file) {
        return new CsvSinkBuilder(new Output.OfPath(requireNonNull(file)));
    }

    /**
     * Writes to a stream, which it flushes but does not close. A {@code PrintStream} hides its failures, so give what
     * lies beneath it.
     *
     * @param name what messages call the stream
     */
    public static CsvSinkBuilder sinkBuilder(OutputStream stream, String name) {
        return new CsvSinkBuilder(new Output.OfStream(requireNonNull(stream), requireNonNull(name)));
    }

    /** One record to a message, with its cells in the order of the schema's columns. */
    public static CsvFormat format() {
        return formatBuilder().build();
    }

    /** As {@link #format}, with options. */
    public static CsvFormat.Builder formatBuilder() {
        return new CsvFormat.Builder();
    }

    /**
     * Reads a whole file, and gives a column for each name in its header, of a type that holds every value exactly. Numbers with a fraction are
     * decimals, never floats. Counts since 1970 are plain numbers, and codes such as 007 are strings.
     *
     * @throws CsvOptionException if there is no header, or the decimal mark is in doubt; see {@link CsvSource.Builder#inferSchema}
     */
    public static Schema inferSchema(Path file) throws IOException {
        return sourceBuilder(file).inferSchema();
    }

    static char checkSeparator(char separator) {
        if (separator > 0x7F || separator == '"' || separator == '\r' || separator == '\n' || separator == '#') {
            throw new IllegalArgumentException(
                    "The separator is %s. Give an ASCII character other than a quote, # or a line end."
                            .formatted(Messages.quote(String.valueOf(separator))));
        }
        return separator;
    }
}
