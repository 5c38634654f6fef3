package dev.tailrace.operators.internal.aggregate;

import dev.tailrace.core.internal.words.Cell;
import dev.tailrace.core.row.Row;
import dev.tailrace.operators.internal.expr.Bound;
import dev.tailrace.operators.internal.expr.Cells;
import dev.tailrace.operators.internal.expr.Evaluator;
import dev.tailrace.operators.internal.expr.Registers;

/** The template that counts the rows whose argument is not NULL. Unlike a fold, it has a result for none: zero. */
final class Count implements Accumulator {
    private final Evaluator argument;
    private final boolean nullable;
    private final int offset;
    private final Cell cell;

    Count(Bound argument, Place place) {
        this.argument = argument.evaluator();
        this.nullable = argument.type().isNullable();
        this.offset = place.offset();
        this.cell = place.cell();
    }

    @Override
    public void open(long[] state, int at) {}

    @Override
    public void add(long[] state, int at, Row row, Registers registers, Group group) {
        argument.evaluate(row, registers);
        state[at + offset] += nullable && registers.isNull ? 0 : 1;
    }

    @Override
    public void retract(long[] state, int at, Row row, Registers registers, Group group) {
        argument.evaluate(row, registers);
        if (state[at + offset] > 0 && !(nullable && registers.isNull)) {
            state[at + offset]--;
        }
    }

    @Override
    public void merge(
            long[] state, int at, long[] from, int fromAt, Registers registers, Group group, Group fromGroup) {
        state[at + offset] += from[fromAt + offset];
    }

    @Override
    public void write(long[] state, int at, Registers registers, Group group, Row output) {
        Cells.store(state[at + offset], registers, cell, output);
    }

    @Override
    public void clear(long[] state, int at, Group group) {}
}
