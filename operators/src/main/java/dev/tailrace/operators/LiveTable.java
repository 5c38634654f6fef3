package dev.tailrace.operators;

import dev.tailrace.core.internal.plan.KeySelector;
import dev.tailrace.core.internal.plan.Shape;
import dev.tailrace.core.internal.plan.SinkMirror;
import dev.tailrace.core.internal.row.Rows;
import dev.tailrace.core.internal.words.Words;
import dev.tailrace.core.io.OutputMode;
import dev.tailrace.core.io.SinkContext;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.RowBuilder;
import dev.tailrace.core.row.Schema;
import dev.tailrace.operators.internal.shared.SharedTable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Puts an output's changes in a {@link SharedTable}. */
final class LiveTable implements TableSink, SinkMirror {
    /** The rows and their key, which are known from the first job on. */
    private record Columns(Schema schema, KeySelector key, Row writersKey) {}

    private final List<String> declaredKey;
    private final SharedTable table = new SharedTable();
    private final AtomicReference<@Nullable SinkContext> writer = new AtomicReference<>();
    private volatile @Nullable Columns columns;

    LiveTable(List<String> declaredKey) {
        this.declaredKey = declaredKey;
    }

    @Override
    public OutputMode mode() {
        return OutputMode.UPDATE;
    }

    @Override
    public List<String> keyOf(Shape stream) {
        List<String> own = stream.key();
        if (own == null && declaredKey.isEmpty()) {
            throw new IllegalArgumentException(
                    "The stream is append-only, so it has no key. Name the key's columns in Sinks.table(...).");
        }
        if (own != null && !declaredKey.isEmpty() && !own.equals(declaredKey)) {
            throw new IllegalArgumentException(
                    "The stream updates its rows by %s, not by %s. Use Sinks.table() with no key."
                            .formatted(own, declaredKey));
        }
        return own == null ? declaredKey : own;
    }

    @Override
    public void check(Schema schema) {
        KeySelector.of(schema, declaredKey);
    }

    @Override
    public void open(SinkContext context) {
        if (!writer.compareAndSet(null, context)) {
            throw new IllegalStateException("This table already serves an output. Give each its own Sinks.table().");
        }
        KeySelector key = KeySelector.of(context.schema(), context.updating() ? context.key() : declaredKey);
        Columns old = columns;
        if (old != null && !(old.schema().equals(context.schema()) && old.key().equals(key))) {
            throw new IllegalStateException("This table has held rows of another shape. Use a new Sinks.table().");
        }
        columns = new Columns(context.schema(), key, key.newKey());
        table.stageClear();
    }

    @Override
    public void write(Row row, SinkContext context) {
        Columns known = columns();
        known.key().select(row, known.writersKey());
        if (Rows.withdraws(row)) {
            table.stageRemove(known.writersKey());
        } else {
            table.stagePut(known.writersKey(), row);
        }
    }

    @Override
    public void endOfChange(SinkContext context) {
        table.publish();
    }

    @Override
    public void close(SinkContext context) {
        writer.compareAndSet(context, null);
    }

    @Override
    public Reader newReader() {
        return new KeyReader(table, columns());
    }

    @Override
    public @Nullable Row get(@Nullable Object... values) {
        Reader reader = newReader();
        RowBuilder key = reader.newKey();
        if (values.length != key.schema().fields().size()) {
            throw new IllegalArgumentException("The table's key is %s, but the values are %s. Give one for each column."
                    .formatted(key.schema().names(), Arrays.toString(values)));
        }
        key.schema().fields().forEach(field -> key.setObject(field, values[field.index()]));
        Row row = reader.get(key);
        return row == null ? null : row.copy();
    }

    @Override
    public List<Row> snapshot() {
        Columns known = columns();
        Row view = Rows.blank(known.schema());
        List<Row> rows = new ArrayList<>();
        table.snapshot(view, () -> rows.add(view.copy()));
        known.key().from().stream()
                .<Comparator<Row>>map(cell -> cell::compare)
                .reduce(Comparator::thenComparing)
                .ifPresent(rows::sort);
        return Collections.unmodifiableList(rows);
    }

    private Columns columns() {
        Columns known = columns;
        if (known == null) {
            throw new IllegalStateException("The table has no columns until its job starts. Start the job first.");
        }
        return known;
    }

    private static final class KeyReader implements Reader {
        private final SharedTable table;
        private final KeySelector canonical;
        private final Row canonicalKey;
        private final Row row;

        KeyReader(SharedTable table, Columns columns) {
            Schema key = columns.key().schema();
            this.table = table;
            canonical = KeySelector.of(key, key.names());
            canonicalKey = canonical.newKey();
            row = Rows.blank(columns.schema());
        }

        @Override
        public RowBuilder newKey() {
            return canonical.schema().newRow();
        }

        @Override
        public @Nullable Row get(RowBuilder key) {
            if (Words.readableAs(key) != Words.readableAs(canonicalKey)) {
                throw new IllegalArgumentException("The table's key is %s, not %s. Take a builder from newKey()."
                        .formatted(canonical.schema(), key.schema()));
            }
            Words.checkComplete(key);
            canonical.select(key, canonicalKey);
            return table.read(canonicalKey, row) ? row : null;
        }
    }
}
