package dev.tailrace.operators.internal.scalar;

import dev.tailrace.core.row.Row;
import dev.tailrace.operators.internal.expr.Evaluator;
import dev.tailrace.operators.internal.expr.Registers;

/** The template that evaluates a second value only if the first, which is nullable, is NULL. */
final class Fallback implements Evaluator {
    private final Evaluator first;
    private final Evaluator second;

    Fallback(Evaluator first, Evaluator second) {
        this.first = first;
        this.second = second;
    }

    @Override
    public long evaluate(Row row, Registers registers) {
        long value = first.evaluate(row, registers);
        return registers.isNull ? second.evaluate(row, registers) : value;
    }
}
