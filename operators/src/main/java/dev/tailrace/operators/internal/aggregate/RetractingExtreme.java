package dev.tailrace.operators.internal.aggregate;

import dev.tailrace.operators.internal.expr.Registers;

/** The least or greatest value on updating input, where any value may yet be the answer. All its state is on the side. */
record RetractingExtreme(boolean greatest, Side<SortedValues> values) implements Fold {
    @Override
    public int words() {
        return 0;
    }

    @Override
    public void add(long[] state, int at, long value, long eventTime, Registers registers, Group group) {
        values.of(group).add(value, registers, group);
    }

    @Override
    public boolean retract(long[] state, int at, long value, Registers registers, Group group) {
        return values.of(group).remove(value, registers, group);
    }

    @Override
    public void merge(
            long[] state, int at, long[] from, int fromAt, Registers registers, Group group, Group fromGroup) {
        values.of(group).addAll(group, fromGroup);
    }

    @Override
    public void clear(long[] state, int at, Group group) {
        values.of(group).clear(group);
    }

    @Override
    public long result(long[] state, int at, Registers registers, Group group) {
        return values.of(group).extreme(greatest, registers, group);
    }
}
