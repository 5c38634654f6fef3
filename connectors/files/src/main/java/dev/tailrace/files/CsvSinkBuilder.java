package dev.tailrace.files;

import static java.util.Objects.requireNonNull;

import dev.tailrace.core.io.OutputMode;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Collects the options of a {@link FileSink} that writes UTF-8 CSV with a header. Times are ISO 8601 in UTC, bytes are
 * hexadecimal and NULL is empty. A row allocates nothing, unless it has a decimal of more than 18 digits.
 *
 * <p>One thread at a time.
 */
public final class CsvSinkBuilder {
    private final SinkOptions options;
    private final Set<String> fixedScale = new HashSet<>();
    private char separator = ',';
    private boolean neutralisesFormulas = true;

    CsvSinkBuilder(Output output) {
        options = new SinkOptions(output);
    }

    /** A comma by default. */
    public CsvSinkBuilder separator(char separator) {
        this.separator = Csv.checkSeparator(separator);
        return this;
    }

    /** Writes these decimal columns with every digit of their scale. Others lose their trailing zeros. */
    public CsvSinkBuilder fixedScale(String... columns) {
        fixedScale.addAll(List.of(columns));
        return this;
    }

    /**
     * Writes text exactly as it is. By default, text that a spreadsheet would run as a formula, because it starts
     * with {@code = + - @} or a control character and is not a number, gets an apostrophe in front.
     */
    public CsvSinkBuilder keepFormulas() {
        neutralisesFormulas = false;
        return this;
    }

    /** See {@link FileSink.Builder#gzip}. */
    public CsvSinkBuilder gzip() {
        options.gzip = true;
        return this;
    }

    /** See {@link FileSink.Builder#changeColumn(String)}. */
    public CsvSinkBuilder changeColumn(String name) {
        return changeColumn(name, OutputMode.RETRACT);
    }

    /** See {@link FileSink.Builder#changeColumn(String, OutputMode)}. */
    public CsvSinkBuilder changeColumn(String name, OutputMode mode) {
        options.changes(name, mode);
        return this;
    }

    /** See {@link FileSink.Builder#replaceExisting}. */
    public CsvSinkBuilder replaceExisting() {
        options.replaces = true;
        return this;
    }

    /** See {@link FileSink.Builder#rolling}. Each file has the header. */
    public CsvSinkBuilder rolling(Rollover rule) {
        options.rolling = requireNonNull(rule);
        return this;
    }

    /** Nothing is opened until a job has something to write, or one with checkpoints starts. */
    public FileSink build() {
        return FileSink.of(options.plan(new CsvLine.Style(separator, neutralisesFormulas, Set.copyOf(fixedScale))));
    }
}
