package dev.tailrace.files;

import dev.tailrace.core.row.BooleanField;
import dev.tailrace.core.row.BytesField;
import dev.tailrace.core.row.DataType;
import dev.tailrace.core.row.DecimalField;
import dev.tailrace.core.row.Field;
import dev.tailrace.core.row.Float64Field;
import dev.tailrace.core.row.Int32Field;
import dev.tailrace.core.row.Int64Field;
import dev.tailrace.core.row.RowBuilder;
import dev.tailrace.core.row.StringField;
import dev.tailrace.core.row.TimestampField;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** Sets one field from its text, exactly or not at all, unless the options allow rounding. */
final class ValueReader {
    private final Field field;
    private final DataType type;
    private final Conventions conventions;
    private final @Nullable RoundingMode rounding;
    private final NumberParser number = new NumberParser();
    private final TimeParser times;
    private final PlainNumber plain = new PlainNumber();
    private final SimilarTimes similarTimes;
    private boolean rounded;
    private boolean similar;

    ValueReader(Field field, ReadOptions options, Conventions conventions) {
        this.field = field;
        this.conventions = conventions;
        type = field.type();
        rounding = options.rounding();
        times = new TimeParser(options, conventions);
        similarTimes = new SimilarTimes(options.timeUnit(), options.dateOrder());
    }

    /** Whether the last value was rounded. */
    boolean rounded() {
        return rounded;
    }

    /** Whether the last time was a date with no time of day. */
    boolean dateAlone() {
        return !similar && times.dateAlone();
    }

    void save(Bookmark to) {
        if (field instanceof TimestampField) {
            to.row.set(to.unitWasEvident(field), times.unitWasEvident());
        }
    }

    void restore(Bookmark from) {
        if (field instanceof TimestampField) {
            times.setUnitWasEvident(from.row.get(from.unitWasEvident(field)));
        }
    }

    /** Takes a short cut for values as programs write them. Only the long way can refuse one. */
    void read(Cells.View cell, TextDecoder decoder, RowBuilder row) throws BadValue {
        rounded = false;
        if (field instanceof TimestampField time) {
            readTime(time, cell, decoder, row);
        } else if (isText() || !setPlainNumber(cell, row)) {
            read(cell.decoded(decoder), row);
        }
    }

    void read(CharSequence text, RowBuilder row) throws BadValue {
        rounded = false;
        if (type.isNullable() && isNull(text)) {
            row.setNull(field);
            return;
        }
        if (text.isEmpty() && !isText()) {
            throw new BadValue("is empty, but the column needs a value. Fill it in.");
        }
        switch (type.kind()) {
            case STRING -> row.set((StringField) field, text);
            case DECIMAL -> setDecimal(text, row);
            case TIMESTAMP -> setTime(times.parse(text), row);
            case INT64 -> row.set((Int64Field) field, whole(text, Long.MIN_VALUE, Long.MAX_VALUE));
            case INT32 -> row.set((Int32Field) field, (int) whole(text, Integer.MIN_VALUE, Integer.MAX_VALUE));
            case FLOAT64 -> row.set((Float64Field) field, floating(text));
            case BOOLEAN -> row.set((BooleanField) field, truth(text));
            case BYTES -> row.set((BytesField) field, hex(text));
        }
    }

    void read(CharSequence date, CharSequence clock, RowBuilder row) throws BadValue {
        rounded = false;
        if (type.isNullable() && isNull(date) && isNull(clock)) {
            row.setNull(field);
        } else {
            setTime(times.parse(date, clock), row);
        }
    }

    private void readTime(TimestampField time, Cells.View cell, TextDecoder decoder, RowBuilder row) throws BadValue {
        long nanos = similarTimes.parse(cell.array(), cell.from(), cell.to());
        similar = nanos != SimilarTimes.DECLINED && excess(nanos) == 0;
        if (similar) {
            row.set(time, nanos);
            return;
        }
        CharSequence text = cell.decoded(decoder);
        if (text.isEmpty() || isNull(text)) {
            read(text, row);
            return;
        }
        nanos = times.parse(text);
        setTime(nanos, row);
        if (text instanceof Cells.View) {
            similarTimes.learn(cell.array(), cell.from(), cell.to(), nanos);
        }
    }

