package dev.tailrace.operators.internal.aggregate;

import dev.tailrace.core.row.Row;
import dev.tailrace.operators.internal.expr.Bound;
import dev.tailrace.operators.internal.expr.Evaluator;
import dev.tailrace.operators.internal.expr.Registers;

/** The template for an argument that is NULL, and is not computed, in the rows that an aggregate's filter leaves out. */
final class Filtered implements Evaluator {
    private final Evaluator condition;
    private final Evaluator argument;
    private final boolean nullable;

    Filtered(Bound condition, Bound argument) {
        this.condition = condition.evaluator();
        this.argument = argument.evaluator();
        this.nullable = argument.type().isNullable();
    }

    @Override
    public long evaluate(Row row, Registers registers) {
        if (condition.evaluate(row, registers) == 0) {
            registers.isNull = true;
            return 0;
        }
        long value = argument.evaluate(row, registers);
        if (!nullable) {
            registers.isNull = false;
        }
        return value;
    }
}
