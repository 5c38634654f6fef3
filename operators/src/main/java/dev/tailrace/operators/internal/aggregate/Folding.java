package dev.tailrace.operators.internal.aggregate;

import dev.tailrace.core.internal.words.Cell;
import dev.tailrace.core.internal.words.Words;
import dev.tailrace.core.row.Row;
import dev.tailrace.operators.internal.expr.Bound;
import dev.tailrace.operators.internal.expr.Cells;
import dev.tailrace.operators.internal.expr.Evaluator;
import dev.tailrace.operators.internal.expr.Failures;
import dev.tailrace.operators.internal.expr.Registers;
import java.util.Arrays;

/**
 * The template that runs a {@link Fold} over an argument. If the result is nullable or rows may be taken back, a count
 * of the values follows the fold's words. The result is NULL while that is zero, and it never goes lower.
 */
final class Folding implements Accumulator {
    private final Evaluator argument;
    private final boolean nullable;
    private final boolean counted;
    private final Fold fold;
    private final int offset;
    private final int countOffset;
    private final Cell cell;
    private final String label;

    Folding(Bound argument, Fold fold, boolean counted, Place place) {
        this.argument = argument.evaluator();
        this.nullable = argument.type().isNullable();
        this.counted = counted;
        this.fold = fold;
        this.offset = place.offset();
        this.countOffset = offset + fold.words();
        this.cell = place.cell();
        this.label = place.label();
    }

    @Override
    public void open(long[] state, int at) {
        fold.open(state, at + offset);
    }

    @Override
    public void add(long[] state, int at, Row row, Registers registers, Group group) {
        long value = argument.evaluate(row, registers);
        if (nullable && registers.isNull) {
            return;
        }
        if (counted) {
            state[at + countOffset]++;
        }
        try {
            fold.add(state, at + offset, value, Words.eventTime(row), registers, group);
        } catch (ArithmeticException e) {
            throw Failures.named(label, e);
        }
    }

    @Override
    public void retract(long[] state, int at, Row row, Registers registers, Group group) {
        long value = argument.evaluate(row, registers);
        if ((nullable && registers.isNull) || state[at + countOffset] == 0) {
            return;
        }
        if (fold.retract(state, at + offset, value, registers, group) && --state[at + countOffset] == 0) {
            // A value that was never added leaves its mark on a total, but not past the last row.
            Arrays.fill(state, at + offset, at + countOffset, 0);
            open(state, at);
        }
    }

    @Override
    public void merge(
            long[] state, int at, long[] from, int fromAt, Registers registers, Group group, Group fromGroup) {
        if (counted) {
            state[at + countOffset] += from[fromAt + countOffset];
        }
        try {
            fold.merge(state, at + offset, from, fromAt + offset, registers, group, fromGroup);
        } catch (ArithmeticException e) {
            throw Failures.named(label, e);
        }
    }

    @Override
    public void write(long[] state, int at, Registers registers, Group group, Row output) {
        if ((counted && state[at + countOffset] == 0) || !fold.hasResult(state, at + offset)) {
            Cells.storeNothing(cell, output);
            return;
        }
        try {
            Cells.store(fold.result(state, at + offset, registers, group), registers, cell, output);
        } catch (ArithmeticException e) {
            throw Failures.named(label, e);
        }
    }

    @Override
    public void clear(long[] state, int at, Group group) {
        fold.clear(state, at + offset, group);
    }
}
