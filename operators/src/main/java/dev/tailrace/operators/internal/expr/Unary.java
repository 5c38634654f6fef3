package dev.tailrace.operators.internal.expr;

import dev.tailrace.core.row.DataType;
import dev.tailrace.core.row.Row;

/** The template that applies a function to one operand, unless that is NULL. */
final class Unary implements Evaluator {
    private final Evaluator operand;
    private final boolean operandNullable;
    private final boolean nullable;
    private final UnaryFunction function;
    private final String text;

    Unary(Bound operand, DataType type, UnaryFunction function, String text) {
        this.operand = operand.evaluator();
        this.operandNullable = operand.type().isNullable();
        this.nullable = type.isNullable();
        this.function = function;
        this.text = text;
    }

    @Override
    public long evaluate(Row row, Registers registers) {
        long value = operand.evaluate(row, registers);
        if (operandNullable && registers.isNull) {
            return 0;
        }
        if (nullable) {
            registers.isNull = false;
        }
        try {
            return function.apply(value, registers);
        } catch (ArithmeticException | IllegalArgumentException e) {
            throw Failures.named(text, e);
        }
    }
}
