package dev.tailrace.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tailrace.core.io.MalformedException;
import dev.tailrace.core.row.BooleanField;
import dev.tailrace.core.row.BytesField;
import dev.tailrace.core.row.DataType;
import dev.tailrace.core.row.Field;
import dev.tailrace.core.row.RowBuilder;
import dev.tailrace.core.row.StringField;
import dev.tailrace.core.row.TimestampField;
import dev.tailrace.parquet.FileColumn.Meaning;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.time.ZoneOffset;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/** How the values of one column get into one field. A pair that cannot work is refused before any row is read. */
final class Conversion {
    private static final long DAY = TimeUnit.DAYS.toNanos(1);
    private static final long JULIAN_1970 = 2_440_588;

    private interface Copy {
        void copy(ColumnReader from, RowBuilder to) throws MalformedException;
    }

    private final FileColumn column;
    private final Field field;
    private final Copy copy;
    private final CharsetDecoder utf8 = UTF_8.newDecoder();
    private CharBuffer text = CharBuffer.allocate(64);
    private LongSupplier rounded = () -> 0;

    Conversion(FileColumn column, Field field, ReadOptions options) {
        this.column = column;
        this.field = field;
        DataType stored = column.type();
        Copy found = stored == null ? null : choose(options);
        if (found == null) {
            boolean needsUnit = field instanceof TimestampField && column.meaning() == Meaning.INTEGER;
            throw new IllegalArgumentException("Column '%s' of %s is %s, which cannot be read as the %s '%s'. %s"
                    .formatted(
                            ReadOptions.printable(column.name()),
                            options.file(),
                            stored == null ? "nested or of an unsupported type" : stored.notNull(),
                            field.type().notNull(),
                            field.name(),
                            needsUnit
                                    ? "Say what it counts by giving a time unit."
                                    : "Choose another column or another type."));
        }
        copy = found;
    }

    FileColumn column() {
        return column;
    }

    long rounded() {
        return rounded.getAsLong();
    }

    void apply(ColumnCursor cursor, RowBuilder row) throws MalformedException {
        if (!cursor.isNull()) {
            copy.copy(cursor.value(), row);
        } else if (field.type().isNullable()) {
            row.setNull(field);
        } else {
            throw new MalformedException("it is NULL. Declare '%s' nullable.".formatted(field.name()));
        }
    }

    private @Nullable Copy choose(ReadOptions options) {
        Meaning meaning = column.meaning();
        boolean binary = meaning == Meaning.STRING || meaning == Meaning.BYTES;
        if (field instanceof BooleanField flag) {
            return meaning == Meaning.BOOLEAN ? (from, to) -> to.set(flag, from.getBoolean()) : null;
        }
        if (field instanceof BytesField bytes) {
            return binary || meaning == Meaning.UUID
                    ? (from, to) -> to.set(bytes, from.getBinary().getBytes())
                    : null;
        }
        if (field instanceof StringField string) {
            if (meaning == Meaning.UUID) {
                return (from, to) ->
                        to.set(string, ColumnCursor.uuid(from.getBinary()).toString());
            }
            return binary ? (from, to) -> to.set(string, decode(from.getBinary().toByteBuffer())) : null;
        }
        return field instanceof TimestampField time ? times(time, options) : numbers(options);
    }

    private @Nullable Copy numbers(ReadOptions options) {
        NumberSetter setter = new NumberSetter(field, options.rounding());
        rounded = setter::rounded;
        int scale = column.scale();
        return switch (column.meaning()) {
            case INTEGER, DECIMAL ->
                switch (column.physical()) {
                    case INT32 -> (from, to) -> setter.set(to, from.getInteger(), scale);
                    case INT64 -> (from, to) -> setter.set(to, from.getLong(), scale);
                    default ->
                        (from, to) -> setter.set(
                                to,
                                new BigDecimal(new BigInteger(from.getBinary().getBytes()), scale));
                };
            case UNSIGNED ->
                column.physical() == Type.INT32
                        ? (from, to) -> setter.set(to, Integer.toUnsignedLong(from.getInteger()), 0)
                        : (from, to) -> setUnsigned(setter, to, from.getLong());
            case FLOAT ->
                column.physical() == Type.FLOAT
                        ? (from, to) -> setter.setFloating(to, from.getFloat(), true)
                        : (from, to) -> setter.setFloating(to, from.getDouble(), false);
            default -> null;
        };
    }

    private static void setUnsigned(NumberSetter setter, RowBuilder row, long value) throws MalformedException {
        if (value >= 0) {
            setter.set(row, value, 0);
        } else {
            setter.set(row, new BigDecimal(Long.toUnsignedString(value)));
        }
    }

    private @Nullable Copy times(TimestampField time, ReadOptions options) {
        TimeSetter setter = new TimeSetter(
                time, column.local() ? options.zone() : ZoneOffset.UTC, options.rounding() != RoundingMode.UNNECESSARY);
        rounded = setter::rounded;
        if (column.meaning() == Meaning.INT96) {
            return (from, to) -> {
                ByteBuffer bytes = from.getBinary().toByteBuffer().slice().order(ByteOrder.LITTLE_ENDIAN);
                setter.set(to, bytes.getInt(8) - JULIAN_1970, DAY, bytes.getLong(0));
            };
        }
        TimeUnit unit = switch (column.meaning()) {
            case DATE -> TimeUnit.DAYS;
            case TIMESTAMP -> column.unit();
            case INTEGER, UNSIGNED -> options.timeUnit();
            default -> null;
        };
        if (unit == null) {
            return null;
        }
        long nanos = unit.toNanos(1);
        boolean unsigned = column.meaning() == Meaning.UNSIGNED;
        if (column.physical() == Type.INT32) {
            return (from, to) ->
                    setter.set(to, unsigned ? Integer.toUnsignedLong(from.getInteger()) : from.getInteger(), nanos, 0);
        }
        return (from, to) -> setter.set(to, unsigned && from.getLong() < 0 ? Long.MAX_VALUE : from.getLong(), nanos, 0);
    }

    private CharSequence decode(ByteBuffer bytes) throws MalformedException {
        if (text.capacity() < bytes.remaining()) {
            text = CharBuffer.allocate(bytes.remaining());
        }
        if (utf8.reset().decode(bytes, text.clear(), true).isError()) {
            throw new MalformedException("it is not valid UTF-8. Read it as bytes.");
        }
        return text.flip();
    }
}
