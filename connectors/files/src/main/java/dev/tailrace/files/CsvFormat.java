package dev.tailrace.files;

import dev.tailrace.core.io.Format;
import dev.tailrace.core.row.DataType;
import dev.tailrace.core.row.Field;
import dev.tailrace.core.row.RowBuilder;
import dev.tailrace.core.row.Schema;
import java.math.RoundingMode;
import java.nio.ByteBuffer;
import java.time.ZoneId;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/**
 * One CSV record to a message, in UTF-8 and of up to 16 MiB, with no header. Cells are in the schema's order, unless
 * {@link Builder#header} gives another. Values are read and written as in a CSV file.
 *
 * <p>Threading: may be shared between threads.
 */
public final class CsvFormat implements Format {
    private final char separator;
    private final List<String> header;
    private final boolean neutralisesFormulas;
    private final Spelling spelling;
    private final LongAdder rounded = new LongAdder();

    private CsvFormat(Builder builder) {
        separator = builder.separator;
        header = builder.header;
        neutralisesFormulas = builder.neutralisesFormulas;
        spelling = builder.spelling;
    }

    /** How many values this instance's decoders have rounded. It is not kept in checkpoints. */
    public long rounded() {
        return rounded.sum();
    }

    @Override
    public Decoder decoder(Schema schema) {
        return new CsvDecoder(schema, cellsOf(schema), separator, spelling, new Tally(new LongAdder(), rounded));
    }

    @Override
    public Encoder encoder(Schema schema) {

        @Nullable Field[] given = cellsOf(schema);
        Schema.Builder cells = Schema.builder();
        for (int i = 0; i < given.length; i++) {
            Field field = given[i];
            cells.column("cell" + i, field == null ? DataType.STRING.nullable() : field.type());
        }
        RowBuilder arranged = cells.build().newRow();
        Field[] written = arranged.schema().fields().toArray(Field[]::new);
        Encoder line = new CsvLine.Style(separator, neutralisesFormulas, Set.of()).encoder(arranged.schema());
        return row -> {
            arranged.clear();
            for (int i = 0; i < given.length; i++) {
                Field field = given[i];
                if (field == null) {
                    arranged.setNull(written[i]);
                } else {
                    arranged.set(written[i], row, field);
                }
            }
            ByteBuffer record = line.encode(arranged);
            // A reader of lines would pass over an empty one.
            return record.hasRemaining() ? record : ByteBuffer.wrap(new byte[] {'"', '"'});
        };
    }

    /** The field of each cell, or null where it has none. */
    private @Nullable Field[] cellsOf(Schema schema) {
        Header names = new Header(header.isEmpty() ? schema.names() : header);
        @Nullable Field[] cells = new Field[names.names().size()];
        for (Field field : schema.fields()) {
            List<Integer> found = names.find(field.name());
            if (found.size() != 1 || cells[found.get(0)] != null) {
                throw new IllegalArgumentException(
                        "Column '%s' needs exactly one cell of its own in the header, which has: %s. Correct header(...)."
                                .formatted(field.name(), names.listing()));
            }
            cells[found.get(0)] = field;
        }
        return cells;
    }

    /** Collects options. One thread at a time. */
    public static final class Builder {
        private char separator = ',';
        private List<String> header = List.of();
        private boolean neutralisesFormulas = true;
        private Spelling spelling = Spelling.DEFAULT;

        Builder() {}

        /** A comma by default. */
        public Builder separator(char separator) {
            this.separator = Csv.checkSeparator(separator);
            return this;
        }

        /** Names every cell of a record. Those that the schema lacks are passed over, and written empty. */
        public Builder header(String... names) {
            header = List.of(names);
            return this;
        }

        /** Writes text exactly as it is. By default, text that a spreadsheet would run gets an apostrophe in front. */
        public Builder keepFormulas() {
            neutralisesFormulas = false;
            return this;
        }

        /** The zone of written times that name none: UTC by default, and never the host's. */
        public Builder zone(ZoneId zone) {
            spelling = spelling.withZone(zone);
            return this;
        }

        /** What times that are plain numbers count. Without it, they must land after 1979 in some unit. */
        public Builder timeUnit(TimeUnit unit) {
            spelling = spelling.withTimeUnit(unit);
            return this;
        }

        /** Without it, a date such as 01/02/2024 is refused. */
        public Builder dateOrder(DateOrder order) {
            spelling = spelling.withDateOrder(order);
            return this;
        }

        /** The mark in numbers that are read from text. Without it, that is a point, and 1,234 is refused. */
        public Builder decimalMark(char mark) {
            spelling = spelling.withDecimalMark(mark);
            return this;
        }

        /** Rounds decimals that have more digits than their column, where by default they are refused. Times are rounded down. */
        public Builder rounding(RoundingMode mode) {
            spelling = spelling.withRounding(mode);
            return this;
        }

        public CsvFormat build() {
            return new CsvFormat(this);
        }
    }
}
