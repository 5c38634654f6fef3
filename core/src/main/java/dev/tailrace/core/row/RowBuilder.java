package dev.tailrace.core.row;

import dev.tailrace.core.internal.words.Cell;
import dev.tailrace.core.internal.words.Decimals;
import dev.tailrace.core.internal.words.Texts;
import dev.tailrace.core.internal.words.Utf8;
import dev.tailrace.core.internal.words.Words;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.time.Instant;
import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A row being filled. Set every column, then publish or emit it; that copies the row and clears the builder for the
 * next one.
 *
 * <p>One thread at a time. Setting allocates nothing once the builder has held its longest row. A value that the column
 * cannot hold exactly throws and changes nothing.
 */
public final class RowBuilder extends Row {
    private final long allOfFirst64;
    /** A bit for each of the first 64 columns that has been set. */
    private long first64;

    private final BitSet beyond64 = new BitSet();
    private final int columns;

    RowBuilder(Schema schema) {
        super(schema);
        columns = schema.fields().size();
        allOfFirst64 = columns >= 64 ? -1 : (1L << columns) - 1;
    }

    public RowBuilder set(BooleanField field, boolean value) {
        return put(field, value ? 1 : 0);
    }

    public RowBuilder set(Int32Field field, int value) {
        return put(field, value);
    }

    public RowBuilder set(Int64Field field, long value) {
        return put(field, value);
    }

    public RowBuilder set(Float64Field field, double value) {
        return put(field, Double.doubleToRawLongBits(value));
    }

    /** Sets nanoseconds since the epoch, which must not be finer than the column's precision. */
    public RowBuilder set(TimestampField field, long epochNanos) {
        if (field.unit != 1 && epochNanos % field.unit != 0) {
            throw tooFine(field, epochNanos);
        }
        return put(field, epochNanos);
    }

    /** Sets {@code unscaled / 10^scale}: 18941 at scale 2 is 189.41. */
    public RowBuilder set(DecimalField field, long unscaled, int scale) {
        if (scale == field.scale && unscaled <= field.largest && unscaled >= -field.largest) {
            return put(field, unscaled);
        }
        return putRescaled(field, unscaled, scale);
    }

    /** Sets a value of any scale, if the column holds it exactly. It may allocate. */
    public RowBuilder set(DecimalField field, BigDecimal value) {
        BigDecimal exact = value.scale() == field.scale ? value : value.stripTrailingZeros();
        // Judged before any scaling, which for 1E+999999999 would take minutes.
        if (exact.scale() > field.scale
                || (exact.signum() != 0 && (long) exact.precision() - exact.scale() > field.precision - field.scale)) {
            throw field.cannotHold(value);
        }
        BigInteger unscaled =
                exact.setScale(field.scale, RoundingMode.UNNECESSARY).unscaledValue();
        return putDecimal(field, unscaled.shiftRight(64).longValue(), unscaled.longValue());
    }

    /** Copies the text, as UTF-8. */
    public RowBuilder set(StringField field, CharSequence value) {
        long text = value instanceof String string ? Utf8.asciiWord(string) : 0;
        return text != 0 ? putText(field, text) : encode(field, value);
    }

    /** Copies text that is already encoded. */
    public RowBuilder set(StringField field, Symbol value) {
        check(field);
        return putText(field, Texts.copy(value.text, value.home, this));
    }

    public RowBuilder set(BytesField field, byte[] value) {
        return set(field, value, 0, value.length);
    }

    public RowBuilder set(BytesField field, byte[] value, int offset, int length) {
        check(field);
        return putText(field, Texts.append(value, offset, length, this));
    }

    /** Throws {@code IllegalArgumentException} if the column is not nullable. */
    public RowBuilder setNull(Field field) {
        if (!field.nullable) {
            throw new IllegalArgumentException(
                    "Column '%s' cannot be NULL. Give it a value, or declare it nullable.".formatted(field.name()));
        }
        check(field);
        if (field.cell.form() == Cell.Form.TEXT) {
            putText(field, 0);
        }
        markSet(field);
        field.cell.setNull(this);
        return this;
    }

