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
    public void add(long[] state, int at, long value, long eventTime, Registers registers, KeptTexts kept) {
        state[at] = Floats.word(Floats.value(state[at]) + Floats.value(value));
    }

    @Override
    public long result(long[] state, int at, Registers registers, KeptTexts kept) {
        return state[at];
    }
}
