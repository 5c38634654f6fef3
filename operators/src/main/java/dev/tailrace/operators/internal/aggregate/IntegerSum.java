package dev.tailrace.operators.internal.aggregate;

import dev.tailrace.operators.internal.expr.Registers;
import dev.tailrace.operators.internal.scalar.Int64Math;

/** A sum that must stay within int64. */
record IntegerSum() implements Fold {
    @Override
    public int words() {
        return 1;
    }

    @Override
    public void add(long[] state, int at, long value, long eventTime, Registers registers, KeptTexts kept) {
        state[at] = Int64Math.add(state[at], value);
    }

    @Override
    public long result(long[] state, int at, Registers registers, KeptTexts kept) {
        return state[at];
    }
}
