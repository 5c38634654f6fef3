package dev.tailrace.operators.internal.aggregate;

import dev.tailrace.core.row.Row;
import dev.tailrace.operators.internal.expr.Registers;

/** What an operator runs when it asks only for its groups. */
record NoAggregates() implements Accumulator {
    @Override
    public void open(long[] state, int at) {}

    @Override
    public void add(long[] state, int at, Row row, Registers registers, KeptTexts kept) {}

    @Override
    public void write(long[] state, int at, Registers registers, KeptTexts kept, Row output) {}
}
