package dev.tailrace.operators.internal.aggregate;

import dev.tailrace.core.row.Row;
import dev.tailrace.operators.internal.expr.Registers;

/** The template that runs two accumulators, each of which knows its own words. */
final class AccumulatorPair implements Accumulator {
    private final Accumulator first;
    private final Accumulator second;

    AccumulatorPair(Accumulator first, Accumulator second) {
        this.first = first;
        this.second = second;
    }

    @Override
    public void open(long[] state, int at) {
        first.open(state, at);
        second.open(state, at);
    }

    @Override
    public void add(long[] state, int at, Row row, Registers registers, KeptTexts kept) {
        first.add(state, at, row, registers, kept);
        second.add(state, at, row, registers, kept);
    }

    @Override
    public void write(long[] state, int at, Registers registers, KeptTexts kept, Row output) {
        first.write(state, at, registers, kept, output);
        second.write(state, at, registers, kept, output);
    }
}
