package dev.tailrace.operators.internal.aggregate;

import dev.tailrace.operators.internal.expr.Registers;
import dev.tailrace.operators.internal.math.Floats;

/** The average of float64 values: their sum, then a count. */
record FloatAverage() implements Fold {
    @Override
    public int words() {
        return 2;
    }

    @Override
    public void add(long[] state, int at, long value, long eventTime, Registers registers, Group group) {
        state[at] = Floats.add(state[at], value);
        state[at + 1]++;
    }

    @Override
    public void merge(
            long[] state, int at, long[] from, int fromAt, Registers registers, Group group, Group fromGroup) {
        state[at] = Floats.add(state[at], from[fromAt]);
        state[at + 1] += from[fromAt + 1];
    }

    @Override
    public long result(long[] state, int at, Registers registers, Group group) {
        return Floats.word(Floats.value(state[at]) / (double) state[at + 1]);
    }
}
