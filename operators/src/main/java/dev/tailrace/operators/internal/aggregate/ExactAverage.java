package dev.tailrace.operators.internal.aggregate;

import dev.tailrace.operators.internal.expr.Registers;
import dev.tailrace.operators.internal.math.Totals;

/** The average of integers or decimals: a total that is one word longer than they are, then a count. */
record ExactAverage(boolean wide, Quotient quotient) implements Fold {
    @Override
    public int words() {
        return totalWords() + 1;
    }

    @Override
    public void add(long[] state, int at, long value, long eventTime, Registers registers, Group group) {
        Totals.add(state, at, totalWords(), wide ? registers.high : value >> 63, value);
        state[at + totalWords()]++;
    }

    @Override
    public boolean retract(long[] state, int at, long value, Registers registers, Group group) {
        Totals.subtract(state, at, totalWords(), wide ? registers.high : value >> 63, value);
        state[at + totalWords()]--;
        return true;
    }

    @Override
    public void merge(
            long[] state, int at, long[] from, int fromAt, Registers registers, Group group, Group fromGroup) {
        Totals.addTotal(state, at, from, fromAt, totalWords());
        state[at + totalWords()] += from[fromAt + totalWords()];
    }

    @Override
    public long result(long[] state, int at, Registers registers, Group group) {
        return quotient.of(state, at, totalWords(), 1, registers);
    }

    private int totalWords() {
        return wide ? 3 : 2;
    }
}
