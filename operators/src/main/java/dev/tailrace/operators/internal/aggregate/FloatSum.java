package dev.tailrace.operators.internal.aggregate;

import dev.tailrace.operators.internal.expr.Registers;
import dev.tailrace.operators.internal.math.Floats;

/** A sum of float64 values, added in log order. */
record FloatSum() implements Fold {
    @Override
    public int words() {
        return 1;
    }

    @Override
    public void add(long[] state, int at, long value, long eventTime, Registers registers, Group group) {
        state[at] = Floats.add(state[at], value);
    }

    @Override
    public void merge(
            long[] state, int at, long[] from, int fromAt, Registers registers, Group group, Group fromGroup) {
        state[at] = Floats.add(state[at], from[fromAt]);
    }

    @Override
    public long result(long[] state, int at, Registers registers, Group group) {
        return state[at];
    }
}
