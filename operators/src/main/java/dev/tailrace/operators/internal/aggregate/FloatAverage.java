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
    public void add(long[] state, int at, long value, long eventTime, Registers registers, KeptTexts kept) {
        state[at] = Floats.word(Floats.value(state[at]) + Floats.value(value));
        state[at + 1]++;
    }

    @Override
    public long result(long[] state, int at, Registers registers, KeptTexts kept) {
        return Floats.word(Floats.value(state[at]) / (double) state[at + 1]);
    }
}
