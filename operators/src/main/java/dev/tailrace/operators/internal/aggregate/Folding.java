package dev.tailrace.operators.internal.aggregate;

import dev.tailrace.core.internal.words.Cell;
import dev.tailrace.core.internal.words.Words;
import dev.tailrace.core.row.Row;
import dev.tailrace.operators.internal.expr.Bound;
import dev.tailrace.operators.internal.expr.Cells;
import dev.tailrace.operators.internal.expr.Evaluator;
import dev.tailrace.operators.internal.expr.Failures;
import dev.tailrace.operators.internal.expr.Registers;

/**
 * The template that runs a {@link Fold} over an argument. If that is nullable, a count of the values that were not NULL
 * follows the fold's words, and the result is NULL until there is one.
 */
final class Folding implements Accumulator {
    private final Evaluator argument;
    private final boolean nullable;
    private final Fold fold;
    private final int offset;
    private final int countOffset;
    private final Cell cell;
    private final String label;

    Folding(Bound argument, Fold fold, Place place) {
        this.argument = argument.evaluator();
        this.nullable = argument.type().isNullable();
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
    public void add(long[] state, int at, Row row, Registers registers, KeptTexts kept) {
        long value = argument.evaluate(row, registers);
        if (nullable) {
            if (registers.isNull) {
                return;
            }
            state[at + countOffset]++;
        }
        try {
            fold.add(state, at + offset, value, Words.eventTime(row), registers, kept);
        } catch (ArithmeticException e) {
            throw Failures.named(label, e);
        }
    }

    @Override
    public void write(long[] state, int at, Registers registers, KeptTexts kept, Row output) {
        if (nullable && state[at + countOffset] == 0) {
            cell.setNull(output);
            return;
        }
        try {
            Cells.store(fold.result(state, at + offset, registers, kept), registers, cell, output);
        } catch (ArithmeticException e) {
            throw Failures.named(label, e);
        }
    }
}
