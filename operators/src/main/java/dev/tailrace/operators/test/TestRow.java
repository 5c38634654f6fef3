package dev.tailrace.operators.test;

import static java.util.Objects.requireNonNull;

import dev.tailrace.core.internal.row.Rows;
import dev.tailrace.core.internal.words.Words;
import dev.tailrace.core.row.ChangeKind;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.RowBuilder;
import dev.tailrace.core.row.Schema;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A row for a {@link TestJob}, with its change kind. Give its values in column order, or one record.
 *
 * <p>A value is what {@link RowBuilder#setObject} takes. A decimal may also be a string or a {@code double}, and a
 * timestamp or a float64 an {@code int}.
 *
 * <p>It never changes, but does not copy a value that can, such as a {@code byte[]}.
 */
public final class TestRow {
    private final ChangeKind kind;
    private final @Nullable Object[] values;

    private TestRow(ChangeKind kind, @Nullable Object[] values) {
        this.kind = kind;
        this.values = values.clone();
    }

    /** An insert, as every row of an append-only stream is. */
    public static TestRow row(@Nullable Object... values) {
        return new TestRow(ChangeKind.INSERT, values);
    }

    /** The old value of an updated row. */
    public static TestRow updateBefore(@Nullable Object... values) {
        return new TestRow(ChangeKind.UPDATE_BEFORE, values);
    }

    /** The new value of an updated row. */
    public static TestRow updateAfter(@Nullable Object... values) {
        return new TestRow(ChangeKind.UPDATE_AFTER, values);
    }

    /** A row that is withdrawn. */
    public static TestRow delete(@Nullable Object... values) {
        return new TestRow(ChangeKind.DELETE, values);
    }

    public static TestRow of(ChangeKind kind, @Nullable Object... values) {
        return new TestRow(requireNonNull(kind), values);
    }

    @Override
    public String toString() {
        return kind + " " + Arrays.toString(values);
    }

    @Nullable
    Object[] values() {
        return values;
    }

    Row toRow(Schema schema) {
        RowBuilder row = WrittenRows.fill(schema, values);
        Words.setKindCode(
                row,
                switch (kind) {
                    case INSERT -> Rows.INSERT;
                    case UPDATE_BEFORE -> Rows.UPDATE_BEFORE;
                    case UPDATE_AFTER -> Rows.UPDATE_AFTER;
                    case DELETE -> Rows.DELETE;
                });
        return row.copy();
    }
}
