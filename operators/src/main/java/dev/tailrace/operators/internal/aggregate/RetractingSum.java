package dev.tailrace.operators.internal.aggregate;

import dev.tailrace.core.row.DataType;
import dev.tailrace.operators.internal.expr.Failures;
import dev.tailrace.operators.internal.expr.Registers;
import dev.tailrace.operators.internal.expr.Types;
import dev.tailrace.operators.internal.math.Int128;
import dev.tailrace.operators.internal.math.Totals;

/**
 * A sum of integers or decimals on updating input. It may leave its type between the halves of an update, so its total
 * is a word longer than the values, and only the result is checked.
 */
record RetractingSum(DataType type, boolean wide) implements Fold {
    @Override
    public int words() {
        return wide ? 3 : 2;
    }

    @Override
    public void add(long[] state, int at, long value, long eventTime, Registers registers, Group group) {
        Totals.add(state, at, words(), wide ? registers.high : value >> 63, value);
    }

    @Override
    public boolean retract(long[] state, int at, long value, Registers registers, Group group) {
        Totals.subtract(state, at, words(), wide ? registers.high : value >> 63, value);
        return true;
    }

    @Override
    public void merge(
            long[] state, int at, long[] from, int fromAt, Registers registers, Group group, Group fromGroup) {
        Totals.addTotal(state, at, from, fromAt, words());
    }

    @Override
    public long result(long[] state, int at, Registers registers, Group group) {
        boolean fits = Types.isInteger(type)
                ? Totals.fitsWord(state, at, words())
                : Totals.fitsWord(state, at + 1, words() - 1) && Int128.fitsDecimal(state[at + 1], state[at]);
        if (!fits) {
            throw Failures.overflow(type);
        }
        registers.high = state[at + 1];
        return state[at];
    }
}
