package dev.tailrace.core.row;

import dev.tailrace.core.internal.words.Decimals;
import dev.tailrace.core.internal.words.Texts;
import dev.tailrace.core.internal.words.Utf8;
import dev.tailrace.core.internal.words.WordBuffer;
import dev.tailrace.core.internal.words.Words;
import java.math.BigDecimal;
import java.util.Objects;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * One row of a stream.
 *
 * <p>A row handed to a callback is a view of the engine's memory: it is valid only during that call and only on that
 * thread. {@link #copy()} keeps it. Reading through handles allocates nothing, except where a method says so. Reading a
 * NULL through a typed handle throws, so ask {@link #isNull} first where a column is nullable.
 */
public sealed class Row extends WordBuffer permits RowBuilder {
    private static final ChangeKind[] KINDS = ChangeKind.values();

    private final Schema schema;
    private @Nullable StringView @Nullable [] stringViews;

    Row(Schema schema) {
        super(schema.layout, schema.fingerprint);
        this.schema = schema;
    }

    public final Schema schema() {
        return schema;
    }

    /** Always an insert on an append-only stream. */
    public final ChangeKind kind() {
        checkFresh();
        return KINDS[kindCode];
    }

    public final boolean isNull(Field field) {
        check(field);
        return field.cell.isNull(this);
    }

    public final boolean get(BooleanField field) {
        return word(field) != 0;
    }

    public final int get(Int32Field field) {
        return (int) word(field);
    }

    public final long get(Int64Field field) {
        return word(field);
    }

    public final double get(Float64Field field) {
        return Double.longBitsToDouble(word(field));
    }

    /** Nanoseconds since the epoch. */
    public final long get(TimestampField field) {
        return word(field);
    }

    /**
     * The value times 10^scale: 189.41 at scale 2 is 18941.
     *
     * @throws ArithmeticException if that is not a whole number that fits a {@code long}
     */
    public final long get(DecimalField field, int scale) {
        long low = word(field);
        return scale == field.scale && !field.wide ? low : rescaled(field, low, scale);
    }

    /** The value at the column's scale. Allocates. */
    public final BigDecimal getBigDecimal(DecimalField field) {
        long low = word(field);
        return Decimals.toBigDecimal(high(field, low), low, field.scale);
    }

    /** A view of the string, valid as long as the row is. Its {@code toString()} keeps it. */
    public final CharSequence get(StringField field) {
        long text = word(field);
        if (shared) {
            return Utf8.toString(text, this);
        }
        if (stringViews == null) {
            stringViews = new StringView[schema.fields().size()];
        }
        StringView view = stringViews[field.index];
        if (view == null) {
            view = new StringView(this);
            stringViews[field.index] = view;
        }
        return view.decode(text);
    }

    /** Allocates. */
    public final String getString(StringField field) {
        return Utf8.toString(word(field), this);
    }

    /** Whether the column holds this string. NULL matches nothing. */
    public final boolean matches(StringField field, Symbol symbol) {
        return !isNull(field) && Texts.compare(word(field), this, symbol.text, symbol.home) == 0;
    }

    /** The number of bytes in the value. */
    public final int length(BytesField field) {
        return Texts.length(word(field));
    }

    /** Copies the value into {@code target} from {@code offset} on, and returns its length. */
    public final int get(BytesField field, byte[] target, int offset) {
        long text = word(field);
        Objects.checkFromIndexSize(offset, Texts.length(text), target.length);
        Texts.copyTo(text, this, target, offset);
        return Texts.length(text);
    }

    /** Allocates. */
    public final byte[] getBytes(BytesField field) {
        return Texts.toBytes(word(field), this);
    }

    /**
     * The value of any column as a {@code Boolean}, {@code Integer}, {@code Long}, {@code Double}, {@code BigDecimal},
     * {@code Instant}, {@code String} or {@code byte[]}, or {@code null}. Allocates.
     */
    public final @Nullable Object getObject(Field field) {
        return isNull(field) ? null : BoxedValues.read(this, field);
    }

    /** As {@link #getObject(Field)}, by name. */
    public final @Nullable Object getObject(String column) {
        return getObject(schema.field(column));
    }

    /** An immutable copy that stays valid, and that threads may share. It allocates, as does reading a string from it. */
    public final Row copy() {
        checkFresh();
        Row copy = new Row(schema);
        Words.copy(this, copy);
        copy.shared = true;
        return copy;
    }

    /** Rows are equal when their schemas, kinds and values are. */
    @Override
    public final boolean equals(@Nullable Object other) {
        return other instanceof Row that
                && schema.equals(that.schema)
                && kind() == that.kind()
                && layout.cells().stream().allMatch(cell -> cell.compare(this, that) == 0);
    }

    @Override
    public final int hashCode() {
        int hash = 0;
        for (Field field : schema.fields()) {
            hash = 31 * hash + BoxedValues.hash(getObject(field));
        }
        return hash;
    }

    @Override
    public final String toString() {
        StringJoiner text = new StringJoiner(", ", kind() == ChangeKind.INSERT ? "{" : kind() + " {", "}");
        for (Field field : schema.fields()) {
            text.add(field.name() + "=" + BoxedValues.format(getObject(field)));
        }
        return text.toString();
    }

    final void check(Field field) {
        if (field.schemaFingerprint != readableAs) {
            throw wrongHandle(field);
        }
    }

    final void checkFresh() {
        if (readableAs == 0) {
            throw new IllegalStateException(
                    "This row was valid only during the call that it was handed to. Keep row.copy() instead.");
        }
    }

    private long word(Field field) {
        check(field);
        if (field.nullable && field.cell.isNull(this)) {
            throw new IllegalStateException(
                    "Column '" + field.name() + "' is NULL in this row. Ask isNull(field) before reading it.");
        }
        return words[base + field.offset];
    }

    private long high(DecimalField field, long low) {
        return field.wide ? words[base + field.offset + 1] : low >> 63;
    }

    private long rescaled(DecimalField field, long low, int scale) {
        checkScale(field, scale);
        long high = high(field, low);
        int up = scale - field.scale;
        if (up <= 0) {
            long value = Decimals.scaleDown(high, low, -up);
            if (Decimals.isScaledUp(value, -up, high, low)) {
                return value;
            }
        } else if (high == low >> 63 && Decimals.fits(low, Decimals.WIDE_DIGITS - up)) {
            long value = low * Decimals.power(up);
            if (Decimals.scaleUpHigh(low, up) == value >> 63) {
                return value;
            }
        }
        throw new ArithmeticException(
                "Column '%s' holds %s, which is not exactly a long at scale %d. Use another scale, or getBigDecimal."
                        .formatted(field.name(), getBigDecimal(field).toPlainString(), scale));
    }

    static void checkScale(DecimalField field, int scale) {
        if (scale < 0 || scale > Decimals.WIDE_DIGITS) {
            throw new IllegalArgumentException(
                    "Scale %d was given for column '%s'. Give one from 0 to 38.".formatted(scale, field.name()));
        }
    }

    private IllegalArgumentException wrongHandle(Field field) {
        checkFresh();
        return new IllegalArgumentException(
                "The handle for '%s' comes from another schema than this row's, %s. Take it from the row's stream."
                        .formatted(field, schema));
    }
}
