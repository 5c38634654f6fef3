package dev.tailrace.operators.internal.expr;

import dev.tailrace.core.row.Row;

/** The template that applies a function to two operands, unless one is NULL. */
final class Binary implements Evaluator {
    private final Evaluator left;
    private final boolean leftNullable;
    private final boolean leftWide;
    private final Evaluator right;
    private final boolean rightNullable;
    private final boolean rightWide;
    private final WideFunction function;
    private final String text;

    Binary(Bound left, Bound right, WideFunction function, String text) {
        this.left = left.evaluator();
        this.leftNullable = left.type().isNullable();
        this.leftWide = Types.isWide(left.type());
        this.right = right.evaluator();
        this.rightNullable = right.type().isNullable();
        this.rightWide = Types.isWide(right.type());
        this.function = function;
        this.text = text;
    }

    @Override
    public long evaluate(Row row, Registers registers) {
        long a = left.evaluate(row, registers);
        if (leftNullable && registers.isNull) {
            return 0;
        }
        long aHigh = leftWide ? registers.high : a >> 63;
        long b = right.evaluate(row, registers);
        if (rightNullable && registers.isNull) {
            return 0;
        }
        long bHigh = rightWide ? registers.high : b >> 63;
        if (leftNullable) {
            // A right operand that is never NULL may still have used the flag on its way.
            registers.isNull = false;
        }
        try {
            return function.apply(aHigh, a, bHigh, b, registers);
        } catch (ArithmeticException | IllegalArgumentException e) {
            throw Failures.named(text, e);
        }
    }
}
