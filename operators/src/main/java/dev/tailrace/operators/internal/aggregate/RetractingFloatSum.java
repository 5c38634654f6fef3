package dev.tailrace.operators.internal.aggregate;

import dev.tailrace.operators.internal.expr.Registers;
import dev.tailrace.operators.internal.math.FloatLedger;
import dev.tailrace.operators.internal.math.Floats;

/** The sum of float64 values on updating input, or their average: a {@link FloatLedger}, then a count. */
record RetractingFloatSum(boolean average) implements Fold {
    @Override
    public int words() {
        return FloatLedger.WORDS + 1;
    }

    @Override
    public void add(long[] state, int at, long value, long eventTime, Registers registers, Group group) {
        FloatLedger.add(state, at, Floats.value(value), 1);
        state[at + FloatLedger.WORDS]++;
    }

    @Override
    public boolean retract(long[] state, int at, long value, Registers registers, Group group) {
        if (!FloatLedger.mayHold(state, at, Floats.value(value))) {
            return false;
        }
        FloatLedger.add(state, at, Floats.value(value), -1);
        state[at + FloatLedger.WORDS]--;
        return true;
    }

    @Override
    public void merge(
            long[] state, int at, long[] from, int fromAt, Registers registers, Group group, Group fromGroup) {
        FloatLedger.merge(state, at, from, fromAt);
        state[at + FloatLedger.WORDS] += from[fromAt + FloatLedger.WORDS];
    }

    @Override
    public long result(long[] state, int at, Registers registers, Group group) {
        double sum = FloatLedger.sum(state, at);
        return Floats.word(average ? sum / (double) state[at + FloatLedger.WORDS] : sum);
    }
}
