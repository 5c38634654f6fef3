package dev.tailrace.operators.test;

import dev.tailrace.core.row.ChangeKind;
import dev.tailrace.core.row.DecimalField;
import dev.tailrace.core.row.Field;
import dev.tailrace.core.row.Float64Field;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.RowBuilder;
import dev.tailrace.core.row.Schema;
import dev.tailrace.core.row.TimestampField;
import java.math.BigDecimal;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Makes rows of what a test writes down. */
final class WrittenRows {
    private WrittenRows() {}

    static Row expected(Schema schema, @Nullable Object given) {
        if (given instanceof TestRow row) {
            return row.toRow(schema);
        }
        if (given instanceof Record || given instanceof Row) {
            return given instanceof Row row && row.schema().equals(schema)
                    ? row
                    : TestRow.of(given instanceof Row row ? row.kind() : ChangeKind.INSERT, given)
                            .toRow(schema);
        }
        throw new IllegalArgumentException(
                "%s is not a row. Give a record, a Row, or its values inside TestRow.row(...).".formatted(given));
    }

    /** From one record or one row, matched to the columns by name, or else from values in column order. */
    static RowBuilder fill(Schema schema, @Nullable Object[] values) {
        if (values.length == 1 && values[0] instanceof TestRow given) {
            return fill(schema, given.values());
        }
        RowBuilder row = schema.newRow();
        if (values.length == 1 && values[0] instanceof Record value) {
            write(value.getClass(), value, row);
        } else if (values.length == 1 && values[0] instanceof Row source) {
            schema.fields().forEach(field -> row.setObject(field, source.getObject(field.name())));
        } else if (values.length == schema.fields().size()) {
            schema.fields().forEach(field -> row.setObject(field, widen(field, values[field.index()])));
        } else {
            throw new IllegalArgumentException("The values are %s, but the columns are %s. Give one for each."
                    .formatted(Arrays.toString(values), schema.names()));
        }
        return row;
    }

    private static <R extends Record> void write(Class<R> type, Record value, RowBuilder row) {
        row.schema().writer(type).accept(type.cast(value), row);
    }

    private static @Nullable Object widen(Field field, @Nullable Object value) {
        if (field instanceof DecimalField && (value instanceof String || value instanceof Double)) {
            try {
                return new BigDecimal(value.toString());
            } catch (NumberFormatException e) {
                throw new IllegalArgumentException(
                        "Column '%s' is a decimal, and '%s' is not one.".formatted(field.name(), value), e);
            }
        }
        if (field instanceof TimestampField && value instanceof Integer nanos) {
            return nanos.longValue();
        }
        if (field instanceof Float64Field && value instanceof Integer number) {
            return number.doubleValue();
        }
        return value;
    }
}
