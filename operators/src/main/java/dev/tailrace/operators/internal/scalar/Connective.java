package dev.tailrace.operators.internal.scalar;

import dev.tailrace.core.row.Row;
import dev.tailrace.operators.internal.expr.Bound;
import dev.tailrace.operators.internal.expr.Evaluator;
import dev.tailrace.operators.internal.expr.Registers;

/** The template for three-valued AND and OR. The right operand runs only if the left one does not settle the result. */
final class Connective implements Evaluator {
    private final Evaluator left;
    private final boolean leftNullable;
    private final Evaluator right;
    private final boolean rightNullable;
    /** The value that settles the result: false for AND, true for OR. */
    private final long decisive;

    Connective(Bound left, Bound right, boolean decisive) {
        this.left = left.evaluator();
        this.leftNullable = left.type().isNullable();
        this.right = right.evaluator();
        this.rightNullable = right.type().isNullable();
        this.decisive = decisive ? 1 : 0;
    }

    @Override
    public long evaluate(Row row, Registers registers) {
        long result = left.evaluate(row, registers);
        boolean unknown = leftNullable && registers.isNull;
        if (unknown || result != decisive) {
            result = right.evaluate(row, registers);
            unknown = (rightNullable && registers.isNull) || (unknown && result != decisive);
        }
        if (leftNullable || rightNullable) {
            registers.isNull = unknown;
        }
        return unknown ? 0 : result;
    }
}
