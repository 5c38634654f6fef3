package dev.tailrace.operators.internal.aggregate;

import dev.tailrace.core.internal.words.Cell;
import dev.tailrace.core.internal.words.Words;
import dev.tailrace.core.row.Row;
import dev.tailrace.operators.internal.expr.Bound;
import dev.tailrace.operators.internal.expr.Cells;
import dev.tailrace.operators.internal.expr.Evaluator;
import dev.tailrace.operators.internal.expr.Registers;

/** The template for the first or last value on updating input. Its one word is the number of the latest arrival. */
final class RetractingEdge implements Accumulator {
    private final Evaluator argument;
    private final boolean nullable;
    private final boolean timed;
    private final boolean last;
    private final Side<Arrivals> side;
    private final int offset;
    private final Cell cell;

    RetractingEdge(Bound argument, boolean timed, boolean last, Side<Arrivals> side, Place place) {
        this.argument = argument.evaluator();
        this.nullable = argument.type().isNullable();
        this.timed = timed;
        this.last = last;
        this.side = side;
        this.offset = place.offset();
        this.cell = place.cell();
    }

    @Override
    public void open(long[] state, int at) {}

    @Override
    public void add(long[] state, int at, Row row, Registers registers, Group group) {
        if (describe(row, registers, group)) {
            side.of(group).add(group, ++state[at + offset]);
        }
    }

    @Override
    public void retract(long[] state, int at, Row row, Registers registers, Group group) {
        if (describe(row, registers, group)) {
            side.of(group).remove(group);
        }
    }

    @Override
    public void merge(
            long[] state, int at, long[] from, int fromAt, Registers registers, Group group, Group fromGroup) {
        state[at + offset] = side.of(group).addAll(group, state[at + offset], fromGroup);
    }

    @Override
    public void write(long[] state, int at, Registers registers, Group group, Row output) {
        if (!side.of(group).write(last, group, cell, output)) {
            Cells.storeNothing(cell, output);
        }
    }

    @Override
    public void clear(long[] state, int at, Group group) {
        side.of(group).clear(group);
    }

    private boolean describe(Row row, Registers registers, Group group) {
        long value = argument.evaluate(row, registers);
        if (nullable && registers.isNull) {
            return false;
        }
        side.of(group).describe(row, timed ? Words.eventTime(row) : 0, value, registers);
        return true;
    }
}
