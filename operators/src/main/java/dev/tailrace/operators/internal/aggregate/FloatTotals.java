package dev.tailrace.operators.internal.aggregate;

import dev.tailrace.operators.internal.expr.Registers;
import dev.tailrace.operators.internal.math.Floats;

/** Weighted totals of float64 values. */
record FloatTotals() implements WeightedTotals {
    @Override
    public int words() {
        return 2;
    }

    @Override
    public void add(long[] state, int at, long priceHigh, long price, long quantityHigh, long quantity) {
        state[at] = Floats.word(Floats.value(state[at]) + Floats.value(price) * Floats.value(quantity));
        state[at + 1] = Floats.word(Floats.value(state[at + 1]) + Floats.value(quantity));
    }

    @Override
    public void merge(long[] state, int at, long[] from, int fromAt) {
        state[at] = Floats.add(state[at], from[fromAt]);
        state[at + 1] = Floats.add(state[at + 1], from[fromAt + 1]);
    }

    @Override
    public boolean hasVolume(long[] state, int at) {
        return Floats.value(state[at + 1]) != 0;
    }

    @Override
    public long average(long[] state, int at, Registers registers) {
        return Floats.word(Floats.value(state[at]) / Floats.value(state[at + 1]));
    }
}
