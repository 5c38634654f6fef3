package dev.tailrace.operators.internal.scalar;

import dev.tailrace.core.row.Row;
import dev.tailrace.operators.internal.expr.Evaluator;
import dev.tailrace.operators.internal.expr.Registers;

/** The template that evaluates one of two values. A condition that is NULL has the word of false. */
final class Choice implements Evaluator {
    private final Evaluator condition;
    private final Evaluator ifTrue;
    private final Evaluator otherwise;

    Choice(Evaluator condition, Evaluator ifTrue, Evaluator otherwise) {
        this.condition = condition;
        this.ifTrue = ifTrue;
        this.otherwise = otherwise;
    }

    @Override
    public long evaluate(Row row, Registers registers) {
        return condition.evaluate(row, registers) != 0
                ? ifTrue.evaluate(row, registers)
                : otherwise.evaluate(row, registers);
    }
}