    /** Copies a column of another row, which must have the same type apart from being nullable. */
    public RowBuilder set(Field field, Row source, Field sourceField) {
        DataType type = field.type();
        DataType sourceType = sourceField.type();
        if (type.kind() != sourceType.kind()
                || type.precision() != sourceType.precision()
                || type.scale() != sourceType.scale()) {
            throw new IllegalArgumentException(
                    "Cannot copy '%s' into '%s': the types differ. Read the value and set it."
                            .formatted(sourceField, field));
        }
        if (source.isNull(sourceField)) {
            return setNull(field);
        }
        check(field);
        if (field.cell.form() == Cell.Form.TEXT) {
            return putText(field, Texts.copy(Words.get(source, sourceField.offset), source, this));
        }
        sourceField.cell.copy(source, field.cell, this);
        return markSet(field);
    }

    /** Sets any column from an object of the class that {@link Row#getObject(Field)} gives, or a smaller integer. */
    public RowBuilder setObject(Field field, @Nullable Object value) {
        return value == null ? setNull(field) : BoxedValues.write(this, field, value);
    }

    /** As {@link #setObject(Field, Object)}, by name. */
    public RowBuilder setObject(String column, @Nullable Object value) {
        return setObject(schema().field(column), value);
    }

    /**
     * Adds to a column that has a value.
     *
     * @throws ArithmeticException if the sum does not fit
     */
    public RowBuilder add(Int64Field field, long amount) {
        checkPresent(field);
        long value = words[field.offset];
        long sum = value + amount;
        if (((value ^ sum) & (amount ^ sum)) < 0) {
            throw overflow(field, value, amount);
        }
        words[field.offset] = sum;
        return this;
    }

    /**
     * Adds {@code unscaled / 10^scale} to a column that has a value.
     *
     * @throws ArithmeticException if the column cannot hold the sum exactly
     */
    public RowBuilder add(DecimalField field, long unscaled, int scale) {
        checkPresent(field);
        long low = words[field.offset];
        checkScale(field, scale);
        int up = field.scale - scale;
        long amount = up >= 0 ? unscaled * Decimals.power(up) : Decimals.scaleDown(unscaled >> 63, unscaled, -up);
        boolean exact = up >= 0
                ? Decimals.fits(unscaled, Decimals.WIDE_DIGITS - up)
                : Decimals.isScaledUp(amount, -up, unscaled >> 63, unscaled);
        long sumLow = low + amount;
        long sumHigh = (field.wide ? words[field.offset + 1] : low >> 63)
                + (up >= 0 ? Decimals.scaleUpHigh(unscaled, up) : amount >> 63)
                + (Long.compareUnsigned(sumLow, low) < 0 ? 1 : 0);
        // Two values of 38 digits can wrap around 128 bits, but not back to 38 digits.
        if (exact && Decimals.fits(sumHigh, sumLow, field.precision)) {
            return putDecimal(field, sumHigh, sumLow);
        }
        return set(field, getBigDecimal(field).add(BigDecimal.valueOf(unscaled, scale)));
    }

    /** Whether the column has been given a value or NULL since the row was last cleared or sent. */
    public boolean has(Field field) {
        check(field);
        return isSet(field);
    }

    /** Forgets what has been set. */
    public RowBuilder clear() {
        restart();
        // The tail is gone, so nothing may still point into it.
        Arrays.fill(words, 0, length, 0);
        return this;
    }

    /** For the engine alone: not part of the API. */
    @Override
    protected void restart() {
        super.restart();
        first64 = 0;
        if (columns > 64) {
            beyond64.clear();
        }
    }

    /** For the engine alone: not part of the API. */
    @Override
    protected void checkComplete() {
        if (first64 != allOfFirst64 || (columns > 64 && beyond64.cardinality() != columns - 64)) {
            throw incomplete();
        }
    }

    private RowBuilder encode(StringField field, CharSequence value) {
        check(field);
        long text;
        try {
            text = Utf8.encodeAny(value, this);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException("Cannot set column '" + field.name() + "': " + e.getMessage(), e);
        }
        return putText(field, text);
    }

