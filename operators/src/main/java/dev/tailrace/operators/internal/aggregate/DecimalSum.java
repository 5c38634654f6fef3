package dev.tailrace.operators.internal.aggregate;

import dev.tailrace.core.row.DataType;
import dev.tailrace.operators.internal.expr.Failures;
import dev.tailrace.operators.internal.expr.Registers;
import dev.tailrace.operators.internal.math.Int128;
import dev.tailrace.operators.internal.math.Totals;

/**
 * A sum of up to 38 digits.
 *
 * @param wide whether the values have over 18 digits; narrower ones cannot overflow it in 2^63 rows
 */
record DecimalSum(DataType type, boolean wide) implements Fold {
    @Override
    public int words() {
        return 2;
    }

    @Override
    public void add(long[] state, int at, long value, long eventTime, Registers registers, Group group) {
        Totals.add(state, at, 2, wide ? registers.high : value >> 63, value);
        checkRange(state, at);
    }

    @Override
    public void merge(
            long[] state, int at, long[] from, int fromAt, Registers registers, Group group, Group fromGroup) {
        Totals.add(state, at, 2, from[fromAt + 1], from[fromAt]);
        checkRange(state, at);
    }

    @Override
    public long result(long[] state, int at, Registers registers, Group group) {
        registers.high = state[at + 1];
        return state[at];
    }

    private void checkRange(long[] state, int at) {
        if (wide && !Int128.fitsDecimal(state[at + 1], state[at])) {
            throw Failures.overflow(type);
        }
    }
}