    private boolean setPlainNumber(Cells.View cell, RowBuilder row) {
        if (!plain.parse(cell.array(), cell.from(), cell.to(), conventions.mark())) {
            return false;
        }
        long unscaled = plain.unscaled();
        int scale = plain.scale();
        if (field instanceof DecimalField decimal && holds(unscaled, scale)) {
            row.set(decimal, unscaled, scale);
        } else if (field instanceof Int64Field int64 && scale == 0) {
            row.set(int64, unscaled);
        } else if (field instanceof Int32Field int32 && scale == 0 && unscaled == (int) unscaled) {
            row.set(int32, (int) unscaled);
        } else if (field instanceof Float64Field float64 && unscaled != 0 && Math.abs(unscaled) < 1L << 53) {
            // Both operands are exact, so the quotient is rounded correctly. Zero goes the long way, which keeps its
            // sign.
            row.set(float64, (double) unscaled / NumberParser.powerOfTen(scale));
        } else {
            return false;
        }
        return true;
    }

    private boolean holds(long unscaled, int scale) {
        int digits = type.precision() - type.scale() + scale;
        return scale <= type.scale() && (digits > 18 || Math.abs(unscaled) < NumberParser.powerOfTen(digits));
    }

    /** The nanoseconds that the column's precision has no room for. */
    private long excess(long nanos) {
        return type.precision() == 9 ? 0 : Math.floorMod(nanos, NumberParser.powerOfTen(9 - type.precision()));
    }

    /** NA is a ticker and NaN a double, so neither is always missing. */
    private boolean isNull(CharSequence text) {
        return isText()
                ? text.isEmpty()
                : Keywords.isNull(text) && !(field instanceof Float64Field && Keywords.isNaN(text));
    }

    private boolean isText() {
        return field instanceof StringField || field instanceof BytesField;
    }

    private void setDecimal(CharSequence text, RowBuilder row) throws BadValue {
        parseNumber(text);
        DecimalField decimal = (DecimalField) field;
        int scale = number.scale();
        try {
            if (number.fitsLong() && scale >= 0 && scale <= type.scale()) {
                row.set(decimal, number.unscaled(), scale);
                return;
            }
            BigDecimal value = number.toBigDecimal();
            if (value.stripTrailingZeros().scale() > type.scale()) {
                value = value.setScale(type.scale(), allowRounding("decimals", type.scale()));
            }
            row.set(decimal, value);
        } catch (ArithmeticException e) {
            throw new BadValue("has more than the %d digits before the point that %s can hold. Correct it."
                    .formatted(type.precision() - type.scale(), type.notNull()));
        }
    }

    /** A time is only ever rounded down, which keeps it in its window. */
    private void setTime(long nanos, RowBuilder row) throws BadValue {
        long excess = excess(nanos);
        if (excess != 0 || times.finerThanNanos()) {
            allowRounding("digits after the second", type.precision());
        }
        row.set((TimestampField) field, nanos - excess);
    }

    private RoundingMode allowRounding(String digits, int most) throws BadValue {
        if (rounding == null) {
            throw new BadValue("has more than the %d %s that %s can hold. Declare more, or allow rounding(...)."
                    .formatted(most, digits, type.notNull()));
        }
        rounded = true;
        return rounding;
    }

    private long whole(CharSequence text, long least, long most) throws BadValue {
        parseNumber(text);
        try {
            long value = number.fitsLong() && number.scale() == 0
                    ? number.unscaled()
                    : number.toBigDecimal().longValueExact();
            if (value >= least && value <= most) {
                return value;
            }
        } catch (ArithmeticException e) {
            throw notWhole(least, most);
        }
        throw notWhole(least, most);
    }

    private double floating(CharSequence text) throws BadValue {
        if (Keywords.isNaN(text)) {
            return Double.NaN;
        }
        if (Keywords.isInfinity(text)) {
            return text.charAt(0) == '-' ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY;
        }
        parseNumber(text);
        double value = number.toDouble();
        if (Double.isInfinite(value)) {
            throw new BadValue("is too large for float64. Correct it.");
        }
        return value;
    }

    private void parseNumber(CharSequence text) throws BadValue {
        if (!conventions.parse(text, number)) {
            throw new BadValue("is not a number. Write it like 1234.5.");
        }
    }

    private static BadValue notWhole(long least, long most) {
        return new BadValue(
                "is not a whole number from %d to %d. Correct it, or declare a decimal.".formatted(least, most));
    }

    private static boolean truth(CharSequence text) throws BadValue {
        if (!Keywords.isTrue(text) && !Keywords.isFalse(text)) {
            throw new BadValue("is not a boolean. Write true or false.");
        }
        return Keywords.isTrue(text);
    }

    private static byte[] hex(CharSequence text) throws BadValue {
        try {
            return HexFormat.of().parseHex(text);
        } catch (IllegalArgumentException e) {
            throw new BadValue("is not bytes. Write each as two hexadecimal digits.");
        }
    }
}
