package dev.tailrace.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import dev.tailrace.core.io.Sink;
import dev.tailrace.core.io.SinkContext;
import dev.tailrace.core.row.DecimalField;
import dev.tailrace.core.row.Field;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.Schema;
import dev.tailrace.core.row.StringField;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Writes an append-only stream as UTF-8 CSV with a header. Times are ISO 8601 in UTC, bytes are hexadecimal and NULL is
 * empty. A failed write fails the job.
 *
 * <p>Rows are passed on whenever no more are at hand. Writing allocates, so where garbage matters, give the sink a
 * thread of its own.
 *
 * <p>Delivery: <b>exactly once</b> to a file in a job with checkpoints. The number of the last row and the file's length
 * are kept beside it in {@code NAME.commit}; a restart cuts the file back to that length, and each checkpoint forces
 * both to disk. A file that someone else has changed, or that another such job is writing, is refused. To a stream,
 * delivery is <b>at least once</b>: after a crash it gets a header and the rows since the last checkpoint again. Without
 * checkpoints each run starts the file anew, and nothing is forced to disk.
 *
 * <p>Threading: an instance serves one job.
 */
public sealed class CsvSink implements Sink permits CsvFileSink {
    private static final String FORMULA_STARTS = "=+-@\t\r\n";

    private final Output output;
    private final char separator;
    private final boolean neutralisesFormulas;
    private final Set<String> fixedScale;
    private final NumberParser number = new NumberParser();
    private @Nullable OutputStream stream;
    private @Nullable CsvWriter writer;

    CsvSink(Builder builder) {
        output = builder.output;
        separator = builder.separator;
        neutralisesFormulas = builder.neutralisesFormulas;
        fixedScale = Set.copyOf(builder.fixedScale);
    }

    @Override
    public void check(Schema schema) {
        fixedScale.forEach(schema::decimalField);
    }

    @Override
    public void open(SinkContext context) throws IOException {
        explainingFailure(output::check);
    }

    @Override
    public void write(Row row, SinkContext context) throws IOException {
        List<String> cells = cells(row);
        explainingFailure(() -> started(row.schema()).writeRecord(cells));
    }

    @Override
    public void flush(SinkContext context) throws IOException {
        if (writer != null) {
            explainingFailure(writer::flush);
        }
    }

    @Override
    public void close(SinkContext context) throws IOException {
        explainingFailure(() -> {
            try {
                if (writer != null || context.finished()) {
                    started(context.schema()).flush();
                }
            } finally {
                if (stream != null && output.owned()) {
                    stream.close();
                }
            }
        });
    }

    /** Opening late means that a job which fails at its start has destroyed nothing. */
    private CsvWriter started(Schema schema) throws IOException {
        if (writer == null) {
            stream = output.open();
            writer = writerOn(stream);
            writer.writeRecord(header(schema));
        }
        return writer;
    }

    CsvWriter writerOn(OutputStream target) {
        return CsvWriter.builder()
                .fieldSeparator(separator)
                .lineDelimiter(LineDelimiter.LF)
                .build(target, UTF_8);
    }

    List<String> header(Schema schema) {
        return schema.names().stream().map(this::neutralised).toList();
    }

    List<String> cells(Row row) {
        return row.schema().fields().stream().map(field -> cell(row, field)).toList();
    }

    private String cell(Row row, Field field) {
        if (field instanceof DecimalField decimal && fixedScale.contains(field.name()) && !row.isNull(field)) {
            return row.getBigDecimal(decimal).toPlainString();
        }
        String text = CellText.of(row, field);
        return field instanceof StringField ? neutralised(text) : text;
    }

    /** A leading apostrophe makes a spreadsheet show a cell instead of running it. Some ignore leading spaces. */
    private String neutralised(String text) {
        int first = 0;
        while (first < text.length() && text.charAt(first) == ' ') {
            first++;
        }
        boolean formula = first < text.length() && FORMULA_STARTS.indexOf(text.charAt(first)) >= 0;
        return neutralisesFormulas && formula && !number.parse(text, '.') ? "'" + text : text;
    }

    void explainingFailure(Writing writing) throws IOException {
        try {
            writing.run();
        } catch (UncheckedIOException e) {
            throw cannotWrite(requireNonNull(e.getCause()));
        } catch (IOException e) {
            throw cannotWrite(e);
        }
    }

    private IOException cannotWrite(IOException cause) {
        return new IOException("Cannot write %s: %s".formatted(output.name(), cause.getMessage()), cause);
    }

    interface Writing {
        void run() throws IOException;
    }

    /** Collects options. */
    public static final class Builder {
        private final Output output;
        private final Set<String> fixedScale = new HashSet<>();
        private char separator = ',';
        private boolean neutralisesFormulas = true;
        private boolean replaces;

        Builder(Output output) {
            this.output = output;
        }

        /** A comma by default. */
        public Builder separator(char separator) {
            this.separator = Csv.checkSeparator(separator);
            return this;
        }

        /** Writes these decimal columns with every digit of their scale. Others lose their trailing zeros. */
        public Builder fixedScale(String... columns) {
            fixedScale.addAll(List.of(columns));
            return this;
        }

        /**
         * Writes text exactly as it is. By default, text that a spreadsheet would run as a formula, because it starts
         * with {@code = + - @} or a control character and is not a number, gets an apostrophe in front.
         */
        public Builder keepFormulas() {
            neutralisesFormulas = false;
            return this;
        }

        /**
         * Lets a job with checkpoints empty a file that is already there, as one without does. Give it on a first run
         * only. It has no effect once the job has a checkpoint with results in it.
         */
        public Builder replaceExisting() {
            replaces = true;
            return this;
        }

        /** Nothing is opened until a job has something to write, or one with checkpoints starts. */
        public CsvSink build() {
            return output instanceof Output.OfPath file
                    ? new CsvFileSink(this, file.path(), replaces)
                    : new CsvSink(this);
        }
    }
}
