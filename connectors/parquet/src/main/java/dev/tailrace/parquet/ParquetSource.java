package dev.tailrace.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.tailrace.core.io.Source;
import dev.tailrace.core.io.SourceContext;
import dev.tailrace.core.row.Int64Field;
import dev.tailrace.core.row.RowBuilder;
import dev.tailrace.core.row.Schema;
import java.io.IOException;
import java.math.RoundingMode;
import java.nio.file.Path;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * Reads a Parquet file into the rows of an input. A row with a value that does not fit its field is {@linkplain
 * SourceContext#reject rejected}; a damaged file fails the job.
 *
 * <p>Delivery: each row enters a job with checkpoints <b>exactly once</b>. After a restart the source goes straight to
 * its row group. It refuses to go on in a file whose size or footer has changed.
 *
 * <p>Threading: an instance serves one job. Any thread may call {@link #fractionRead()}.
 */
public final class ParquetSource implements Source {
    private static final int ROWS_PER_POLL = 256;
    private static final Schema POSITION =
            Schema.builder().int64("rows").int64("file").build();
    private static final Int64Field ROWS = POSITION.int64Field("rows");
    private static final Int64Field FILE = POSITION.int64Field("file");

    private final ReadOptions options;
    private @Nullable RowBuilder position;
    private @Nullable ParquetFile file;
    private @Nullable RowReader reader;
    private volatile double fractionRead;

    private ParquetSource(ReadOptions options) {
        this.options = options;
    }

    /** The share of the file's rows that have been read, from 0 to 1. For showing progress. */
    public double fractionRead() {
        return fractionRead;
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
                    "The source of %s has already served a job. Make a new one for each.".formatted(options.file()));
        }
        position = context.position(POSITION);
        // An option for a field that does not exist is a mistake, and this names the fields that do.
        Stream.of(options.columns().keySet(), options.aliases().keySet(), options.optional())
                .flatMap(Set::stream)
                .forEach(context.schema()::field);
        file = new ParquetFile(options.file());
        if (position.get(FILE) != 0 && position.get(FILE) != file.fingerprint()) {
            throw new IOException("%s has changed since the job began to read it. Restore the file, or start afresh."
                    .formatted(options.file()));
        }
        reader = new RowReader(file, context.schema(), options);
        position.set(FILE, file.fingerprint());
        try {
            reader.skip(position.get(ROWS));
        } catch (IOException | RuntimeException e) {
            throw ParquetFile.cannotRead(options.file(), e);
        }
    }

    @Override
    public Progress poll(SourceContext context) throws IOException {
        RowBuilder at = requireNonNull(position);
        long total = requireNonNull(file).rows();
        long end = Math.min(total, at.get(ROWS) + ROWS_PER_POLL);
        for (long index = at.get(ROWS); index < end; index++) {
            RowBuilder row = context.newRow();
            RowReader.Rejection rejection = read(row);
            if (rejection == null) {
                context.emit(row);
            } else {
                context.reject(
                        "%s, row %d, column %s".formatted(options.file(), index + 1, rejection.column()),
                        rejection.reason(),
                        rejection.stored().getBytes(UTF_8));
            }
        }
        at.set(ROWS, end);
        fractionRead = total == 0 ? 1 : (double) end / total;
        if (end < total) {
            return Progress.EMITTED;
        }
        long rounded = requireNonNull(reader).rounded();
        if (rounded > 0) {
            options.notices().accept("Rounded %d of the values in %s.".formatted(rounded, options.file()));
        }
        return Progress.ENDED;
    }

    @Override
    public void close() throws IOException {
        if (file != null) {
            file.close();
        }
    }

    private RowReader.@Nullable Rejection read(RowBuilder row) throws IOException {
        try {
            return requireNonNull(reader).read(row);
        } catch (IOException | RuntimeException e) {
            throw ParquetFile.cannotRead(options.file(), e);
        }
    }

    /**
     * Collects options. Names match whatever their case, spaces, hyphens and underscores; an exact match comes first.
     *
     * <p>One thread at a time.
     */
    public static final class Builder {
        private final Path file;
        private final Map<String, String> columns = new HashMap<>();
        private final Map<String, List<String>> aliases = new HashMap<>();
        private final Set<String> optional = new HashSet<>();
        private final Map<String, String> columnOptionNames = new HashMap<>();
        private @Nullable TimeUnit timeUnit;
        private ZoneId zone = ZoneOffset.UTC;
        private RoundingMode rounding = RoundingMode.UNNECESSARY;
        private Consumer<String> notices =
                notice -> LoggerFactory.getLogger(ParquetSource.class).warn("{}", notice);

        Builder(Path file) {
            this.file = file;
        }

        /** Reads a field from this column: a name, or a number from 1. */
        public Builder column(String field, String column) {
            columns.put(requireNonNull(field), requireNonNull(column));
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

        /** What times that are stored as plain integers count. Without it they are refused. */
        public Builder timeUnit(TimeUnit unit) {
            timeUnit = requireNonNull(unit);
            return this;
        }

        /** The zone of dates, and of timestamps that the file marks as local: UTC by default, and never the host's. */
        public Builder zone(ZoneId zone) {
            this.zone = requireNonNull(zone);
            return this;
        }

        /**
         * Rounds numbers that have more digits than their decimal field, where by default they are bad records. Times
         * that are too fine are rounded down. A notice gives the count.
         */
        public Builder rounding(RoundingMode mode) {
            rounding = requireNonNull(mode);
            return this;
        }

        /** Takes the sentences about what was left empty or rounded, which by default are logged as warnings. */
        public Builder notices(Consumer<String> listener) {
            notices = requireNonNull(listener);
            return this;
        }

        /** What messages call the option that chooses this field's column. */
        public Builder columnOptionName(String field, String name) {
            columnOptionNames.put(requireNonNull(field), requireNonNull(name));
            return this;
        }

        /** Nothing is opened until a job starts. */
        public ParquetSource build() {
            return new ParquetSource(new ReadOptions(
                    file,
                    Map.copyOf(columns),
                    Map.copyOf(aliases),
                    Set.copyOf(optional),
                    Map.copyOf(columnOptionNames),
                    timeUnit,
                    zone,
                    rounding,
                    notices));
        }
    }
}
