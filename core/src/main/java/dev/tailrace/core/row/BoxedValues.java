package dev.tailrace.core.row;

import java.math.BigDecimal;
import java.time.Instant;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Column values as ordinary Java objects: the easy door, which may allocate. */
final class BoxedValues {
    private static final long NANOS_PER_SECOND = 1_000_000_000;

    private BoxedValues() {}

    static Object read(Row row, Field field) {
        return switch (field.type().kind()) {
            case BOOLEAN -> row.get((BooleanField) field);
            case INT32 -> row.get((Int32Field) field);
            case INT64 -> row.get((Int64Field) field);
            case FLOAT64 -> row.get((Float64Field) field);
            case DECIMAL -> row.getBigDecimal((DecimalField) field);
            case TIMESTAMP -> Instant.ofEpochSecond(0, row.get((TimestampField) field));
            case STRING -> row.getString((StringField) field);
            case BYTES -> row.getBytes((BytesField) field);
        };
    }

    static RowBuilder write(RowBuilder row, Field field, Object value) {
        if (field instanceof BooleanField to && value instanceof Boolean flag) {
            return row.set(to, flag);
        } else if (field instanceof Int32Field to && value instanceof Integer number) {
            return row.set(to, number);
        } else if (field instanceof Int64Field to && (value instanceof Long || value instanceof Integer)) {
            return row.set(to, ((Number) value).longValue());
        } else if (field instanceof Float64Field to && value instanceof Double number) {
            return row.set(to, number);
        } else if (field instanceof DecimalField to && value instanceof BigDecimal number) {
            return row.set(to, number);
        } else if (field instanceof DecimalField to && (value instanceof Long || value instanceof Integer)) {
            return row.set(to, ((Number) value).longValue(), 0);
        } else if (field instanceof TimestampField to && value instanceof Instant time) {
            return row.set(to, epochNanos(to, time));
        } else if (field instanceof TimestampField to && value instanceof Long nanos) {
            return row.set(to, nanos);
        } else if (field instanceof StringField to && value instanceof CharSequence text) {
            return row.set(to, text);
        } else if (field instanceof StringField to && value instanceof Enum<?> constant) {
            return row.set(to, constant.name());
        } else if (field instanceof BytesField to && value instanceof byte[] bytes) {
            return row.set(to, bytes);
        }
        throw new IllegalArgumentException("Column '%s' is %s and cannot be set from a %s. Convert the value first."
                .formatted(field.name(), field.type(), value.getClass().getSimpleName()));
    }

    static int hash(@Nullable Object value) {
        if (value instanceof Double number) {
            return Double.hashCode(number + 0.0); // The two zeros are equal.
        }
        return value instanceof byte[] bytes ? Arrays.hashCode(bytes) : Objects.hashCode(value);
    }

    static String format(@Nullable Object value) {
        if (value instanceof BigDecimal number) {
            return number.toPlainString();
        }
        return value instanceof byte[] bytes ? "0x" + HexFormat.of().formatHex(bytes) : String.valueOf(value);
    }

    private static long epochNanos(TimestampField field, Instant time) {
        // Borrowing a second before 1970 keeps the product in range down to the very first timestamp.
        long borrow = time.getEpochSecond() < 0 ? 1 : 0;
        try {
            return Math.addExact(
                    Math.multiplyExact(time.getEpochSecond() + borrow, NANOS_PER_SECOND),
                    time.getNano() - borrow * NANOS_PER_SECOND);
        } catch (ArithmeticException e) {
            throw new IllegalArgumentException(
                    "Column '%s' cannot hold %s: timestamps run from 1677 to 2262.".formatted(field.name(), time), e);
        }
    }
}
