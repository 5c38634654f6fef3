package dev.tailrace.operators.internal.aggregate;

import dev.tailrace.operators.internal.expr.Registers;
import dev.tailrace.operators.internal.math.FloatLedger;
import dev.tailrace.operators.internal.math.Floats;

/** Weighted totals of float64 values on updating input. A product is rounded the same way when it is taken back. */
record RetractingFloatTotals() implements WeightedTotals {
    private static final int VOLUME = FloatLedger.WORDS;

    @Override
    public int words() {
        return 2 * FloatLedger.WORDS;
    }

    @Override
    public void add(long[] state, int at, long priceHigh, long price, long quantityHigh, long quantity) {
        FloatLedger.add(state, at, Floats.value(price) * Floats.value(quantity), 1);
        FloatLedger.add(state, at + VOLUME, Floats.value(quantity), 1);
    }

    @Override
    public boolean retract(long[] state, int at, long priceHigh, long price, long quantityHigh, long quantity) {
        double volume = Floats.value(quantity);
        double notional = Floats.value(price) * volume;
        if (!FloatLedger.mayHold(state, at, notional) || !FloatLedger.mayHold(state, at + VOLUME, volume)) {
            return false;
        }
        FloatLedger.add(state, at, notional, -1);
        FloatLedger.add(state, at + VOLUME, volume, -1);
        return true;
    }

    @Override
    public void merge(long[] state, int at, long[] from, int fromAt) {
        FloatLedger.merge(state, at, from, fromAt);
        FloatLedger.merge(state, at + VOLUME, from, fromAt + VOLUME);
    }

    @Override
    public boolean hasVolume(long[] state, int at) {
        return FloatLedger.sum(state, at + VOLUME) != 0;
    }

    @Override
    public long average(long[] state, int at, Registers registers) {
        return Floats.word(FloatLedger.sum(state, at) / FloatLedger.sum(state, at + VOLUME));
    }
}
