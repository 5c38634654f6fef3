package dev.tailrace.operators.internal.scalar;

import dev.tailrace.core.internal.words.Decimals;
import dev.tailrace.core.row.DataType;
import dev.tailrace.core.row.DataType.Kind;
import dev.tailrace.operators.internal.expr.Failures;
import dev.tailrace.operators.internal.expr.Registers;
import dev.tailrace.operators.internal.math.Int128;

/** The unscaled values that an exact type holds: all those strictly between two 128-bit bounds. */
public record Range(DataType type, long belowHigh, long below, long aboveHigh, long above) {
    public static Range of(DataType type) {
        if (type.kind() == Kind.INT32) {
            return new Range(type, -1, Integer.MIN_VALUE - 1L, 0, Integer.MAX_VALUE + 1L);
        }
        if (type.kind() != Kind.DECIMAL) {
            return new Range(type, -1, Long.MAX_VALUE, 0, Long.MIN_VALUE);
        }
        long high = Decimals.powerHigh(type.precision());
        long low = Decimals.power(type.precision());
        return new Range(type, Int128.negateHigh(high, low), -low, high, low);
    }

    /** Makes the last result of the registers' calculator a value of this type, or throws. */
    public long accept(long low, Registers registers) {
        long high = registers.calculator.high();
        if (Decimals.compare(high, low, belowHigh, below) <= 0 || Decimals.compare(high, low, aboveHigh, above) >= 0) {
            throw Failures.overflow(type);
        }
        registers.high = high;
        return low;
    }
}
