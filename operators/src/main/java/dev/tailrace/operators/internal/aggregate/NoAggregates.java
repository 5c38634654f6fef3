package dev.tailrace.operators.internal.aggregate;

import dev.tailrace.core.row.Row;
import dev.tailrace.operators.internal.expr.Registers;

/** What an operator runs when it asks only for its groups. */
record NoAggregates() implements Accumulator {
    @Override
    public void open(long[] state, int at) {}

    @Override
    public void add(long[] state, int at, Row row, Registers registers, Group group) {}

    @Override
    public void retract(long[] state, int at, Row row, Registers registers, Group group) {}

    @Override
    public void merge(
            long[] state, int at, long[] from, int fromAt, Registers registers, Group group, Group fromGroup) {}

    @Override
    public void write(long[] state, int at, Registers registers, Group group, Row output) {}

    @Override
    public void clear(long[] state, int at, Group group) {}
}
