package dev.tailrace.operators.internal.scalar;

import dev.tailrace.core.row.Row;
import dev.tailrace.operators.internal.expr.Evaluator;
import dev.tailrace.operators.internal.expr.Registers;

/** A literal other than a text or NULL. It is a record, so the JIT folds it without a clone. */
record Constant(long high, long low, boolean wide) implements Evaluator {
    @Override
    public long evaluate(Row row, Registers registers) {
        if (wide) {
            registers.high = high;
        }
        return low;
    }
}