    private RowBuilder put(Field field, long word) {
        if (field.plainIn != readableAs) {
            return putAny(field, word);
        }
        words[field.offset] = word;
        first64 |= field.bit;
        return this;
    }

    private RowBuilder putAny(Field field, long word) {
        check(field);
        words[field.offset] = word;
        if (field.nullable) {
            field.cell.markPresent(this);
        }
        return markSet(field);
    }

    /** For the engine alone. A builder that was made stale is valid again, since the same one is lent for each call. */
    @Override
    protected void markComplete() {
        readableAs = schema().fingerprint;
        first64 = allOfFirst64;
        if (columns > 64) {
            beyond64.set(64, columns);
        }
    }

    private void checkPresent(Field field) {
        check(field);
        if (!isSet(field) || (field.nullable && field.cell.isNull(this))) {
            throw nothingToAddTo(field);
        }
    }

    private RowBuilder putText(Field field, long text) {
        return length == fixedWords || !isSet(field) ? put(field, text) : replaceText(field, text);
    }

    /** Frees the text that the column had, or a builder that is set again and again would grow without bound. */
    private RowBuilder replaceText(Field field, long text) {
        long old = words[field.offset];
        put(field, text);
        if (!Texts.isShort(old)) {
            Texts.remove(old, this);
            for (int i = 0; i < columns; i++) {
                Field other = schema().fields().get(i);
                if (other.cell.form() == Cell.Form.TEXT && isSet(other)) {
                    words[other.offset] = Texts.moved(words[other.offset], old);
                }
            }
        }
        return this;
    }

    private boolean isSet(Field field) {
        return field.index < 64 ? (first64 >>> field.index & 1) != 0 : beyond64.get(field.index);
    }

    private RowBuilder markSet(Field field) {
        if (field.index < 64) {
            first64 |= 1L << field.index;
        } else {
            beyond64.set(field.index);
        }
        return this;
    }

    private RowBuilder putRescaled(DecimalField field, long unscaled, int scale) {
        checkScale(field, scale);
        int up = field.scale - scale;
        if (up >= 0) {
            if (Decimals.fits(unscaled, field.precision - up)) {
                return putDecimal(field, Decimals.scaleUpHigh(unscaled, up), unscaled * Decimals.power(up));
            }
        } else {
            long value = Decimals.scaleDown(unscaled >> 63, unscaled, -up);
            if (Decimals.isScaledUp(value, -up, unscaled >> 63, unscaled) && Decimals.fits(value, field.precision)) {
                return putDecimal(field, value >> 63, value);
            }
        }
        throw field.cannotHold(BigDecimal.valueOf(unscaled, scale));
    }

    private RowBuilder putDecimal(DecimalField field, long high, long low) {
        put(field, low);
        if (field.wide) {
            words[field.offset + 1] = high;
        }
        return this;
    }

    private static IllegalArgumentException tooFine(TimestampField field, long epochNanos) {
        return new IllegalArgumentException(
                "Column '%s' is %s and cannot hold %s exactly. Give nanoseconds, or declare a higher precision."
                        .formatted(field.name(), field.type(), Instant.ofEpochSecond(0, epochNanos)));
    }

    private static IllegalStateException nothingToAddTo(Field field) {
        return new IllegalStateException(
                "Column '%s' is NULL or not set, so nothing can be added to it. Set it first.".formatted(field.name()));
    }

    private static ArithmeticException overflow(Int64Field field, long value, long amount) {
        return new ArithmeticException("Column '%s' is int64 and cannot hold %d + %d. Use a decimal of more digits."
                .formatted(field.name(), value, amount));
    }

    private IllegalArgumentException incomplete() {
        String missing = schema().fields().stream()
                .filter(field -> !isSet(field))
                .map(Field::name)
                .collect(Collectors.joining(", "));
        return new IllegalArgumentException(
                "The row has no value for: %s. Set every column of each row; setNull counts.".formatted(missing));
    }
}
