package dev.tailrace.operators.internal.aggregate;

import dev.tailrace.operators.internal.expr.Registers;
import dev.tailrace.operators.internal.math.Floats;

/**
 * The spread of float64 values that are never taken back, by Welford's method and Chan's merge: a count, the mean, and
 * the sum of squared deviations from it.
 */
record FloatVariance(Spread spread) implements Fold {
    @Override
    public int words() {
        return 3;
    }

    @Override
    public void add(long[] state, int at, long value, long eventTime, Registers registers, Group group) {
        double number = Floats.value(value);
        join(state, at, 1, number, Double.isFinite(number) ? 0 : Double.NaN);
    }

    @Override
    public void merge(
            long[] state, int at, long[] from, int fromAt, Registers registers, Group group, Group fromGroup) {
        if (from[fromAt] != 0) {
            join(state, at, from[fromAt], Floats.value(from[fromAt + 1]), Floats.value(from[fromAt + 2]));
        }
    }

    @Override
    public boolean hasResult(long[] state, int at) {
        return spread.isDefinedFor(state[at]);
    }

    @Override
    public long result(long[] state, int at, Registers registers, Group group) {
        return Floats.word(spread.of(Floats.value(state[at + 2]), 0, state[at]));
    }

    private static void join(long[] state, int at, long count, double mean, double squares) {
        long before = state[at];
        state[at] = before + count;
        double distance = mean - Floats.value(state[at + 1]);
        double step = distance * ((double) count / (double) state[at]);
        state[at + 1] = Floats.word(Floats.value(state[at + 1]) + step);
        state[at + 2] = Floats.word(Floats.value(state[at + 2]) + squares + step * (double) before * distance);
    }
}
