package dev.tailrace.operators.internal.aggregate;

import dev.tailrace.operators.internal.expr.Registers;

/** The least or greatest of values of any type: a word that says whether there is one yet, then the value. */
record Extreme(boolean greatest, Held held) implements Fold {
    @Override
    public int words() {
        return 1 + held.words();
    }

    @Override
    public void add(long[] state, int at, long value, long eventTime, Registers registers, Group group) {
        if (state[at] == 0 || beats(held.compare(value, state, at + 1, registers, group))) {
            state[at] = 1;
            held.put(state, at + 1, value, registers, group);
        }
    }

    @Override
    public void merge(
            long[] state, int at, long[] from, int fromAt, Registers registers, Group group, Group fromGroup) {
        if (from[fromAt] != 0) {
            add(state, at, result(from, fromAt, registers, fromGroup), 0, registers, group);
        }
    }

    @Override
    public void clear(long[] state, int at, Group group) {
        held.clear(group);
    }

    @Override
    public long result(long[] state, int at, Registers registers, Group group) {
        return held.get(state, at + 1, registers, group);
    }

    private boolean beats(int order) {
        return greatest ? order > 0 : order < 0;
    }
}
