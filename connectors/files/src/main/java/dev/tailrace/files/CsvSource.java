package dev.tailrace.files;

import static java.util.Objects.requireNonNull;

import dev.tailrace.core.io.Source;
import dev.tailrace.core.io.SourceContext;
import dev.tailrace.core.row.RowBuilder;
import dev.tailrace.core.row.Schema;
import dev.tailrace.files.RecordFramer.Step;
import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.RoundingMode;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * Reads a CSV file or stream into the rows of an input, by the rules in {@code docs/csv.md}.
 *
 * <p>A record that cannot become a row is {@linkplain SourceContext#reject rejected} with its line, column and value.
 * Where the file can be read in more than one way, a {@link CsvOptionException} fails the job.
 *
 * <p>Delivery: each record enters a job with checkpoints <b>exactly once</b>, as long as the file is unchanged, or the
 * stream gives the same bytes from its start. After a restart the source seeks to its last record; gzip, a stream and
 * text that is converted to UTF-8 are read up to there, but not parsed. It notices only a change that moves that record.
 *
 * <p>Threading: an instance serves one job. Any thread may call {@link #bytesRead()}.
 */
public final class CsvSource implements Source {
    /** The options that a message may tell its reader to give. More may be added. */
    public enum Option {
        SEPARATOR,
        CHARSET,
        DECIMAL_MARK,
        DATE_ORDER,
        TIME_UNIT,
        ZONE,
        MAX_ROW_BYTES
    }

    private static final int RECORDS_PER_POLL = 256;

    private final ReadOptions options;
    private final AtomicLong bytesRead = new AtomicLong();
    private List<WantedColumn> wanted = List.of();
    private boolean regularFile;
    private final @Nullable Pace pace;
    private @Nullable Bookmark position;
    private @Nullable Table table;
    private @Nullable RowReader rows;
    private long consumed;

    private CsvSource(ReadOptions options, @Nullable Pace pace) {
        this.pace = pace;
        this.options = options;
    }

    /** How much of the file has been read, in its own bytes, compressed or not. For showing progress. */
    public long bytesRead() {
        return bytesRead.get();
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
    public void open(SourceContext context) throws IOException {
        if (position != null) {
            throw new IllegalStateException(
                    "The source of %s has already served a job. Make a new one for each.".formatted(file()));
        }
        position = new Bookmark(context);
        wanted = WantedColumn.of(context.schema(), options);
        regularFile = options.input().isRegularFile();
        // A pipe may be silent for long, and starting a job should not wait for it.
        if (regularFile) {
            explainingFailure(() -> start(context));
        }
    }

    @Override
    public Progress poll(SourceContext context) throws IOException {
        return explainingFailure(() -> read(context, rows != null ? rows : start(context)));
    }

    @Override
    public void close() throws IOException {
        if (table != null) {
            table.close();
        } else if (options.input() instanceof Input.OfStream unread) {
            unread.stream().close();
        }
    }

    private RowReader start(SourceContext context) throws IOException {
        int limit = context.maxRowBytes();
        table = Table.open(wanted, options, limit, bytesRead);
        FileEvidence.Reopener again = regularFile ? () -> Table.open(wanted, options, limit, new AtomicLong()) : null;
        RowReader reader = new RowReader(table, new FileEvidence(table, again), options, limit);
        rows = reader;
        noteLayout(table.layout());
        Bookmark from = requireNonNull(position);
        consumed = from.row.get(from.records);
        if (consumed > 0) {
            RecordReader records = table.records();
            long line = from.row.get(from.line);
            if (!records.resumeAt(from.row.get(from.offset), line) || records.length() != from.row.get(from.length)) {
                throw new IOException(
                        "it no longer has the record on line %d, the last of the %d that were read from it before. Restore the file."
                                .formatted(line, consumed));
            }
            reader.restore(from);
        }
        return reader;
    }

    private Progress read(SourceContext context, RowReader reader) throws IOException {
        RecordReader records = requireNonNull(table).records();
        Bookmark at = requireNonNull(position);
        long due = pace == null ? RECORDS_PER_POLL : Math.min(RECORDS_PER_POLL, pace.due());
        if (due == 0) {
            return Progress.NOTHING;
        }
        long before = consumed;
        Step step = Step.RECORD;
        for (int i = 0; i < due && step == Step.RECORD; i++) {
            // Rows in hand go out before any wait, so that a live feed is never held back.
            step = records.next(i == 0);
            if (step == Step.RECORD) {
                RowBuilder row = context.newRow();
                RowReader.Rejection rejection = reader.read(row);
                if (rejection == null) {
                    context.emit(row);
                } else {
                    context.reject(rejection.where(), rejection.reason(), records.bytes());
                }
                consumed++;
                at.row
                        .set(at.offset, records.offset())
                        .set(at.line, records.line())
                        .set(at.length, records.length());
            }
        }
        at.row.set(at.records, consumed);
        reader.save(at);
        if (pace != null) {
            pace.took((int) (consumed - before));
        }
        if (step != Step.END) {
            return Progress.EMITTED;
        }
        reader.roundings().ifPresent(options.notices());
        if (consumed == 0) {
            options.notices().accept(file() + " has no rows.");
        }
        return Progress.ENDED;
    }

    private void noteLayout(Layout layout) {
        int titles = layout.titleLines();
        if (titles > 0) {
            options.notices()
                    .accept("Passed over %d %s above the table in %s."
                            .formatted(titles, titles == 1 ? "line" : "lines", file()));
        }
        for (Binding binding : layout.bindings()) {
            if (binding.cell() == Binding.NONE) {
                options.notices()
                        .accept("%s has no '%s' column, so that is left empty. If it has one, name it with %s."
                                .formatted(
                                        file(),
                                        binding.field().name(),
                                        options.messages().columnOption(binding.field())));
            }
        }
    }

    private <T> T explainingFailure(Reading<T> reading) throws IOException {
        try {
            return reading.run();
        } catch (UncheckedIOException e) {
            throw cannotRead(requireNonNull(e.getCause()));
        } catch (IOException e) {
            throw cannotRead(e);
        }
    }

    private IOException cannotRead(IOException cause) {
        String reason = cause.getMessage();
        if (cause instanceof EOFException || cause instanceof ZipException) {
            reason = "its gzip data is cut short or damaged. Fetch the file again.";
        } else if (cause instanceof CharacterCodingException) {
            reason = "it has bytes that are not valid in its encoding. Check "
                    + options.messages().name(Option.CHARSET) + ".";
        }
        return new IOException("Cannot read %s: %s".formatted(file(), reason != null ? reason : cause), cause);
    }

    private String file() {
        return options.input().name();
    }

    private interface Reading<T> {
        T run() throws IOException;
    }

    /**
     * Collects options. By default each field is read from the column of its name, and the file shows the rest.
     *
     * <p>One thread at a time.
     */
    public static final class Builder {
        private final Input input;
        private final Map<String, String> columns = new HashMap<>();
        private final Map<String, List<String>> aliases = new HashMap<>();
        private final Set<String> optional = new HashSet<>();
        private final Map<Option, String> optionNames = new HashMap<>();
        private final Map<String, String> columnOptionNames = new HashMap<>();
        private List<Character> separators = List.of(',', ';', '\t', '|');
        private int skipLines;
        private long rowsPerSecond;
        private @Nullable Charset charset;
        private Spelling spelling = Spelling.DEFAULT;
        private Consumer<String> notices =
                notice -> LoggerFactory.getLogger(CsvSource.class).warn("{}", notice);

        Builder(Input input) {
            this.input = input;
        }

        /**
         * Reads a field from this column: a name in the header, or a number from 1. For a timestamp, {@code A+B} joins
         * a column of dates to a column of times. A file with no header needs a number for every field.
         */
        public Builder column(String field, String column) {
            columns.put(requireNonNull(field), column.strip());
            return this;
        }

        /** Other names that a field's column may have. They count if its own is absent, and only one may be there. */
        public Builder aliases(String field, String... names) {
            aliases.put(requireNonNull(field), List.of(names));
            return this;
        }

        /** Lets the file lack the column of a nullable field, unless {@link #column} names it. It is then NULL. */
        public Builder optional(String field) {
            optional.add(requireNonNull(field));
            return this;
        }

        /** By default it is whichever of comma, semicolon, tab and bar gives the wanted columns. */
        public Builder separator(char separator) {
            separators = List.of(Csv.checkSeparator(separator));
            return this;
        }

        /** Ignores this many lines at the top. Titles and headers need this only where they look like data. */
        public Builder skipLines(int count) {
            if (count < 0) {
                throw new IllegalArgumentException("Cannot skip %d lines. Give zero or more.".formatted(count));
            }
            skipLines = count;
            return this;
        }

        /** The encoding of a file that has no byte-order mark. UTF-8, UTF-16 and Windows-1252 need none. */
        public Builder charset(Charset charset) {
            this.charset = requireNonNull(charset);
            return this;
        }

        /** A point or a comma. The other may then separate thousands. */
        public Builder decimalMark(char mark) {
            spelling = spelling.withDecimalMark(mark);
            return this;
        }

        /** How to read a date such as 01/02/2024, where the file does not show it. */
        public Builder dateOrder(DateOrder order) {
            spelling = spelling.withDateOrder(order);
            return this;
        }

        /** What times that are plain numbers count. Without it, they must land after 1979 in some unit. */
        public Builder timeUnit(TimeUnit unit) {
            spelling = spelling.withTimeUnit(unit);
            return this;
        }

        /** The zone of written times that name none: UTC by default, and never the host's. */
        public Builder zone(ZoneId zone) {
            spelling = spelling.withZone(zone);
            return this;
        }

        /**
         * Rounds decimals that have more digits than their field, where by default they are bad records. Times that are
         * too fine are rounded down. A notice gives the count and the first case.
         */
        public Builder rounding(RoundingMode mode) {
            spelling = spelling.withRounding(mode);
            return this;
        }

        /** Reads no faster than this, bad records included. Those before a resumed position take no time. */
        public Builder rowsPerSecond(long rate) {
            if (rate < 1) {
                throw new IllegalArgumentException("The rate is %d rows a second. Give 1 or more.".formatted(rate));
            }
            rowsPerSecond = rate;
            return this;
        }

        /**
         * Takes the sentences about what was passed over, assumed or rounded, which by default are logged as warnings.
         * It is called on whichever thread runs the source.
         */
        public Builder notices(Consumer<String> listener) {
            notices = requireNonNull(listener);
            return this;
        }

        /** What messages call an option, for a program that offers it under a name of its own. */
        public Builder optionName(Option option, String name) {
            optionNames.put(requireNonNull(option), requireNonNull(name));
            return this;
        }

        /** What messages call the option that chooses this field's column. */
        public Builder columnOptionName(String field, String name) {
            columnOptionNames.put(requireNonNull(field), requireNonNull(name));
            return this;
        }

        /** As {@link Csv#inferSchema}, with the separator, skipped lines, encoding, decimal mark and date order given here. */
        public Schema inferSchema() throws IOException {
            return CsvInference.of(build().options);
        }

        /** Nothing is opened until a job starts. */
        public CsvSource build() {
            return new CsvSource(
                    new ReadOptions(
                            input,
                            Map.copyOf(columns),
                            Map.copyOf(aliases),
                            Set.copyOf(optional),
                            separators,
                            skipLines,
                            charset,
                            spelling.decimalMark(),
                            spelling.dateOrder(),
                            spelling.timeUnit(),
                            spelling.zone(),
                            spelling.rounding(),
                            notices,
                            new Messages(input.name(), Map.copyOf(optionNames), Map.copyOf(columnOptionNames))),
                    rowsPerSecond == 0 ? null : new Pace(rowsPerSecond));
        }
    }
}
