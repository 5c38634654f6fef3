package dev.tailrace.operators.internal.aggregate;

import dev.tailrace.operators.internal.expr.Registers;

/** The least or greatest of one-word values. */
record WordExtreme(boolean greatest) implements Fold {
    @Override
    public int words() {
        return 1;
    }

    @Override
    public void open(long[] state, int at) {
        state[at] = greatest ? Long.MIN_VALUE : Long.MAX_VALUE;
    }

    @Override
    public void add(long[] state, int at, long value, long eventTime, Registers registers, Group group) {
        state[at] = greatest ? Math.max(state[at], value) : Math.min(state[at], value);
    }

    @Override
    public void merge(
            long[] state, int at, long[] from, int fromAt, Registers registers, Group group, Group fromGroup) {
        add(state, at, from[fromAt], 0, registers, group);
    }

    @Override
    public long result(long[] state, int at, Registers registers, Group group) {
        return state[at];
    }
}
