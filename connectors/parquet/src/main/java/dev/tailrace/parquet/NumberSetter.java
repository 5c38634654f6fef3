package dev.tailrace.parquet;

import dev.tailrace.core.io.MalformedException;
import dev.tailrace.core.row.DecimalField;
import dev.tailrace.core.row.Field;
import dev.tailrace.core.row.Float64Field;
import dev.tailrace.core.row.Int32Field;
import dev.tailrace.core.row.Int64Field;
import dev.tailrace.core.row.RowBuilder;
import java.math.BigDecimal;
import java.math.RoundingMode;

/** Puts numbers into one field: exactly, or rounded where that was asked for. */
final class NumberSetter {
    /** Decimals of up to 15 digits all have doubles of their own. */
    private static final double DISTINCT = 1e15;

    private final Field field;
    private final RoundingMode rounding;
    private final int scale;
    private final double power;
    private long rounded;

    NumberSetter(Field field, RoundingMode rounding) {
        this.field = field;
        this.rounding = rounding;
        scale = field.type().scale();
        power = Math.pow(10, scale);
    }

    long rounded() {
        return rounded;
    }

    void set(RowBuilder row, long unscaled, int from) throws MalformedException {
        if (field instanceof Int64Field whole && from == 0) {
            row.set(whole, unscaled);
        } else if (field instanceof Int32Field whole && from == 0 && unscaled == (int) unscaled) {
            row.set(whole, (int) unscaled);
        } else if (field instanceof DecimalField decimal && (from <= scale || rounding == RoundingMode.UNNECESSARY)) {
            try {
                row.set(decimal, unscaled, from);
            } catch (ArithmeticException | IllegalArgumentException e) {
                throw doesNotFit(BigDecimal.valueOf(unscaled, from));
            }
        } else if (field instanceof Float64Field floating
                && from <= 22
                && unscaled < DISTINCT
                && unscaled > -DISTINCT) {
            row.set(floating, (double) unscaled / Math.pow(10, from));
        } else {
            set(row, BigDecimal.valueOf(unscaled, from));
        }
    }

    /** A binary fraction stands for the shortest decimal that gives it: 0.1, and not 0.1000000000000000055. */
    void setFloating(RowBuilder row, double value, boolean single) throws MalformedException {
        double scaled = Math.rint(value * power);
        if (field instanceof Float64Field floating) {
            row.set(floating, value);
        } else if (!Double.isFinite(value)) {
            throw doesNotFit(value);
        } else if (!single && scale <= 22 && Math.abs(scaled) < DISTINCT && scaled / power == value) {
            set(row, (long) scaled, scale);
        } else if (value == Math.rint(value)) {
            set(row, new BigDecimal(value));
        } else {
            set(row, new BigDecimal(single ? Float.toString((float) value) : Double.toString(value)));
        }
    }

    void set(RowBuilder row, BigDecimal value) throws MalformedException {
        try {
            if (field instanceof DecimalField decimal) {
                BigDecimal fitted = value.setScale(scale, rounding);
                row.set(decimal, fitted);
                rounded += fitted.compareTo(value) == 0 ? 0 : 1;
            } else if (field instanceof Int64Field whole) {
                row.set(whole, value.longValueExact());
            } else if (field instanceof Int32Field whole) {
                row.set(whole, value.intValueExact());
            } else {
                double nearest = value.doubleValue();
                if (BigDecimal.valueOf(nearest).compareTo(value) != 0
                        && new BigDecimal(nearest).compareTo(value) != 0) {
                    throw doesNotFit(value);
                }
                row.set((Float64Field) field, nearest);
            }
        } catch (ArithmeticException | IllegalArgumentException e) {
            throw doesNotFit(value);
        }
    }

    private MalformedException doesNotFit(Number value) {
        return new MalformedException("%s does not fit %s. Give the field a wider type%s."
                .formatted(
                        value instanceof BigDecimal exact ? exact.toPlainString() : value,
                        field.type().notNull(),
                        field instanceof DecimalField && rounding == RoundingMode.UNNECESSARY
                                ? ", or allow rounding"
                                : ""));
    }
}
