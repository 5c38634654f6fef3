package dev.tailrace.operators.internal.window;

import dev.tailrace.core.internal.words.Decimals;
import dev.tailrace.core.row.Row;
import dev.tailrace.operators.internal.expr.Bound;
import dev.tailrace.operators.internal.expr.Registers;
import dev.tailrace.operators.internal.expr.Types;
import dev.tailrace.operators.internal.math.Totals;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;

/**
 * Closes a run of rows when their quantities reach a threshold.
 *
 * @param high with {@code low}, the threshold at the quantity's scale
 */
public record Volume(Bound quantity, BigDecimal threshold, long high, long low) {
    /** The words of a running total, which no input overflows. */
    static final int WORDS = 3;

    public static void checkThreshold(BigDecimal threshold) {
        if (threshold.signum() <= 0) {
            throw new IllegalArgumentException("A window's volume is %s. Give more than 0.".formatted(threshold));
        }
    }

    public static Volume of(Bound quantity, BigDecimal threshold) {
        if (!Types.isExact(quantity.type())) {
            throw new IllegalArgumentException(
                    "Windows of a volume need an exact quantity, and %s is %s. Cast it to a decimal."
                            .formatted(quantity.text(), quantity.type()));
        }
        BigDecimal scaled = threshold.setScale(quantity.type().scale(), RoundingMode.CEILING);
        if (scaled.precision() > Decimals.WIDE_DIGITS) {
            throw new IllegalArgumentException(
                    "A volume of %s has over 38 digits at the scale of %s. Give a smaller one."
                            .formatted(threshold, quantity.text()));
        }
        BigInteger units = scaled.unscaledValue();
        return new Volume(
                quantity, threshold.stripTrailingZeros(), units.shiftRight(64).longValue(), units.longValue());
    }

    /** Starts a total of zeros below zero by the threshold, so that its sign says whether that has been reached. */
    void open(long[] state, int at) {
        Totals.subtract(state, at, WORDS, high, low);
    }

    /** Returns whether the row closes the run. */
    boolean add(long[] state, int at, Row row, Registers registers) {
        registers.reset();
        long value = quantity.evaluator().evaluate(row, registers);
        if (!quantity.type().isNullable() || !registers.isNull) {
            Totals.add(state, at, WORDS, Types.isWide(quantity.type()) ? registers.high : value >> 63, value);
        }
        return state[at + WORDS - 1] >= 0;
    }

    @Override
    public String toString() {
        return "%s of %s (%s)".formatted(threshold.toPlainString(), quantity.text(), quantity.type());
    }
}
