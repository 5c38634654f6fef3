package dev.tailrace.files;

import dev.tailrace.core.io.Format;
import java.nio.file.Path;

/**
 * Plain text: each line or message is a row of one string column.
 *
 * <p>Any thread may call these. Each source or sink serves one job.
 */
public final class Text {
    private Text() {}

    /**
     * UTF-8 of up to 16 MiB, exactly as it is. NULL is written as an empty message. A value with a line break in it
     * is not written, since it would read back as two: it fails the job.
     */
    public static Format format() {
        return new TextFormat();
    }

    /** Reads a file, gzipped or not, and passes over its blank lines. {@link FileSource#builder} takes options. */
    public static FileSource source(Path file) {
        return FileSource.builder(file, format()).build();
    }

    /** Writes a line for each row, exactly once if the job keeps checkpoints. {@link FileSink#builder} takes options. */
    public static FileSink sink(Path file) {
        return FileSink.builder(file, format()).build();
    }
}
