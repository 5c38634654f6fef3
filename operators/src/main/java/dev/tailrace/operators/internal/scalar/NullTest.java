package dev.tailrace.operators.internal.scalar;

import dev.tailrace.core.row.Row;
import dev.tailrace.operators.internal.expr.Bound;
import dev.tailrace.operators.internal.expr.Evaluator;
import dev.tailrace.operators.internal.expr.Registers;

/** The template that asks whether a value is NULL, or whether it is not. */
final class NullTest implements Evaluator {
    private final Evaluator operand;
    private final boolean nullable;
    private final boolean wantsNull;

    NullTest(Bound operand, boolean wantsNull) {
        this.operand = operand.evaluator();
        this.nullable = operand.type().isNullable();
        this.wantsNull = wantsNull;
    }

    @Override
    public long evaluate(Row row, Registers registers) {
        operand.evaluate(row, registers);
        return (nullable && registers.isNull) == wantsNull ? 1 : 0;
    }
}
