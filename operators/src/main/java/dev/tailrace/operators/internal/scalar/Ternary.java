package dev.tailrace.operators.internal.scalar;

import dev.tailrace.core.row.Row;
import dev.tailrace.operators.internal.expr.Bound;
import dev.tailrace.operators.internal.expr.Call;
import dev.tailrace.operators.internal.expr.Evaluator;
import dev.tailrace.operators.internal.expr.Failures;
import dev.tailrace.operators.internal.expr.Registers;

/** The template that applies a function to three operands, unless one is NULL. */
final class Ternary implements Evaluator {
    private final Bound first;
    private final Bound second;
    private final Bound third;
    private final TernaryFunction function;
    private final String text;

    Ternary(Call call, TernaryFunction function) {
        this.first = call.operand(0);
        this.second = call.operand(1);
        this.third = call.operand(2);
        this.function = function;
        this.text = call.text();
    }

    @Override
    public long evaluate(Row row, Registers registers) {
        long a = first.evaluator().evaluate(row, registers);
        if (first.type().isNullable() && registers.isNull) {
            return 0;
        }
        long b = second.evaluator().evaluate(row, registers);
        if (second.type().isNullable() && registers.isNull) {
            return 0;
        }
        long c = third.evaluator().evaluate(row, registers);
        if (third.type().isNullable() && registers.isNull) {
            return 0;
        }
        registers.isNull = false;
        try {
            return function.apply(a, b, c, registers);
        } catch (ArithmeticException | IllegalArgumentException e) {
            throw Failures.named(text, e);
        }
    }
}
