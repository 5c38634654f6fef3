package dev.tailrace.files;

import static java.util.Objects.requireNonNull;

import dev.tailrace.core.io.Format;
import dev.tailrace.core.io.Source;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** What a growing file, the files of a directory or a socket hold. Immutable. */
public final class Content {
    private final Function<Input, Source> readers;
    private final UnaryOperator<byte[]> censor;

    private Content(Function<Input, Source> readers, UnaryOperator<byte[]> censor) {
        this.readers = readers;
        this.censor = censor;
    }

    /** CSV, read as {@link CsvSource} does. Each file or connection has its own header and conventions. */
    public static Content csv() {
        return csv(options -> {});
    }

    /** CSV with options. The function is called for each file or connection, and once more at the start. */
    public static Content csv(Consumer<CsvSource.Builder> options) {
        requireNonNull(options);
        return new Content(
                input -> {
                    CsvSource.Builder builder = new CsvSource.Builder(input);
                    options.accept(builder);
                    return builder.build();
                },
                UnaryOperator.identity());
    }

    /**
     * One message on each line, which ends in LF, CRLF or CR. Blank lines are passed over, and one that is longer than the
     * job's {@code maxRowBytes} is a bad record.
     */
    public static Content lines(Format format) {
        requireNonNull(format);
        return new Content(input -> FileSource.ofPart(input, format), format::withoutSecrets);
    }

    Source reader(Input input) {
        return readers.apply(input);
    }

    byte[] withoutSecrets(byte[] rejected) {
        return censor.apply(rejected);
    }
}
