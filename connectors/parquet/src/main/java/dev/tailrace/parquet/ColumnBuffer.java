package dev.tailrace.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tailrace.core.row.BooleanField;
import dev.tailrace.core.row.BytesField;
import dev.tailrace.core.row.DecimalField;
import dev.tailrace.core.row.Field;
import dev.tailrace.core.row.Float64Field;
import dev.tailrace.core.row.Int32Field;
import dev.tailrace.core.row.Int64Field;
import dev.tailrace.core.row.Row;
import dev.tailrace.core.row.StringField;
import dev.tailrace.core.row.TimestampField;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.BitSet;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.Type;

/** One column of the row group that is being filled, in the plain encoding. It becomes one page. */
@SuppressWarnings("ByteBufferBackingArray") // Every buffer is allocated here, so its array starts at 0.
final class ColumnBuffer {
    private final Field field;
    private final SchemaElement stored;
    private final BitSet present = new BitSet();
    private final BitSet truths = new BitSet();
    private ByteBuffer values = littleEndian(1024);
    private int rows;
    private int count;
    private long min = Long.MAX_VALUE;
    private long max = Long.MIN_VALUE;

    ColumnBuffer(Field field) {
        this.field = field;
        stored = StoredTypes.of(field);
    }

    SchemaElement stored() {
        return stored;
    }

    /** Returns the bytes that the column now holds. */
    int add(Row row) {
        if (!row.isNull(field)) {
            put(row);
            present.set(rows);
            count++;
        }
        rows++;
        return values.position();
    }

    /** The definition levels, as one bit-packed run, and then the values. */
    byte[] page() {
        int levelBytes = (rows + 7) / 8;
        int truthBytes = field instanceof BooleanField ? (count + 7) / 8 : 0;
        ByteBuffer page = littleEndian(9 + levelBytes + truthBytes + values.position());
        if (field.type().isNullable()) {
            page.putInt(0);
            int run = levelBytes << 1 | 1;
            for (; run > 0x7F; run >>>= 7) {
                page.put((byte) (run | 0x80));
            }
            page.put((byte) run).put(Arrays.copyOf(present.toByteArray(), levelBytes));
            page.putInt(0, page.position() - Integer.BYTES);
        }
        page.put(Arrays.copyOf(truths.toByteArray(), truthBytes)).put(values.array(), 0, values.position());
        return Arrays.copyOf(page.array(), page.position());
    }

    /** Lets a reader pass over row groups by time, or by any other column that is stored as an integer. */
    Statistics statistics() {
        Statistics statistics = new Statistics().setNull_count(rows - count);
        return min > max ? statistics : statistics.setMin_value(plain(min)).setMax_value(plain(max));
    }

    void clear() {
        present.clear();
        truths.clear();
        values.clear();
        rows = 0;
        count = 0;
        min = Long.MAX_VALUE;
        max = Long.MIN_VALUE;
    }

    private void put(Row row) {
        reserve(StoredTypes.WIDE_BYTES);
        if (field instanceof BooleanField flag) {
            truths.set(count, row.get(flag));
        } else if (field instanceof Int32Field whole) {
            values.putInt((int) ranged(row.get(whole)));
        } else if (field instanceof Int64Field whole) {
            values.putLong(ranged(row.get(whole)));
        } else if (field instanceof Float64Field floating) {
            values.putDouble(row.get(floating));
        } else if (field instanceof TimestampField time) {
            values.putLong(ranged(row.get(time) / StoredTypes.unitNanos(field.type())));
        } else if (field instanceof DecimalField decimal) {
            putDecimal(row, decimal);
        } else if (field instanceof StringField string) {
            putText(row.get(string));
        } else if (field instanceof BytesField bytes) {
            int length = row.length(bytes);
            reserve(Integer.BYTES + length);
            values.putInt(length);
            values.position(values.position() + row.get(bytes, values.array(), values.position()));
        }
    }

    private void putDecimal(Row row, DecimalField decimal) {
        if (stored.getType() == Type.INT64) {
            values.putLong(ranged(row.get(decimal, field.type().scale())));
        } else {
            // Unlike all other numbers, these are big-endian.
            BigInteger unscaled = row.getBigDecimal(decimal).unscaledValue();
            values.putLong(Long.reverseBytes(unscaled.shiftRight(64).longValue()))
                    .putLong(Long.reverseBytes(unscaled.longValue()));
        }
    }

    private void putText(CharSequence text) {
        int length = text.length();
        reserve(Integer.BYTES + 3 * length);
        int start = values.position();
        values.putInt(length);
        for (int i = 0; i < length; i++) {
            char next = text.charAt(i);
            if (next > 0x7F) {
                byte[] encoded = text.toString().getBytes(UTF_8);
                values.position(start).putInt(encoded.length).put(encoded);
                return;
            }
            values.put((byte) next);
        }
    }

    private long ranged(long value) {
        min = Math.min(min, value);
        max = Math.max(max, value);
        return value;
    }

    private byte[] plain(long value) {
        return Arrays.copyOf(
                littleEndian(Long.BYTES).putLong(value).array(),
                stored.getType() == Type.INT32 ? Integer.BYTES : Long.BYTES);
    }

    private void reserve(int bytes) {
        if (values.remaining() < bytes) {
            values = littleEndian(Math.max(2 * values.capacity(), values.position() + bytes))
                    .put(values.flip());
        }
    }

    static ByteBuffer littleEndian(int capacity) {
        return ByteBuffer.allocate(capacity).order(ByteOrder.LITTLE_ENDIAN);
    }
}
